-- name: CreateOperation :one
INSERT INTO operations (namespace_id, repository_id, kind, dry_run, description, request, created_by, created_from)
VALUES (@namespace_id, nullif(@repository_id::bigint, 0), @kind, @dry_run, @description, @request, @created_by, @created_from)
RETURNING *;

-- name: OperationsByID :many
SELECT * FROM operations WHERE id = ANY (@ids::bigint[]);

-- name: CancelOperation :execrows
UPDATE operations SET state = 'CANCELLED', finished_at = clock_timestamp() WHERE id = @id AND finished_at IS NULL;

-- name: ClaimStep :execrows
UPDATE operations SET step = step + 1, state = 'RUNNING' WHERE id = @id AND step = @step AND finished_at IS NULL;

-- name: SaveProgress :exec
UPDATE operations SET progress = @progress, total_count = @total_count, reclaimable_bytes = @reclaimable_bytes WHERE id = @id;

-- name: AddFreed :exec
UPDATE operations SET reclaimable_bytes = coalesce(reclaimable_bytes, 0) + @bytes::bigint WHERE id = @id;

-- name: CountOutcomes :exec
UPDATE operations
SET applied_count = applied_count + @applied, skipped_count = skipped_count + @skipped, failed_count = failed_count + @failed
WHERE id = @id;

-- name: FinishOperation :exec
UPDATE operations
SET state = CASE WHEN sqlc.narg(error)::text IS NULL AND failed_count = 0 THEN 'SUCCEEDED' ELSE 'FAILED' END,
    error = coalesce(sqlc.narg(error)::text, CASE WHEN failed_count > 0 THEN failed_count || ' of its entries failed' END),
    total_count = coalesce(total_count, applied_count + skipped_count + failed_count),
    finished_at = clock_timestamp()
WHERE id = @id AND finished_at IS NULL;

-- name: AddEntries :execrows
INSERT INTO operation_entries (operation_id, namespace_id, repository_id, package, name, target_kind, target_id, stage, reason,
                               dependent, untagged, outcome, message, promised_bytes, ignores_dependents)
SELECT @operation_id, @namespace_id, unnest(@repository_ids::bigint[]), unnest(@packages::text[]), unnest(@names::text[]),
       unnest(@target_kinds::text[]), unnest(@target_ids::bigint[]), unnest(@stages::integer[]), unnest(@reasons::text[]),
       unnest(@dependent::boolean[]), unnest(@untagged::boolean[]), nullif(unnest(@outcomes::text[]), ''), unnest(@messages::text[]),
       nullif(unnest(@promised_bytes::bigint[]), -1), unnest(@ignores_dependents::boolean[])
ON CONFLICT DO NOTHING;

-- name: DropAppliedEntries :exec
WITH dropped AS (
    DELETE FROM operation_entries e
    USING (SELECT @operation_id::bigint AS operation_id, @namespace_id::bigint AS namespace_id, unnest(@ids::bigint[]) AS id) listed
    WHERE e.operation_id = listed.operation_id AND e.namespace_id = listed.namespace_id AND e.id = listed.id AND e.outcome = 'APPLIED'
    RETURNING e.id
)
UPDATE operations o SET applied_count = applied_count - (SELECT count(*) FROM dropped) WHERE o.id = @operation_id::bigint;

-- name: PendingEntries :many
-- The next run of entries that share a stage and a package, and so can share a transaction.
WITH head AS (
    SELECT h.stage, h.repository_id, h.package FROM operation_entries h
    WHERE h.operation_id = @operation_id AND h.outcome IS NULL
    ORDER BY h.stage, h.repository_id, h.package, h.id LIMIT 1
)
SELECT e.* FROM operation_entries e
WHERE e.operation_id = @operation_id AND e.outcome IS NULL AND e.stage = (SELECT stage FROM head)
  AND e.repository_id = (SELECT repository_id FROM head) AND e.package = (SELECT package FROM head)
ORDER BY e.id LIMIT @most;

