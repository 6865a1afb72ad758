-- name: UnmeasuredNamespaces :many
SELECT n.id FROM namespaces n
LEFT JOIN storage_history h ON h.namespace_id = n.id AND h.day = (now() AT TIME ZONE 'UTC')::date
WHERE h.measured_at IS NULL OR h.measured_at < now() - @age::interval
ORDER BY h.measured_at NULLS FIRST, n.id
LIMIT @most;

-- name: RecordDay :exec
INSERT INTO storage_history (namespace_id, day, measured_at, components_count, deduplicated_size_bytes, trashed_bytes, unreferenced_bytes)
SELECT unnest(@namespace_ids::bigint[]), (now() AT TIME ZONE 'UTC')::date, now(), unnest(@components_counts::bigint[]),
       unnest(@deduplicated_bytes::bigint[]), unnest(@trashed_bytes::bigint[]), unnest(@unreferenced_bytes::bigint[])
ON CONFLICT (namespace_id, day) DO UPDATE
SET measured_at = excluded.measured_at, components_count = excluded.components_count,
    deduplicated_size_bytes = excluded.deduplicated_size_bytes,
    trashed_bytes = excluded.trashed_bytes, unreferenced_bytes = excluded.unreferenced_bytes;
