-- name: CreateSession :exec
WITH expired AS (DELETE FROM sessions WHERE sessions.expires_at < now())
INSERT INTO sessions (secret_hash, user_id, token_id, expires_at) VALUES (@secret_hash, @user_id, nullif(@token_id::bigint, 0), @expires_at);

-- name: SessionByHash :one
SELECT user_id, coalesce(token_id, 0)::bigint AS token_id, expires_at FROM sessions WHERE secret_hash = @secret_hash;

-- name: DeleteSession :execrows
DELETE FROM sessions WHERE secret_hash = @secret_hash;