-- name: PendingEntriesOfStage :many
SELECT e.* FROM operation_entries e
WHERE e.operation_id = @operation_id AND e.outcome IS NULL
  AND e.stage = (SELECT min(h.stage) FROM operation_entries h WHERE h.operation_id = @operation_id AND h.outcome IS NULL)
ORDER BY e.repository_id, e.package, e.id LIMIT @most;

-- name: SettleEntries :exec
-- The whole key comes from the subquery, or the planner would go through the operation's entries for each.
UPDATE operation_entries e
SET outcome = settled.outcome, message = settled.message, blocked_by = string_to_array(settled.blocked_by, ' '),
    required_in = settled.required_in, required_by = settled.required_by
FROM (
    SELECT @operation_id::bigint AS operation_id, @namespace_id::bigint AS namespace_id,
           unnest(@ids::bigint[]) AS id, unnest(@outcomes::text[]) AS outcome, unnest(@messages::text[]) AS message,
           unnest(@blocked_by::text[]) AS blocked_by, unnest(@required_in::bigint[]) AS required_in, unnest(@required_by::text[]) AS required_by
) settled
WHERE e.operation_id = settled.operation_id AND e.namespace_id = settled.namespace_id AND e.id = settled.id;

-- name: CountEntries :one
SELECT count(*) FROM operation_entries WHERE operation_id = @operation_id;

-- name: ForgetOperations :execrows
DELETE FROM operations WHERE id IN (
    SELECT o.id FROM operations o
    WHERE o.finished_at < now() - @preview_retention::interval
      AND (o.dry_run AND o.created_by <> @system OR o.finished_at < now() - @retention::interval)
      AND NOT EXISTS (SELECT FROM tombstones t WHERE t.operation_id = o.id)
    LIMIT 10
);

-- name: HoldBack :exec
UPDATE operations SET dry_run = true, held_back_from = description, description = description || ', held back: ' || @why::text WHERE id = @id;

-- name: StandingApplication :many
-- One that held something back, or of which anything has been restored, can be made again. A reclaim cannot: its figures are spent.
SELECT o.* FROM operations o
WHERE o.id = (SELECT max(a.id) FROM operations a WHERE (a.request->>'preview')::bigint = @preview_id::bigint)
  AND (o.finished_at IS NULL OR o.kind = 'RECLAIM' OR o.state = 'SUCCEEDED' AND NOT EXISTS (
      SELECT FROM operation_entries e WHERE e.operation_id = o.id AND (e.outcome IN ('BLOCKED', 'FAILED') OR e.outcome = 'APPLIED' AND CASE e.target_kind
          WHEN 'PACKAGE' THEN EXISTS (SELECT FROM packages x WHERE x.id = e.target_id AND x.deleted_at IS NULL OFFSET 0)
          WHEN 'VERSION' THEN EXISTS (SELECT FROM versions x WHERE x.id = e.target_id AND x.deleted_at IS NULL OFFSET 0)
          WHEN 'FILE' THEN EXISTS (SELECT FROM files x WHERE x.id = e.target_id AND x.deleted_at IS NULL OFFSET 0)
          WHEN 'TAG' THEN EXISTS (SELECT FROM tags x WHERE x.id = e.target_id AND x.deleted_at IS NULL OFFSET 0)
      END)));

-- name: IsBeingUndone :one
SELECT EXISTS (
    SELECT FROM operations u WHERE u.kind = 'RESTORE' AND u.finished_at IS NULL
      AND (u.request->>'delete')::bigint = (SELECT max(a.id) FROM operations a WHERE (a.request->>'preview')::bigint = @preview_id::bigint));

-- name: StandingSequel :many
-- One that left something in the trash can be tried again.
SELECT o.* FROM operations o
WHERE o.id = (SELECT max(a.id) FROM operations a WHERE (a.request->>'delete')::bigint = @delete_id::bigint AND a.kind = @kind AND NOT a.dry_run)
  AND (o.finished_at IS NULL OR o.state = 'SUCCEEDED' AND NOT EXISTS (SELECT FROM tombstones t WHERE t.operation_id = @delete_id::bigint));
