-- name: TokenByHash :one
SELECT * FROM tokens WHERE secret_hash = @secret_hash;

-- name: TokenByID :one
SELECT * FROM tokens WHERE id = @id;

-- name: ScopeName :one
SELECT (n.slug || coalesce('/' || r.name, ''))::text FROM namespaces n LEFT JOIN repositories r ON r.id = @repository_id::bigint
WHERE n.id = @namespace_id;

-- name: AdminTokenHashes :many
SELECT secret_hash FROM tokens WHERE kind = 'ADMIN';

-- name: UserByName :one
SELECT * FROM users WHERE name = @name;

-- name: UserByID :one
SELECT * FROM users WHERE id = @id;

-- name: GrantsOfUser :many
SELECT g.role, g.namespace_id, g.repository_id FROM grants g WHERE g.user_id = @user_id::bigint
UNION
SELECT g.role, g.namespace_id, g.repository_id FROM grants g JOIN members m ON m.group_id = g.group_id WHERE m.user_id = @user_id::bigint;

-- name: StampTokens :exec
UPDATE tokens SET last_used_at = now()
WHERE id IN (SELECT l.id FROM tokens l WHERE l.id = ANY (@ids::bigint[]) FOR NO KEY UPDATE SKIP LOCKED);
