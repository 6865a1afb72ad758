-- name: AppendLedger :exec
INSERT INTO ledger (namespace_id, repository_id, artifacts_count, size_bytes, components_count, deduplicated_size_bytes)
VALUES (@namespace_id, nullif(@repository_id::bigint, 0), @artifacts_count, @size_bytes, @components_count, @deduplicated_size_bytes);

-- name: NamespaceCounters :many
SELECT t.namespace_id, t.last_reconciled_at,
       (t.components_count + coalesce(sum(l.components_count), 0))::bigint AS components_count,
       (t.deduplicated_size_bytes + coalesce(sum(l.deduplicated_size_bytes), 0))::bigint AS deduplicated_size_bytes
FROM namespace_totals t
LEFT JOIN ledger l ON l.namespace_id = t.namespace_id
WHERE t.namespace_id = ANY (@namespace_ids::bigint[])
GROUP BY t.namespace_id;

-- name: RepositoryCounters :many
SELECT t.repository_id,
       (t.artifacts_count + coalesce(sum(l.artifacts_count), 0))::bigint AS artifacts_count,
       (t.size_bytes + coalesce(sum(l.size_bytes), 0))::bigint AS size_bytes
FROM repository_totals t
LEFT JOIN ledger l ON l.namespace_id = t.namespace_id AND l.repository_id = t.repository_id
WHERE t.repository_id = ANY (@repository_ids::bigint[])
GROUP BY t.repository_id, t.namespace_id;

-- name: TrashedBytes :many
-- Starts from the tombstones, so that its cost follows the size of the trash.
WITH trashed AS (
    SELECT f.namespace_id, f.blob_id FROM tombstones t JOIN files f ON f.id = t.file_id
    WHERE t.namespace_id = ANY (@namespace_ids::bigint[]) AND t.kind = 'FILE'
    UNION
    SELECT f.namespace_id, f.blob_id FROM tombstones t JOIN files f ON f.version_id = t.version_id
    WHERE t.namespace_id = ANY (@namespace_ids::bigint[]) AND t.kind = 'VERSION'
    UNION
    SELECT f.namespace_id, f.blob_id FROM tombstones t JOIN files f ON f.package_id = t.package_id
    WHERE t.namespace_id = ANY (@namespace_ids::bigint[]) AND t.kind = 'PACKAGE'
    UNION
    SELECT f.namespace_id, f.blob_id FROM tombstones t
    JOIN packages p ON p.repository_id = t.repository_id JOIN files f ON f.package_id = p.id
    WHERE t.namespace_id = ANY (@namespace_ids::bigint[]) AND t.kind = 'REPOSITORY'
)
SELECT b.namespace_id, sum(b.size_bytes)::bigint AS size_bytes
FROM trashed JOIN blobs b ON b.id = trashed.blob_id AND b.namespace_id = trashed.namespace_id
WHERE NOT EXISTS (
    SELECT FROM files f
    JOIN repositories r ON r.id = f.repository_id AND r.deleted_at IS NULL
    JOIN packages p ON p.id = f.package_id AND p.deleted_at IS NULL
    LEFT JOIN versions v ON v.id = f.version_id
    WHERE f.blob_id = b.id AND f.deleted_at IS NULL AND v.deleted_at IS NULL
    OFFSET 0
)
GROUP BY b.namespace_id;

-- name: UnreferencedBytes :many
SELECT namespace_id, sum(size_bytes)::bigint AS size_bytes FROM blobs
WHERE namespace_id = ANY (@namespace_ids::bigint[]) AND unreferenced_at IS NOT NULL
GROUP BY namespace_id;
