-- name: FilesLacking :many
SELECT f.id FROM files f JOIN versions v ON v.id = f.version_id
WHERE f.package_id = @package_id AND f.blob_id IS NULL AND f.remote_digest = ANY (@digests::text[])
  AND f.deleted_at IS NULL AND v.deleted_at IS NULL;

-- name: SupplyFiles :many
UPDATE files SET blob_id = @blob_id::bigint, pushed_at = clock_timestamp() WHERE id = ANY (@ids::bigint[])
RETURNING coalesce(version_id, 0)::bigint;

-- name: AdoptChild :exec
UPDATE edges e SET child_id = @child_id::bigint
WHERE e.child_id IS NULL AND e.child_name = @name
  AND (SELECT parent.package_id FROM versions parent WHERE parent.id = e.parent_id) = @package_id::bigint;
