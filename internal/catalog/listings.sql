-- name: SearchListings :many
-- The total comes with every row, and with one empty row for a page past the end.
WITH matches AS (
    SELECT DISTINCT ON (p.name) p.id, p.name, lower(p.name) = lower(array_to_string(@words::text[], ' ')) AS exact,
           (SELECT count(*) FROM unnest(@words::text[]) word WHERE strpos(lower(p.name), lower(word)) > 0) AS words_in_name
    FROM packages p
    WHERE p.repository_id = ANY (@repository_ids::bigint[]) AND p.deleted_at IS NULL AND p.live_versions > 0 AND NOT EXISTS (
        SELECT FROM unnest(@words::text[]) word
        WHERE strpos(lower(concat_ws(' ', p.name COLLATE "default", p.description, array_to_string(p.keywords, ' '))), lower(word)) = 0
    )
    ORDER BY p.name, array_position(@repository_ids::bigint[], p.repository_id)
), page AS (
    SELECT * FROM matches ORDER BY exact DESC, words_in_name DESC, name LIMIT @page_size::integer OFFSET @skipped::integer
)
SELECT counted.total, p.name, p.description, p.keywords, v.name AS version, v.published_by, v.created_at
FROM (SELECT count(*) AS total FROM matches) counted
LEFT JOIN page ON true
LEFT JOIN packages p ON p.id = page.id
LEFT JOIN versions v ON v.id = (SELECT latest_version(p.id))
ORDER BY page.exact DESC, page.words_in_name DESC, page.name;

-- name: PutListing :exec
INSERT INTO listings (version_id, namespace_id, description, keywords)
VALUES (@version_id, @namespace_id, @description, coalesce(@keywords::text[], '{}'))
ON CONFLICT (version_id, namespace_id) DO UPDATE SET description = excluded.description, keywords = excluded.keywords;

-- name: RelistPackage :exec
WITH latest AS (
    SELECT coalesce(l.description, '') AS description, coalesce(l.keywords, '{}') AS keywords
    FROM (SELECT) one LEFT JOIN listings l ON l.version_id = (SELECT latest_version(@id::bigint))
)
UPDATE packages p SET description = latest.description, keywords = latest.keywords FROM latest
WHERE p.id = @id::bigint AND (p.description, p.keywords) <> (latest.description, latest.keywords);
