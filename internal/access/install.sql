-- name: KeyFingerprint :one
SELECT key_fingerprint FROM installation;

-- name: CreateInstallation :exec
INSERT INTO installation (key_fingerprint) VALUES (@key_fingerprint);

-- name: CreateAdmin :exec
WITH created AS (INSERT INTO users (name, kind, password_hash) VALUES (@name, 'LOCAL', @password_hash) RETURNING id)
INSERT INTO grants (user_id, role) SELECT id, 'ADMIN' FROM created;

-- name: DropAdminTokens :exec
DELETE FROM tokens WHERE kind = 'ADMIN' OR secret_hash = @secret_hash;
