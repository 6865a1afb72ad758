-- name: CreateToken :one
INSERT INTO tokens (user_id, kind, name, secret_hash, role, namespace_id, repository_id, expires_at, parent_id)
VALUES (@user_id, @kind, @name, @secret_hash, @role, nullif(@namespace_id::bigint, 0), nullif(@repository_id::bigint, 0), @expires_at,
        nullif(@parent_id::bigint, 0))
RETURNING *;

-- name: LockToken :one
SELECT * FROM tokens WHERE id = @id FOR NO KEY UPDATE;

-- name: RevokeTokens :many
UPDATE tokens t SET revoked_at = now() FROM users u
WHERE t.id = ANY (@ids::bigint[]) AND t.revoked_at IS NULL AND u.id = t.user_id
RETURNING t.name, t.namespace_id, t.repository_id, u.name AS owner;

-- name: LockDerivedTokens :many
SELECT id FROM tokens WHERE parent_id = ANY (@ids::bigint[]) ORDER BY id FOR NO KEY UPDATE;

-- name: ShareLiveToken :one
SELECT id FROM tokens WHERE id = @id AND revoked_at IS NULL FOR SHARE;

-- name: TokensInRepository :many
SELECT * FROM tokens
WHERE user_id = @user_id AND repository_id = @repository_id::bigint AND id > @after
  AND revoked_at IS NULL AND (expires_at IS NULL OR expires_at > now())
ORDER BY id LIMIT @page_size;

-- name: ForgetTokens :execrows
-- One that others were made from stays as their link. So does an admin token, which must not be given again.
DELETE FROM tokens WHERE id IN (
    SELECT t.id FROM tokens t
    WHERE t.kind = 'API' AND least(t.expires_at, t.revoked_at) < now() - @retention::interval
      AND NOT EXISTS (SELECT FROM tokens made WHERE made.parent_id = t.id)
    LIMIT @most FOR UPDATE SKIP LOCKED
);
