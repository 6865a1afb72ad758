-- name: Vouch :exec
UPDATE users SET vouched_at = now(), rejected_at = NULL, warned_at = NULL WHERE id = @id;

-- name: SaveRefreshToken :exec
INSERT INTO refresh_tokens (user_id, sealed) VALUES (@user_id, @sealed) ON CONFLICT (user_id) DO UPDATE SET sealed = excluded.sealed, checked_at = now();

-- name: ForgetRefreshToken :exec
DELETE FROM refresh_tokens WHERE user_id = @user_id;

-- name: NextToRecheck :one
-- Only tokens outlast a sign-in, so whoever has none need not be asked about.
UPDATE refresh_tokens r SET checked_at = now() FROM users u
WHERE u.id = r.user_id AND r.user_id = (
    SELECT due.user_id FROM refresh_tokens due JOIN users owner ON owner.id = due.user_id
    WHERE due.checked_at NOT BETWEEN now() - @every::interval AND clock_timestamp() AND owner.sso_issuer = @issuer::text AND NOT owner.disabled
      AND EXISTS (SELECT FROM tokens t WHERE t.user_id = due.user_id AND t.revoked_at IS NULL AND coalesce(t.expires_at > now(), true))
    ORDER BY due.checked_at LIMIT 1 FOR UPDATE OF due SKIP LOCKED
)
RETURNING sqlc.embed(u), r.sealed;

-- name: RotateRefreshToken :execrows
UPDATE refresh_tokens SET sealed = @next WHERE user_id = @user_id AND sealed = @sealed;

-- name: Reject :execrows
-- Not if they have signed in meanwhile, and so have another refresh token.
WITH refused AS (DELETE FROM refresh_tokens WHERE user_id = @user_id AND sealed = @sealed RETURNING user_id)
UPDATE users SET rejected_at = now(), generation = generation + 1 WHERE id IN (SELECT user_id FROM refused);

-- name: WarnOfPause :many
UPDATE users u SET warned_at = now()
WHERE u.kind = 'SSO' AND NOT u.disabled AND u.warned_at IS NULL AND u.rejected_at IS NULL AND u.vouched_at < now() - @silence::interval
  AND EXISTS (SELECT FROM tokens t WHERE t.user_id = u.id AND t.revoked_at IS NULL AND coalesce(t.expires_at > now(), true))
RETURNING u.name, u.vouched_at;
