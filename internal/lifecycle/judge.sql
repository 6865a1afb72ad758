-- name: StillNeeded :many
SELECT v.id,
       coalesce((SELECT t.name FROM tags t WHERE t.version_id = v.id AND t.deleted_at IS NULL AND t.subject_digest = '' LIMIT 1), '')::text AS tag,
       coalesce((
           SELECT subject.name FROM needs n JOIN versions subject ON subject.id = n.keeper_id
           WHERE n.kept_id = v.id AND NOT n.listed AND subject.deleted_at IS NULL
             AND NOT EXISTS (SELECT FROM operation_entries gone
                             WHERE gone.operation_id = @preview_id AND gone.target_id = subject.id AND gone.target_id <> 0
                               AND gone.target_kind = 'VERSION' AND gone.outcome = 'APPLIED' OFFSET 0)
           LIMIT 1
       ), '')::text AS subject
FROM versions v WHERE v.id = ANY (@ids::bigint[]);

-- name: MarkRetained :exec
-- No live index lists these, so one that this operation does not free is in other trash.
UPDATE operation_entries e SET retained = true
WHERE e.operation_id = @operation_id AND e.target_id = ANY (@ids::bigint[]) AND e.target_id <> 0 AND e.target_kind = 'VERSION'
  AND EXISTS (
    SELECT FROM edges WHERE edges.child_id = e.target_id
      AND NOT EXISTS (SELECT FROM operation_entries k
                      WHERE k.operation_id = e.operation_id AND k.target_id = edges.parent_id AND k.target_id <> 0
                        AND k.target_kind = 'VERSION' AND k.outcome = 'APPLIED' AND NOT k.retained OFFSET 0)
    OFFSET 0
  );

-- name: AddReclaimable :exec
WITH touched AS MATERIALIZED (
    SELECT f.blob_id FROM files f WHERE @kind::text = 'VERSION' AND f.version_id = ANY (@ids::bigint[])
    UNION
    SELECT f.blob_id FROM files f WHERE @kind::text = 'PACKAGE' AND f.package_id = ANY (@ids::bigint[])
), freed AS (
    SELECT (SELECT b.size_bytes FROM blobs b WHERE b.id = touched.blob_id) AS size_bytes FROM touched
    WHERE NOT EXISTS (
        SELECT FROM files holder WHERE holder.blob_id = touched.blob_id
          AND NOT EXISTS (SELECT FROM operation_entries e
                          WHERE e.operation_id = @operation_id AND e.target_id <> 0 AND e.target_kind = @kind::text
                            AND e.target_id = CASE @kind::text WHEN 'VERSION' THEN holder.version_id ELSE holder.package_id END
                            AND e.outcome = 'APPLIED' AND NOT e.retained OFFSET 0)
        OFFSET 0
    )
)
UPDATE operations SET reclaimable_bytes = reclaimable_bytes + (SELECT coalesce(sum(size_bytes), 0) FROM freed)
WHERE operations.id = @operation_id;
