-- name: CreateSession :exec
WITH expired AS (
    DELETE FROM sessions WHERE secret_hash IN (SELECT e.secret_hash FROM sessions e WHERE e.expires_at < now() FOR UPDATE SKIP LOCKED)
), stamped AS (
    UPDATE users SET last_sign_in_at = now() WHERE users.id = @user_id
)
INSERT INTO sessions (secret_hash, user_id, generation, token_id, expires_at)
VALUES (@secret_hash, @user_id, @generation, nullif(@token_id::bigint, 0), @expires_at);

-- name: SessionByHash :one
SELECT user_id, generation, coalesce(token_id, 0)::bigint AS token_id, expires_at FROM sessions WHERE secret_hash = @secret_hash;

-- name: KeepSession :exec
UPDATE sessions SET generation = generation + 1 WHERE secret_hash = @secret_hash AND user_id = @user_id;

-- name: DeleteSession :execrows
DELETE FROM sessions WHERE secret_hash = @secret_hash;
