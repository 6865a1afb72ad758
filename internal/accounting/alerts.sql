-- name: ChangedQuotaLevels :many
-- A threshold that has been announced holds until the namespace is a margin below it, or below it under another quota.
SELECT n.id, n.slug, n.quota_bytes, used.bytes::bigint AS used_bytes, coalesce(a.percent, 0)::integer AS announced, level.percent::integer AS reached
FROM namespaces n
JOIN namespace_totals t ON t.namespace_id = n.id
LEFT JOIN quota_alerts a ON a.namespace_id = n.id
LEFT JOIN (SELECT namespace_id, sum(deduplicated_size_bytes) AS bytes FROM ledger GROUP BY namespace_id) unfolded ON unfolded.namespace_id = n.id
CROSS JOIN LATERAL (SELECT t.deduplicated_size_bytes + coalesce(unfolded.bytes, 0) AS bytes) used
CROSS JOIN LATERAL (
    SELECT coalesce(max(threshold), 0) AS percent FROM unnest(@thresholds::integer[]) AS threshold
    WHERE used.bytes > 0
      AND used.bytes * 100 >= n.quota_bytes::numeric * (threshold - CASE WHEN threshold <= a.percent AND a.quota_bytes = n.quota_bytes THEN @margin::integer ELSE 0 END)
) level
WHERE (n.quota_bytes IS NOT NULL OR a.percent > 0) AND (level.percent <> coalesce(a.percent, 0) OR a.percent > 0 AND a.quota_bytes <> n.quota_bytes)
ORDER BY n.id
LIMIT @most;

-- name: SetQuotaLevel :exec
INSERT INTO quota_alerts (namespace_id, percent, quota_bytes) VALUES (@namespace_id, @percent, @quota_bytes)
ON CONFLICT (namespace_id) DO UPDATE SET percent = excluded.percent, quota_bytes = excluded.quota_bytes;
