-- name: DueWebhooks :many
SELECT w.id FROM webhooks w
WHERE w.enabled AND w.paused_until <= now()
  AND (SELECT min(d.due_at) FROM webhook_deliveries d WHERE d.webhook_id = w.id AND d.state = 'PENDING') <= now()
-- Every node enqueues these, and two orders could deadlock.
ORDER BY w.id;

-- name: ReadyWebhook :one
SELECT * FROM webhooks WHERE id = @id AND enabled AND paused_until <= now();

-- name: NextWithDeliveries :one
SELECT d.webhook_id, EXISTS (SELECT FROM webhooks w WHERE w.id = d.webhook_id) AS live
FROM webhook_deliveries d WHERE d.webhook_id > @after ORDER BY d.webhook_id LIMIT 1;
