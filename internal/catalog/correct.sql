-- name: LockPackagesAtOnce :exec
SELECT FROM packages WHERE id = ANY (@ids::bigint[]) FOR NO KEY UPDATE NOWAIT;

-- name: LockVersionsAtOnce :exec
SELECT FROM versions WHERE id = ANY (@ids::bigint[]) FOR NO KEY UPDATE NOWAIT;

-- name: RepairPackages :exec
UPDATE packages p
SET live_versions = (SELECT count(*) FROM versions v WHERE v.package_id = p.id AND v.deleted_at IS NULL),
    size_bytes = (SELECT coalesce(sum(b.size_bytes), 0) FROM blobs b WHERE b.id IN (SELECT f.blob_id FROM files f WHERE f.package_id = p.id))
WHERE p.id = ANY (@ids::bigint[]);
