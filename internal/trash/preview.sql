-- name: TrashedParents :many
-- The indexes that list some trashed versions, but for those that the dry run has taken already.
SELECT DISTINCT t.id, coalesce(parent.id, 0)::bigint AS parent_id, (SELECT v.name FROM versions v WHERE v.id = e.parent_id)::text AS name
FROM tombstones t
JOIN LATERAL (SELECT edges.parent_id FROM edges WHERE edges.child_id = t.version_id OFFSET 0) e ON true
LEFT JOIN LATERAL (SELECT p.id FROM tombstones p WHERE p.version_id = e.parent_id AND p.kind = 'VERSION' OFFSET 0) parent ON true
WHERE t.id = ANY (@ids::bigint[]) AND t.kind = 'VERSION' AND NOT EXISTS (
    SELECT FROM operation_entries gone
    WHERE gone.operation_id = @operation_id AND gone.target_id = parent.id AND gone.target_id <> 0 AND gone.outcome = 'APPLIED' OFFSET 0);

-- name: FreedByPurge :one
-- The blobs of which some tombstones take the last holder. A file that went with trash inside them has been counted.
WITH touched AS MATERIALIZED (
    SELECT DISTINCT unnest(CASE t.kind
        WHEN 'FILE' THEN ARRAY(SELECT f.blob_id FROM files f WHERE f.id = t.file_id)
        WHEN 'VERSION' THEN ARRAY(
            SELECT f.blob_id FROM files f
            WHERE f.version_id = t.version_id AND NOT EXISTS (SELECT FROM purged_with(@operation_id::bigint, f) other WHERE other <> t.id))
        WHEN 'PACKAGE' THEN ARRAY(
            SELECT f.blob_id FROM files f
            WHERE f.package_id = t.package_id AND NOT EXISTS (SELECT FROM purged_with(@operation_id::bigint, f) other WHERE other <> t.id))
        WHEN 'REPOSITORY' THEN ARRAY(
            SELECT unnest(ARRAY(
                SELECT f.blob_id FROM files f
                WHERE f.package_id = p.id AND NOT EXISTS (SELECT FROM purged_with(@operation_id::bigint, f) other WHERE other <> t.id)))
            FROM packages p WHERE p.repository_id = t.repository_id)
    END) AS blob_id
    FROM tombstones t WHERE t.id = ANY (@ids::bigint[])
)
SELECT coalesce(sum((SELECT b.size_bytes FROM blobs b WHERE b.id = touched.blob_id)), 0)::bigint FROM touched
WHERE NOT EXISTS (
    SELECT FROM files f WHERE f.blob_id = touched.blob_id AND NOT EXISTS (SELECT FROM purged_with(@operation_id::bigint, f)) OFFSET 0);
