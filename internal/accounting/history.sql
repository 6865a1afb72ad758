-- name: UnmeasuredNamespaces :many
SELECT n.id FROM namespaces n
LEFT JOIN storage_history h ON h.namespace_id = n.id AND h.day = (now() AT TIME ZONE 'UTC')::date
WHERE h.measured_at IS NULL OR h.measured_at < now() - @age::interval
ORDER BY h.measured_at NULLS FIRST, n.id
LIMIT @most;

-- name: RecordDay :exec
INSERT INTO storage_history (namespace_id, day, measured_at, components_count, deduplicated_size_bytes, trashed_bytes, unreferenced_bytes)
SELECT n.id, (now() AT TIME ZONE 'UTC')::date, now(), m.components, m.deduplicated, m.trashed, m.unreferenced
FROM (
    SELECT unnest(@namespace_ids::bigint[]) AS id, unnest(@components_counts::bigint[]) AS components,
           unnest(@deduplicated_bytes::bigint[]) AS deduplicated, unnest(@trashed_bytes::bigint[]) AS trashed,
           unnest(@unreferenced_bytes::bigint[]) AS unreferenced
) m
JOIN namespaces n ON n.id = m.id
ORDER BY n.id
FOR KEY SHARE OF n
ON CONFLICT (namespace_id, day) DO UPDATE
SET measured_at = excluded.measured_at, components_count = excluded.components_count,
    deduplicated_size_bytes = excluded.deduplicated_size_bytes,
    trashed_bytes = excluded.trashed_bytes, unreferenced_bytes = excluded.unreferenced_bytes;

-- name: ForgetHistory :execrows
DELETE FROM storage_history WHERE ctid = ANY (ARRAY(SELECT h.ctid FROM storage_history h WHERE h.measured_at < now() - @retention::interval LIMIT @most));
