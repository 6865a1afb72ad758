-- name: RecordEvents :exec
-- A delivery is a row that commits with its event, so no reader has a position in the log that a
-- late commit could fall behind.
WITH recorded AS (
    INSERT INTO audit_events (actor, address, action, namespace_id, repository_id, scope, package, name, changes)
    SELECT @actor, @address, unnest(@actions::text[]), nullif(@namespace_id::bigint, 0), nullif(@repository_id::bigint, 0),
           coalesce(nullif(@scope::text, ''), (SELECT n.slug || coalesce('/' || r.name, '') FROM namespaces n
               LEFT JOIN repositories r ON r.id = @repository_id::bigint WHERE n.id = @namespace_id::bigint), ''),
           @package, unnest(@names::text[]), unnest(@changes::jsonb[])
    RETURNING id, occurred_at, actor, address, action, scope, package, name, changes
)
INSERT INTO webhook_deliveries (webhook_id, event)
SELECT w.id, to_jsonb(e.*)
FROM webhooks w, recorded e
WHERE coalesce(w.namespace_id, 0) IN (0, @namespace_id::bigint) AND coalesce(w.repository_id, 0) IN (0, @repository_id::bigint)
  AND w.enabled
  AND (w.actions = '{}' OR w.actions && ARRAY[e.action, split_part(e.action, '.', 1) || '.*', '*.' || split_part(e.action, '.', 2)]);

-- name: ForgetEvents :execrows
DELETE FROM audit_events WHERE ctid = ANY (ARRAY(
    SELECT old.ctid FROM audit_events old WHERE old.occurred_at < now() - @retention::interval ORDER BY old.occurred_at LIMIT @most
));
