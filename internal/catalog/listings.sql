-- name: SearchListings :many
-- The total comes with every row, and with one empty row for a page past the end.
WITH matches AS (
    SELECT p.id, p.name, lower(p.name) = lower(array_to_string(@words::text[], ' ')) AS exact,
           (SELECT count(*) FROM unnest(@words::text[]) word WHERE strpos(lower(p.name), lower(word)) > 0) AS words_in_name
    FROM packages p
    WHERE p.repository_id = @repository_id AND p.deleted_at IS NULL AND p.live_versions > 0 AND NOT EXISTS (
        SELECT FROM unnest(@words::text[]) word
        WHERE strpos(lower(concat_ws(' ', p.name COLLATE "default", p.description, array_to_string(p.keywords, ' '))), lower(word)) = 0
    )
), page AS (
    SELECT * FROM matches ORDER BY exact DESC, words_in_name DESC, name LIMIT @page_size::integer OFFSET @skipped::integer
)
SELECT counted.total, p.name, p.description, p.keywords, v.name AS version, v.published_by, v.created_at
FROM (SELECT count(*) AS total FROM matches) counted
LEFT JOIN page ON true
LEFT JOIN packages p ON p.id = page.id
LEFT JOIN versions v ON v.id = coalesce(
    (SELECT t.version_id FROM tags t WHERE t.package_id = p.id AND t.name = @tag AND t.deleted_at IS NULL),
    (SELECT h.id FROM versions h WHERE h.package_id = p.id AND h.deleted_at IS NULL ORDER BY h.prerelease, h.sort_key DESC LIMIT 1)
)
ORDER BY page.exact DESC, page.words_in_name DESC, page.name;
