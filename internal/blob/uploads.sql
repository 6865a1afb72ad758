-- name: OpenUpload :exec
INSERT INTO uploads (storage_key, expires_at) VALUES (@storage_key, now() + @ttl::interval);

-- name: RenewUpload :exec
UPDATE uploads SET expires_at = now() + @ttl::interval WHERE storage_key = @storage_key;

-- name: ConsumeUpload :execrows
DELETE FROM uploads WHERE storage_key = @storage_key;

-- name: DropUpload :execrows
WITH dropped AS (DELETE FROM uploads WHERE uploads.storage_key = @storage_key AND session_id IS NULL RETURNING storage_key)
INSERT INTO discards (storage_key) SELECT dropped.storage_key FROM dropped;

-- name: UpsertBlob :one
-- DO UPDATE rather than DO NOTHING, which would lock nothing and let collection take the blob.
INSERT INTO blobs AS b (namespace_id, size_bytes, sha256, sha512, sha1, md5, storage_key, content)
VALUES (@namespace_id, @size_bytes, @sha256, @sha512, @sha1, @md5, nullif(@storage_key::text, ''), @content)
ON CONFLICT (namespace_id, sha256) DO UPDATE
SET sha512 = coalesce(b.sha512, excluded.sha512), sha1 = coalesce(b.sha1, excluded.sha1), md5 = coalesce(b.md5, excluded.md5)
RETURNING id, (xmax = 0)::boolean AS created, (damaged_at IS NOT NULL)::boolean AS damaged, coalesce(storage_key, '')::text AS storage_key;

-- name: RepairBlob :exec
WITH discarded AS (
    INSERT INTO discards (storage_key) SELECT b.storage_key FROM blobs b WHERE b.id = @id AND b.storage_key IS NOT NULL
)
UPDATE blobs SET storage_key = nullif(@storage_key::text, ''), content = @content, damaged_at = NULL WHERE blobs.id = @id;

-- name: OpenSession :exec
-- It does not wait for the disk: an empty session holds nothing to lose, and its first chunk syncs both.
INSERT INTO upload_sessions (id, namespace_id, repository_id, package, with_sha512, expires_at)
SELECT @id, @namespace_id, @repository_id, @package, @with_sha512, now() + @ttl::interval
FROM set_config('synchronous_commit', 'off', true);

-- name: FindSession :one
SELECT size_bytes, with_sha512 FROM upload_sessions
WHERE id = @id AND repository_id = @repository_id AND package = @package;

-- name: RenewSession :exec
UPDATE upload_sessions SET expires_at = now() + @ttl::interval WHERE id = @id;

-- name: AdvanceSession :execrows
UPDATE upload_sessions SET size_bytes = size_bytes + @chunk_bytes, expires_at = now() + @ttl::interval
WHERE id = @id AND size_bytes = @start_offset;

-- name: AddChunk :exec
INSERT INTO uploads (storage_key, expires_at, session_id, start_offset, size_bytes, sha256, sha512, content)
VALUES (@storage_key, now(), @session_id::text, @start_offset, @size_bytes, @sha256, @sha512, @content);

-- name: NextChunks :many
SELECT storage_key, size_bytes, sha256, sha512, content FROM uploads
WHERE session_id = @session_id::text AND start_offset >= @start_offset
ORDER BY start_offset LIMIT 64;

-- name: CloseSession :many
-- Returns the chunks that are in storage. The foreign key frees those, which have expired already, so none
-- is lost to a crash. This does not wait for the disk: a session that comes back lapses, and dropping a chunk syncs both.
WITH closed AS (
    DELETE FROM upload_sessions WHERE id = @id::text RETURNING set_config('synchronous_commit', 'off', true)
), inline AS (
    DELETE FROM uploads WHERE session_id = @id::text AND content IS NOT NULL
)
SELECT storage_key FROM uploads WHERE session_id = @id::text AND content IS NULL;
