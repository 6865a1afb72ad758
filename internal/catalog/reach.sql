-- name: LockBlobs :many
-- In the order given.
SELECT found.id, found.sha256, found.size_bytes FROM unnest(@sums::bytea[]) AS wanted (sum), LATERAL (
    SELECT b.id, b.sha256, b.size_bytes FROM blobs b WHERE b.namespace_id = @namespace_id AND b.sha256 = wanted.sum FOR NO KEY UPDATE
) found;

-- name: LockBlobsByID :exec
SELECT FROM blobs WHERE id = ANY (@ids::bigint[]) ORDER BY sha256 FOR NO KEY UPDATE;

-- name: LockBlobsAtOnce :exec
SELECT FROM blobs WHERE namespace_id = @namespace_id AND (sha256 = ANY (@sums::bytea[]) OR id = ANY (@ids::bigint[])) FOR NO KEY UPDATE NOWAIT;

-- name: BlobsBySHA512 :many
SELECT found.sha512, found.sha256 FROM unnest(@sums::bytea[]) AS wanted (sum), LATERAL (
    SELECT b.sha512, b.sha256 FROM blobs b WHERE b.namespace_id = @namespace_id AND b.sha512 = wanted.sum LIMIT 1
) found;

-- name: Reach :many
-- Each test is one probe of files_by_blob. OFFSET 0 stops the planner from hashing the whole table instead.
SELECT b.id, b.size_bytes, (b.unreferenced_at IS NOT NULL)::boolean AS marked,
       EXISTS (SELECT FROM files f WHERE f.blob_id = b.id OFFSET 0) AS in_namespace,
       EXISTS (SELECT FROM files f WHERE f.blob_id = b.id AND f.repository_id = @repository_id OFFSET 0) AS in_repository,
       EXISTS (SELECT FROM files f WHERE f.blob_id = b.id AND f.package_id = @package_id OFFSET 0) AS in_package
FROM blobs b WHERE b.id = ANY (@ids::bigint[]);

-- name: BlobsReachedByName :many
-- Through any package of the name, live or in the trash. Those of a remote repository all have one source.
SELECT wanted.id::bigint FROM unnest(@ids::bigint[]) AS wanted (id)
WHERE EXISTS (
    SELECT FROM packages p JOIN files f ON f.package_id = p.id
    WHERE p.repository_id = @repository_id AND p.name = @name AND f.blob_id = wanted.id OFFSET 0
) OR @remote::boolean AND EXISTS (SELECT FROM files f WHERE f.blob_id = wanted.id AND f.repository_id = @repository_id OFFSET 0);
