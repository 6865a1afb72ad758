-- name: PackageWithLapsedHolds :many
SELECT p.id, p.repository_id, p.name FROM packages p
WHERE p.id = (SELECT f.package_id FROM files f WHERE f.held_until <= now() AND f.namespace_id = @namespace_id ORDER BY f.held_until LIMIT 1);

-- name: LapsedHolds :many
SELECT id FROM files WHERE package_id = @package_id AND version_id IS NULL AND held_until <= clock_timestamp() LIMIT @most;

-- name: CollectBlobs :many
-- Whoever attaches a blob locks it and clears its mark. So one that is locked is skipped, and one
-- that was attached since this statement began fails the test when it is locked here.
WITH collected AS (
    DELETE FROM blobs WHERE blobs.id = ANY (ARRAY(
        SELECT b.id FROM blobs b
        WHERE b.namespace_id = @namespace_id AND b.unreferenced_at <= now() - @grace::interval
          AND NOT EXISTS (SELECT FROM files f WHERE f.blob_id = b.id OFFSET 0)
        ORDER BY b.unreferenced_at LIMIT @most FOR UPDATE SKIP LOCKED
    ))
    RETURNING sha256, size_bytes, storage_key
), discarded AS (
    INSERT INTO discards (storage_key) SELECT c.storage_key FROM collected c WHERE c.storage_key IS NOT NULL
)
SELECT sha256, size_bytes, storage_key FROM collected;
