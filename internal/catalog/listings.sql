-- name: SearchListings :many
-- The total comes with every row, and with one empty row for a page past the end. The index takes
-- no array of patterns, so it is given the first two, and finds few rows if either is rare. PostgreSQL
-- keeps planning it for its arguments, since that drops the steps for more patterns or more repositories.
WITH found AS NOT MATERIALIZED (
    SELECT s.package_id AS id, s.name, s.repository_id FROM search_entries s
    WHERE s.repository_id = ANY (@repository_ids::bigint[])
      AND (@first_pattern::text = '%%' OR lower(s.name) LIKE lower(sqlc.arg(first_pattern)::text COLLATE "C") OR s.about LIKE lower(sqlc.arg(first_pattern)::text COLLATE folding) COLLATE "default")
      AND (@second_pattern::text = '%%' OR lower(s.name) LIKE lower(sqlc.arg(second_pattern)::text COLLATE "C") OR s.about LIKE lower(sqlc.arg(second_pattern)::text COLLATE folding) COLLATE "default")
      AND (cardinality(@other_patterns::text[]) = 0 OR NOT EXISTS (
          SELECT FROM unnest(@other_patterns::text[]) pattern
          WHERE lower(s.name) NOT LIKE lower(pattern COLLATE "C") AND s.about NOT LIKE lower(pattern COLLATE folding)))
), matches AS (
    SELECT id, name FROM found WHERE cardinality(@repository_ids::bigint[]) = 1
    UNION ALL
    (SELECT DISTINCT ON (name) id, name FROM found WHERE cardinality(@repository_ids::bigint[]) > 1
     ORDER BY name, array_position(@repository_ids::bigint[], repository_id))
), page AS (
    SELECT id, name, lower(name) = lower(sqlc.arg(phrase)::text COLLATE "C") AS exact,
           (lower(name) LIKE lower(sqlc.arg(first_pattern)::text COLLATE "C"))::integer
           + (lower(name) LIKE lower(sqlc.arg(second_pattern)::text COLLATE "C"))::integer
           + CASE WHEN cardinality(@other_patterns::text[]) = 0 THEN 0 ELSE (
               SELECT count(*) FROM unnest(@other_patterns::text[]) pattern WHERE lower(name) LIKE lower(pattern COLLATE "C")) END AS words_in_name
    FROM matches ORDER BY exact DESC, words_in_name DESC, name LIMIT @page_size::integer OFFSET @skipped::integer
)
SELECT counted.total, p.repository_id, p.name, p.description, p.keywords, v.name AS version, v.published_by, v.created_at
FROM (SELECT count(*) AS total FROM matches) counted
LEFT JOIN page ON true
LEFT JOIN packages p ON p.id = page.id
LEFT JOIN versions v ON v.id = (SELECT latest_version(p.id))
ORDER BY page.exact DESC, page.words_in_name DESC, page.name;

-- name: PutListing :exec
INSERT INTO listings (version_id, namespace_id, description, keywords)
VALUES (@version_id, @namespace_id, @description, coalesce(@keywords::text[], '{}'))
ON CONFLICT (version_id, namespace_id) DO UPDATE SET description = excluded.description, keywords = excluded.keywords;
