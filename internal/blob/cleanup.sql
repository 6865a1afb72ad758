-- name: ExpireSessions :execrows
DELETE FROM upload_sessions WHERE id IN (
    SELECT s.id FROM upload_sessions s
    WHERE s.expires_at <= now() AND (SELECT n.state FROM namespaces n WHERE n.id = s.namespace_id) = 'ACTIVE'
    LIMIT @most FOR UPDATE SKIP LOCKED
);

-- name: ExpireUploads :execrows
WITH expired AS (
    DELETE FROM uploads WHERE uploads.storage_key IN (
        SELECT u.storage_key FROM uploads u WHERE u.session_id IS NULL AND u.expires_at <= now() LIMIT @most FOR UPDATE SKIP LOCKED
    )
    RETURNING storage_key
)
INSERT INTO discards (storage_key) SELECT expired.storage_key FROM expired;

-- name: Discards :many
SELECT storage_key FROM discards LIMIT @most;

-- name: ForgetDiscards :exec
DELETE FROM discards WHERE storage_key = ANY (@keys::text[]);

-- name: UnnamedKeys :many
-- One statement, so one snapshot: a key that moves between the tables is seen in one of them.
SELECT listed.key::text FROM unnest(@keys::text[]) AS listed (key)
WHERE NOT EXISTS (SELECT FROM blobs b WHERE b.storage_key = listed.key COLLATE "C")
  AND NOT EXISTS (SELECT FROM uploads u WHERE u.storage_key = listed.key COLLATE "C")
  AND NOT EXISTS (SELECT FROM discards d WHERE d.storage_key = listed.key COLLATE "C");

-- name: RemovalAllowed :one
-- The lock ends with this statement: it is a question, and no connection is held while bytes are removed.
SELECT pg_try_advisory_xact_lock_shared(hashtextextended('removal', 0));

-- name: ForbidRemoval :exec
SELECT pg_advisory_xact_lock(hashtextextended('removal', 0));

-- name: CountStrays :exec
UPDATE storage_owner SET strays[sqlc.arg(shard)::integer + 1] = sqlc.arg(found)::integer
WHERE strays[sqlc.arg(shard)::integer + 1] <> sqlc.arg(found)::integer;
