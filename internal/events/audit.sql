-- name: RecordEvents :exec
INSERT INTO audit_events (actor, address, action, namespace_id, repository_id, scope, package, name)
SELECT @actor, @address, unnest(@actions::text[]), nullif(@namespace_id::bigint, 0), nullif(@repository_id::bigint, 0),
       @scope, @package, unnest(@names::text[]);
