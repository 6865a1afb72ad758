-- name: TokenByHash :one
SELECT sqlc.embed(t), u.name AS user_name FROM tokens t JOIN users u ON u.id = t.user_id
WHERE t.secret_hash = @secret_hash AND t.revoked_at IS NULL;

-- name: TokenByID :one
SELECT sqlc.embed(t), u.name AS user_name FROM tokens t JOIN users u ON u.id = t.user_id
WHERE t.id = @id AND t.revoked_at IS NULL;

-- name: UserByName :one
SELECT * FROM users WHERE name = @name;

-- name: UserByID :one
SELECT * FROM users WHERE id = @id;

-- name: GrantsOfUser :many
SELECT role, coalesce(namespace_id, 0)::bigint AS namespace_id, coalesce(repository_id, 0)::bigint AS repository_id
FROM grants WHERE user_id = @user_id;

-- name: StampTokens :exec
UPDATE tokens SET last_used_at = now()
WHERE id IN (SELECT l.id FROM tokens l WHERE l.id = ANY (@ids::bigint[]) FOR NO KEY UPDATE SKIP LOCKED);
