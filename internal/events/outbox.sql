-- name: DueDeliveries :many
SELECT id, message_id, event, attempts FROM webhook_deliveries
WHERE webhook_id = @webhook_id AND state = 'PENDING' AND due_at <= now() ORDER BY due_at, id LIMIT @most;

-- name: RecordAttempts :exec
UPDATE webhook_deliveries d
SET state = a.state, due_at = now() + a.retry_after, attempts = d.attempts + 1, attempted_at = now(),
    duration_ms = a.duration_ms, response_status = nullif(a.status, 0), error = nullif(a.error, '')
FROM (SELECT unnest(@ids::bigint[]) AS id, unnest(@states::text[]) AS state, unnest(@retry_after::interval[]) AS retry_after,
             unnest(@durations_ms::integer[]) AS duration_ms, unnest(@statuses::integer[]) AS status, unnest(@errors::text[]) AS error) a
WHERE d.webhook_id = @webhook_id AND d.id = ANY (@ids::bigint[]) AND d.id = a.id;

-- name: CreatePing :one
-- It is not pending, so that no job sends it as well.
INSERT INTO webhook_deliveries (webhook_id, state, error, event)
SELECT w.id, 'FAILED', 'no answer was recorded', jsonb_build_object(
    'action', 'webhook.ping', 'occurred_at', now(), 'actor', @actor::text, 'address', @address::text,
    'scope', n.slug || coalesce('/' || r.name, ''), 'name', w.id::text)
FROM webhooks w LEFT JOIN namespaces n ON n.id = w.namespace_id LEFT JOIN repositories r ON r.id = w.repository_id
WHERE w.id = @webhook_id
RETURNING id, message_id, event, attempts;

-- name: Requeue :execrows
UPDATE webhook_deliveries SET state = 'PENDING', queued_at = now(), due_at = now(), attempts = 0
WHERE webhook_id = @webhook_id AND id = ANY (@ids::bigint[]);

-- name: FailedDeliveries :many
SELECT id FROM webhook_deliveries WHERE webhook_id = @webhook_id AND state = 'FAILED' ORDER BY id DESC LIMIT @most;

-- name: ExpireDeliveries :execrows
UPDATE webhook_deliveries d SET state = 'FAILED', error = coalesce(d.error, 'it expired before it could be sent')
WHERE d.webhook_id = @webhook_id AND d.state = 'PENDING' AND d.id = ANY (ARRAY(
    SELECT old.id FROM webhook_deliveries old
    WHERE old.webhook_id = @webhook_id AND old.state = 'PENDING' AND old.queued_at < now() - @patience::interval LIMIT @most
));

-- name: TrimDeliveries :execrows
-- The state is checked again on the row itself, which a redelivery may have changed meanwhile.
DELETE FROM webhook_deliveries d WHERE d.webhook_id = @webhook_id AND d.state = @state AND d.id = ANY (ARRAY(
    (SELECT surplus.id FROM webhook_deliveries surplus WHERE surplus.webhook_id = @webhook_id AND surplus.state = @state
     ORDER BY surplus.id DESC LIMIT @most OFFSET @kept)
    UNION ALL
    (SELECT old.id FROM webhook_deliveries old
     WHERE old.webhook_id = @webhook_id AND old.state = @state AND old.queued_at < now() - @retention::interval LIMIT @most)
));
