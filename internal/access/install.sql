-- name: KeyFingerprint :one
SELECT key_fingerprint FROM installation;

-- name: CreateInstallation :exec
INSERT INTO installation (key_fingerprint) VALUES (@key_fingerprint);

-- name: SetKeyFingerprint :exec
UPDATE installation SET key_fingerprint = @key_fingerprint;

-- name: CreateAdmin :exec
WITH created AS (INSERT INTO users (name, kind, password_hash) VALUES (@name, 'LOCAL', @password_hash) RETURNING id)
INSERT INTO grants (user_id, role) SELECT id, 'ADMIN' FROM created;

-- name: RetireAdminTokens :exec
-- The old one stays on record, so that it cannot be given again, and those made from it can still be revoked.
WITH replaced AS (DELETE FROM tokens WHERE tokens.secret_hash = @secret_hash)
UPDATE tokens SET revoked_at = now() WHERE kind = 'ADMIN' AND revoked_at IS NULL;
