-- name: RecordDatabase :exec
-- The pass over the blobs is made only if today has no row yet.
WITH forgotten AS (DELETE FROM database_history WHERE day < (now() AT TIME ZONE 'UTC')::date - @days::integer)
INSERT INTO database_history (day, size_bytes, inline_bytes)
SELECT (now() AT TIME ZONE 'UTC')::date, pg_database_size(current_database()),
       (SELECT coalesce(sum(b.size_bytes), 0) FROM blobs b WHERE b.content IS NOT NULL)
WHERE NOT EXISTS (SELECT FROM database_history h WHERE h.day = (now() AT TIME ZONE 'UTC')::date)
ON CONFLICT (day) DO NOTHING;

-- name: DatabaseBytes :one
SELECT pg_database_size(current_database())::bigint;

-- Each history numbers its days from today, which is left out because it is not over.

-- name: DatabaseHistory :many
SELECT (day - (now() AT TIME ZONE 'UTC')::date)::integer AS day, size_bytes, inline_bytes FROM database_history
WHERE day >= (now() AT TIME ZONE 'UTC')::date - @days::integer AND day < (now() AT TIME ZONE 'UTC')::date
ORDER BY 1;

-- name: NamespaceHistories :many
SELECT namespace_id, (day - (now() AT TIME ZONE 'UTC')::date)::integer AS day, deduplicated_size_bytes FROM storage_history
WHERE namespace_id = ANY (@ids::bigint[])
  AND day >= (now() AT TIME ZONE 'UTC')::date - @days::integer AND day < (now() AT TIME ZONE 'UTC')::date
ORDER BY 1, 2;

-- name: ServerHistory :many
-- By namespace, since the table's key begins with that and it keeps years.
SELECT (recent.day - (now() AT TIME ZONE 'UTC')::date)::integer AS day, sum(recent.deduplicated_size_bytes)::bigint AS size_bytes
FROM namespaces n, LATERAL (
    SELECT h.day, h.deduplicated_size_bytes FROM storage_history h
    WHERE h.namespace_id = n.id AND h.day >= (now() AT TIME ZONE 'UTC')::date - @days::integer AND h.day < (now() AT TIME ZONE 'UTC')::date
    OFFSET 0
) recent
GROUP BY recent.day ORDER BY recent.day;

-- name: StoredBytes :one
SELECT (coalesce(sum(t.deduplicated_size_bytes), 0) + (SELECT coalesce(sum(l.deduplicated_size_bytes), 0) FROM ledger l))::bigint AS size_bytes,
       coalesce(array_agg(t.namespace_id), '{}')::bigint[] AS namespace_ids
FROM namespace_totals t;
