-- name: TombstonesByID :many
SELECT * FROM tombstones WHERE id = ANY (@ids::bigint[]) ORDER BY id;

-- name: ReclaimableByTombstone :many
-- A version that a trashed index lists cannot be purged alone, and so frees nothing.
-- Arrays, not joins: the planner would expect a repository's worth of blobs for each, and hash accordingly.
SELECT t.id, coalesce(sum((SELECT b.size_bytes FROM blobs b WHERE b.id = held.blob_id)), 0)::bigint AS size_bytes
FROM tombstones t
CROSS JOIN LATERAL (
    SELECT DISTINCT unnest(CASE t.kind
        WHEN 'FILE' THEN ARRAY(SELECT f.blob_id FROM files f WHERE f.id = t.file_id)
        WHEN 'VERSION' THEN ARRAY(
            SELECT f.blob_id FROM files f WHERE f.version_id = t.version_id AND NOT EXISTS (SELECT FROM edges WHERE child_id = t.version_id))
        WHEN 'PACKAGE' THEN ARRAY(SELECT f.blob_id FROM files f WHERE f.package_id = t.package_id)
        WHEN 'REPOSITORY' THEN ARRAY(
            SELECT unnest(ARRAY(SELECT f.blob_id FROM files f WHERE f.package_id = p.id)) FROM packages p WHERE p.repository_id = t.repository_id)
    END) AS blob_id
) held
WHERE held.blob_id IS NOT NULL AND t.id = ANY (@ids::bigint[]) AND NOT EXISTS (
    SELECT FROM files other WHERE other.blob_id = held.blob_id AND CASE t.kind
        WHEN 'FILE' THEN other.id <> t.file_id
        WHEN 'VERSION' THEN other.version_id IS DISTINCT FROM t.version_id
        WHEN 'PACKAGE' THEN other.package_id <> t.package_id
        ELSE other.repository_id <> t.repository_id END
)
GROUP BY t.id;

-- name: TombstonesInside :many
-- An entry with nothing inside has a row with the ID 0, so that a page is bounded. A version that an
-- unlisted index holds back takes nothing with it.
SELECT e.id AS entry_id, e.repository_id, e.name AS outer_name, coalesce(o.kind, '')::text AS outer_kind, coalesce(inside.id, 0)::bigint AS id,
       coalesce(inside.kind, '')::text AS kind, coalesce(inside.package_name, '')::text AS package_name, coalesce(inside.name, '')::text AS name
FROM (
    SELECT x.id, x.repository_id, x.name, x.target_id, CASE WHEN x.id = @after_entry THEN @after::bigint ELSE 0 END AS after_id
    FROM operation_entries x WHERE x.operation_id = @operation_id AND x.namespace_id = @namespace_id AND x.id >= @after_entry
    ORDER BY x.id LIMIT @most
) e
LEFT JOIN LATERAL (SELECT w.id, w.kind, w.package_id, w.version_id FROM tombstones w WHERE w.id = e.target_id OFFSET 0) o ON true
LEFT JOIN LATERAL (
    SELECT t.id, t.kind, t.package_name, t.name FROM tombstones t
    WHERE o.kind = 'REPOSITORY' AND t.repository_id = e.repository_id AND t.id > e.after_id AND t.id <> o.id
    UNION ALL
    SELECT t.id, t.kind, t.package_name, t.name FROM tombstones t
    WHERE o.kind = 'PACKAGE' AND t.package_id = o.package_id AND t.id > e.after_id AND t.id <> o.id
    UNION ALL
    SELECT t.id, t.kind, t.package_name, t.name FROM tombstones t
    WHERE o.kind = 'VERSION' AND t.version_id = o.version_id AND t.id > e.after_id AND t.id <> o.id AND NOT EXISTS (
        SELECT FROM edges WHERE edges.child_id = o.version_id AND NOT EXISTS (
            SELECT FROM tombstones p JOIN operation_entries listed ON listed.operation_id = @operation_id AND listed.target_id = p.id AND listed.target_id <> 0
            WHERE p.version_id = edges.parent_id AND p.kind = 'VERSION' OFFSET 0))
    ORDER BY 1 LIMIT @most
) inside ON true
ORDER BY e.id, inside.id LIMIT @most;

-- name: TombstonesOfEntries :many
-- An entry's tombstone is missing if it has been restored or purged since.
SELECT e.id AS entry_id, e.repository_id, e.package, e.name, e.stage, e.target_kind, e.target_id, coalesce(CASE e.target_kind
    WHEN 'VERSION' THEN (SELECT t.id FROM tombstones t WHERE t.version_id = e.target_id AND t.kind = 'VERSION' AND t.operation_id + 0 = e.operation_id)
    WHEN 'PACKAGE' THEN (SELECT t.id FROM tombstones t WHERE t.package_id = e.target_id AND t.kind = 'PACKAGE' AND t.operation_id + 0 = e.operation_id)
    WHEN 'FILE' THEN (SELECT t.id FROM tombstones t WHERE t.file_id = e.target_id AND t.operation_id + 0 = e.operation_id)
    ELSE (SELECT t.id FROM tombstones t WHERE t.tag_id = e.target_id AND t.operation_id + 0 = e.operation_id)
END, 0)::bigint AS tombstone_id
FROM operation_entries e
WHERE e.operation_id = @operation_id AND e.namespace_id = @namespace_id AND e.id > @after AND e.outcome = 'APPLIED'
ORDER BY e.id LIMIT @most;

-- name: TagsLeftBy :many
-- The tags that went with manifests of a delete, which have been pushed again since.
SELECT t.id, t.repository_id, t.package_name, t.name FROM tombstones t
WHERE t.version_id = ANY (@version_ids::bigint[]) AND t.kind = 'TAG' AND t.operation_id + 0 = @operation_id::bigint ORDER BY t.id;

-- name: NoLongerInside :many
-- Of tombstones that were listed for being inside another, those that no listed one holds any more.
SELECT t.id FROM tombstones t
WHERE t.id = ANY (@ids::bigint[]) AND NOT EXISTS (
    SELECT FROM (
        SELECT o.id FROM tombstones o WHERE o.version_id = t.version_id AND o.kind = 'VERSION'
        UNION ALL
        SELECT o.id FROM tombstones o WHERE o.package_id = t.package_id AND o.kind = 'PACKAGE'
        UNION ALL
        SELECT o.id FROM tombstones o WHERE o.repository_id = t.repository_id AND o.kind = 'REPOSITORY'
    ) holder JOIN operation_entries e ON e.operation_id = @operation_id AND e.target_id = holder.id AND e.target_id <> 0
    WHERE holder.id <> t.id OFFSET 0);
