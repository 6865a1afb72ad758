-- name: LiveTagID :one
SELECT id FROM tags WHERE package_id = @package_id AND name = @name AND deleted_at IS NULL;

-- name: LiveFile :one
SELECT f.version_id, coalesce(v.name, '')::text AS version_name,
       EXISTS (SELECT FROM files other WHERE other.version_id = f.version_id AND other.id <> f.id AND other.deleted_at IS NULL) AS has_siblings
FROM files f LEFT JOIN versions v ON v.id = f.version_id
WHERE f.id = @id AND f.package_id = @package_id AND f.deleted_at IS NULL AND v.deleted_at IS NULL;
