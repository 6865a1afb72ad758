-- name: CreateToken :one
INSERT INTO tokens (user_id, kind, name, secret_hash, role, namespace_id, repository_id, expires_at)
VALUES (@user_id, @kind, @name, @secret_hash, @role, nullif(@namespace_id::bigint, 0), nullif(@repository_id::bigint, 0), @expires_at)
RETURNING *;

-- name: LockToken :one
SELECT * FROM tokens WHERE id = @id FOR NO KEY UPDATE;

-- name: RevokeToken :one
UPDATE tokens SET revoked_at = now() WHERE id = @id RETURNING *;

-- name: TokensInRepository :many
SELECT * FROM tokens
WHERE user_id = @user_id AND repository_id = @repository_id::bigint AND id > @after
  AND revoked_at IS NULL AND (expires_at IS NULL OR expires_at > now())
ORDER BY id LIMIT @page_size;
