-- name: MarkBlobs :exec
UPDATE blobs SET unreferenced_at = CASE WHEN @unreferenced::boolean THEN clock_timestamp() END
WHERE id = ANY (@ids::bigint[]);

-- name: LockBlobsAtOnce :exec
SELECT FROM blobs WHERE id = ANY (@ids::bigint[]) FOR NO KEY UPDATE NOWAIT;

-- name: RepairMarks :exec
UPDATE blobs b
SET unreferenced_at = CASE WHEN NOT EXISTS (SELECT FROM files f WHERE f.blob_id = b.id) THEN coalesce(b.unreferenced_at, clock_timestamp()) END
WHERE b.id = ANY (@ids::bigint[]);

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
SELECT sha256, size_bytes, coalesce(storage_key, '')::text AS storage_key FROM collected;

-- name: LockUnreferenced :many
SELECT b.id FROM blobs b
WHERE b.id = ANY (@ids::bigint[]) AND b.unreferenced_at <= @since::timestamptz AND NOT EXISTS (SELECT FROM files f WHERE f.blob_id = b.id OFFSET 0)
FOR UPDATE SKIP LOCKED;

-- name: CollectLockedBlobs :many
WITH collected AS (
    DELETE FROM blobs b WHERE b.id = ANY (@ids::bigint[]) AND b.unreferenced_at IS NOT NULL
    RETURNING sha256, size_bytes, storage_key
), discarded AS (
    INSERT INTO discards (storage_key) SELECT c.storage_key FROM collected c WHERE c.storage_key IS NOT NULL
)
SELECT sha256, size_bytes, coalesce(storage_key, '')::text AS storage_key FROM collected;

-- name: SetDamaged :one
-- No row if the blob was collected or repaired after its bytes were looked for.
UPDATE blobs b SET damaged_at = CASE WHEN @damaged::boolean THEN coalesce(b.damaged_at, now()) END
WHERE b.id = @id AND coalesce(b.storage_key, '') = @storage_key::text AND b.content IS NOT DISTINCT FROM @content
RETURNING (SELECT n.slug FROM namespaces n WHERE n.id = b.namespace_id)::text;

-- name: LiftStoredDamage :exec
UPDATE blobs SET damaged_at = NULL WHERE damaged_at IS NOT NULL AND storage_key IS NOT NULL;

-- name: RewindMarks :exec
UPDATE blobs SET unreferenced_at = now() WHERE unreferenced_at > clock_timestamp();
