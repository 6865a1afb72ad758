-- name: NextWithDeliveries :one
SELECT d.webhook_id, EXISTS (SELECT FROM webhooks w WHERE w.id = d.webhook_id) AS live
FROM webhook_deliveries d WHERE d.webhook_id > @after ORDER BY d.webhook_id LIMIT 1;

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
