-- name: CachedVersions :many
SELECT v.id, v.name, (v.withdrawn_at IS NOT NULL)::boolean AS withdrawn FROM versions v
WHERE v.deleted_at IS NULL AND v.package_id = (SELECT p.id FROM packages p WHERE p.repository_id = @repository_id AND p.name = @package AND p.deleted_at IS NULL);

-- name: MarkVersionsWithdrawn :exec
-- A version that a writer has locked keeps its mark until the upstream is next heard, since waiting could deadlock.
UPDATE versions SET withdrawn_at = CASE WHEN @withdrawn::boolean THEN now() END
WHERE id IN (SELECT v.id FROM versions v WHERE v.id = ANY (@ids::bigint[]) AND (v.withdrawn_at IS NOT NULL) <> @withdrawn::boolean FOR NO KEY UPDATE SKIP LOCKED);

-- name: MarkTagWithdrawn :exec
UPDATE tags SET withdrawn_at = CASE WHEN @withdrawn::boolean THEN now() END
WHERE version_id = @version_id AND name = @name AND deleted_at IS NULL AND (withdrawn_at IS NOT NULL) <> @withdrawn::boolean;

-- name: CachedWhole :one
-- Nobody pulls every platform, so one whole image will do for an index. Its attestations do not count.
WITH RECURSIVE parts (id) AS (
    SELECT @version_id::bigint
    UNION
    SELECT e.child_id FROM parts JOIN edges e ON e.parent_id = parts.id WHERE e.child_id IS NOT NULL AND e.platform <> 'unknown/unknown'
)
SELECT EXISTS (
    SELECT FROM parts WHERE NOT EXISTS (SELECT FROM edges e WHERE e.parent_id = parts.id OFFSET 0)
      AND NOT EXISTS (SELECT FROM files f WHERE f.version_id = parts.id AND f.blob_id IS NULL AND f.media_type !~ 'foreign|nondistributable')
);
