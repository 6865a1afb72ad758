-- The sizes are known without reading the texts, which are left out if together they pass max_bytes.

-- name: VersionMetadata :many
SELECT id, coalesce(sum(octet_length(metadata)) OVER () > @max_bytes::bigint, false)::boolean AS too_large,
       (CASE WHEN sum(octet_length(metadata)) OVER () <= @max_bytes::bigint THEN metadata END)::bytea AS content
FROM versions WHERE id = ANY (@ids::bigint[]);

-- name: Readmes :many
SELECT version_id AS id, (sum(octet_length(content)) OVER () > @max_bytes::bigint)::boolean AS too_large,
       (CASE WHEN sum(octet_length(content)) OVER () <= @max_bytes::bigint THEN content END)::bytea AS content
FROM readmes WHERE version_id = ANY (@ids::bigint[]);
