-- name: CountWebhooks :one
SELECT count(*) FROM webhooks WHERE coalesce(namespace_id, 0) = @namespace_id::bigint AND coalesce(repository_id, 0) = @repository_id::bigint;

-- name: CreateWebhook :one
INSERT INTO webhooks (namespace_id, repository_id, url, description, actions, enabled, sealed_secret, created_by)
VALUES (nullif(@namespace_id::bigint, 0), nullif(@repository_id::bigint, 0), @url, @description, coalesce(@actions::text[], '{}'), @enabled, @sealed_secret, @created_by)
RETURNING *;

-- name: WebhookByID :one
SELECT * FROM webhooks WHERE id = @id;

-- name: LockWebhook :one
SELECT * FROM webhooks WHERE id = @id FOR UPDATE;

-- name: UpdateWebhook :exec
UPDATE webhooks SET url = @url, description = @description, actions = coalesce(@actions::text[], '{}'), enabled = @enabled, revision = revision + 1,
                    disabled_reason = CASE WHEN @enabled THEN NULL WHEN enabled THEN @reason_if_disabled::text ELSE disabled_reason END
WHERE id = @id;

-- name: RotateSecret :exec
UPDATE webhooks SET sealed_earlier = coalesce(@sealed_earlier::bytea[], '{}'), earlier_end_at = coalesce(@earlier_end_at::timestamptz[], '{}'),
                    sealed_previous = sealed_secret, previous_ends_at = now() + @overlap::interval, sealed_secret = @sealed_secret
WHERE id = @id;

-- name: DeleteWebhook :exec
DELETE FROM webhooks WHERE id = @id;

-- name: PauseWebhook :exec
UPDATE webhooks SET failed_rounds = failed_rounds + 1, paused_until = now() + @pause::interval WHERE id = @id;

-- name: ResumeWebhook :exec
UPDATE webhooks SET failed_rounds = 0, paused_until = now() WHERE id = @id AND failed_rounds > 0;
