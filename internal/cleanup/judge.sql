-- name: StillNeeded :many
SELECT t.version_id AS id, ('it has the tag ' || t.name)::text AS why FROM tags t
WHERE t.version_id = ANY (@untagged::bigint[]) AND t.deleted_at IS NULL AND t.subject_digest = ''
UNION ALL
SELECT t.id, 'it attaches a signature or the like to ' || t.subject_digest || ', which stays' FROM tags t
WHERE t.id = ANY (@tags::bigint[]) AND t.subject_digest <> ''
  AND EXISTS (SELECT FROM versions s WHERE s.package_id = t.package_id AND s.name = t.subject_digest AND s.deleted_at IS NULL OFFSET 0)
UNION ALL
SELECT wanted.id, 'it refers to ' || found.name || ', which stays'
FROM unnest(@dependent::bigint[]) AS wanted (id), LATERAL (
    SELECT subject.name FROM needed n, LATERAL (SELECT s.id, s.name, s.deleted_at FROM versions s WHERE s.id = n.keeper_id OFFSET 0) subject
    WHERE n.kept_id = wanted.id AND NOT n.listed AND subject.deleted_at IS NULL
      AND NOT EXISTS (SELECT FROM operation_entries gone
                      WHERE gone.operation_id = @preview_id AND gone.target_id = subject.id AND gone.target_id <> 0
                        AND gone.target_kind = 'VERSION' AND gone.outcome = 'APPLIED' OFFSET 0)
    LIMIT 1
) found;

-- name: Freed :one
WITH touched AS MATERIALIZED (
    SELECT f.blob_id FROM files f WHERE f.version_id = ANY (@version_ids::bigint[])
    UNION
    SELECT f.blob_id FROM files f WHERE f.package_id = ANY (@package_ids::bigint[])
    UNION
    SELECT f.blob_id FROM files f WHERE f.id = ANY (@file_ids::bigint[])
)
SELECT coalesce(sum((SELECT b.size_bytes FROM blobs b WHERE b.id = touched.blob_id)), 0)::bigint FROM touched
WHERE NOT EXISTS (SELECT FROM operation_spares(@operation_id::bigint, touched.blob_id));

-- name: FreedByEntry :many
SELECT e.id, coalesce(sum((SELECT b.size_bytes FROM blobs b WHERE b.id = f.blob_id)), 0)::bigint AS size_bytes
FROM (SELECT unnest(@ids::bigint[]) AS id, unnest(@operation_ids::bigint[]) AS operation_id) wanted
JOIN LATERAL (
    SELECT x.id, x.operation_id, x.target_kind, x.target_id FROM operations o
    JOIN operation_entries x ON x.operation_id = o.id AND x.namespace_id = o.namespace_id AND x.id = wanted.id
    WHERE o.id = wanted.operation_id AND x.outcome = 'APPLIED' OFFSET 0
) e ON true
JOIN LATERAL (
    SELECT own.id, own.blob_id FROM files own WHERE e.target_kind = 'VERSION' AND own.version_id = e.target_id
    UNION ALL
    SELECT own.id, own.blob_id FROM files own WHERE e.target_kind = 'PACKAGE' AND own.package_id = e.target_id
    UNION ALL
    SELECT own.id, own.blob_id FROM files own WHERE e.target_kind = 'FILE' AND own.id = e.target_id
) f ON true
WHERE CASE WHEN EXISTS (SELECT FROM files later WHERE later.blob_id = f.blob_id AND later.id > f.id) THEN false
           ELSE NOT EXISTS (SELECT FROM operation_spares(e.operation_id, f.blob_id)) END
GROUP BY e.id;
