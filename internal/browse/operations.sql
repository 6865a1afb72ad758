-- name: TrashedCounts :many
SELECT wanted.id::bigint AS operation_id, (SELECT count(*) FROM tombstones t WHERE t.operation_id = wanted.id) AS count
FROM unnest(@ids::bigint[]) AS wanted (id);

-- name: TagsGoingWith :many
SELECT wanted.id::bigint AS version_id, ARRAY(
    SELECT t.name FROM tags t
    WHERE t.version_id = wanted.id AND NOT EXISTS (SELECT FROM tombstones own WHERE own.tag_id = t.id OFFSET 0)
    ORDER BY t.name LIMIT 100
)::text[] AS tags
FROM unnest(@ids::bigint[]) AS wanted (id);
