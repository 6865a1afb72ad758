-- name: NamespacesToPurge :many
SELECT due.namespace_id FROM (
    SELECT t.namespace_id, min(t.purge_at) AS since FROM tombstones t WHERE t.purge_at <= now() GROUP BY t.namespace_id
) due
WHERE (SELECT n.state FROM namespaces n WHERE n.id = due.namespace_id) = 'ACTIVE'
ORDER BY due.since;

-- name: DueTombstones :many
-- A delete that is still running needs its earlier entries' rows to measure its later ones.
-- A reclaim collects as it purges, and so must finish by itself what it has begun.
SELECT t.id, t.kind, t.repository_id, t.package_name FROM tombstones t
WHERE t.namespace_id = @namespace_id AND t.purge_at <= now() AND t.retry_at IS NULL
  AND NOT EXISTS (SELECT FROM operations o WHERE o.id = t.operation_id AND o.finished_at IS NULL)
  AND (t.purge_started_at IS NULL OR NOT EXISTS (
      SELECT FROM operations o WHERE o.finished_at IS NULL AND o.kind = 'RECLAIM' AND NOT o.dry_run AND o.namespace_id IN (0, t.namespace_id)))
ORDER BY t.purge_at, t.id LIMIT @most;

-- name: TombstonesToRetry :many
SELECT t.id, t.kind, t.repository_id, t.package_name FROM tombstones t
WHERE t.namespace_id = @namespace_id AND t.purge_at <= now() AND t.retry_at <= now()
ORDER BY t.retry_at, t.id LIMIT @most;

-- name: PurgeBacklog :one
SELECT count(*) AS due, count(t.retry_at) AS failing, coalesce(extract(epoch FROM now() - min(t.purge_at)), 0)::float8 AS lag_seconds
FROM tombstones t
WHERE t.purge_at <= now() AND (SELECT n.state FROM namespaces n WHERE n.id = t.namespace_id) = 'ACTIVE';

-- name: NextPackageToPurge :one
SELECT t.id AS tombstone_id, p.id, p.name FROM tombstones t JOIN packages p ON p.repository_id = t.repository_id
WHERE t.id = ANY (@tombstone_ids::bigint[]) AND t.purge_started_at IS NOT NULL
LIMIT 1;
