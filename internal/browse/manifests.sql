-- name: Platforms :many
SELECT v.id, ARRAY(
    SELECT listed.platform FROM (
        SELECT v.platform, -1 AS position
        UNION ALL
        SELECT coalesce(nullif(e.platform, ''), (SELECT child.platform FROM versions child WHERE child.id = e.child_id)), e.position
        FROM edges e WHERE e.parent_id = v.id
    ) listed
    WHERE listed.platform <> '' GROUP BY listed.platform ORDER BY min(listed.position)
)::text[] AS platforms
FROM versions v WHERE v.id = ANY (@ids::bigint[]);

-- name: TotalSizes :many
WITH RECURSIVE tree (root_id, version_id) AS (
    SELECT v.id, v.id FROM versions v WHERE v.id = ANY (@ids::bigint[])
    UNION
    SELECT tree.root_id, unnest(ARRAY(SELECT e.child_id FROM edges e WHERE e.parent_id = tree.version_id)) FROM tree
), reached AS (
    SELECT DISTINCT tree.root_id,
           unnest(ARRAY(SELECT f.blob_id FROM files f WHERE f.version_id = tree.version_id AND f.deleted_at IS NULL)) AS blob_id
    FROM tree
)
SELECT reached.root_id::bigint AS id, coalesce(sum((SELECT b.size_bytes FROM blobs b WHERE b.id = reached.blob_id)), 0)::bigint AS size_bytes
FROM reached GROUP BY reached.root_id;
