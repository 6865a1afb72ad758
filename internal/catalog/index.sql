-- name: Validator :one
SELECT (SELECT validator FROM files WHERE id = @id)::bytea;

-- name: SetValidator :exec
-- A file that a writer has locked goes without, since waiting could deadlock.
UPDATE files SET validator = @validator WHERE id = (SELECT f.id FROM files f WHERE f.id = @id FOR NO KEY UPDATE SKIP LOCKED);

-- name: TagsOf :many
SELECT t.name FROM packages p
JOIN versions v ON v.package_id = p.id AND v.name = @version AND v.deleted_at IS NULL
JOIN tags t ON t.version_id = v.id AND t.deleted_at IS NULL
WHERE p.repository_id = @repository_id AND p.name = @package AND p.deleted_at IS NULL;

-- name: VersionNames :many
SELECT name FROM versions WHERE package_id = @package_id AND deleted_at IS NULL ORDER BY sort_key, name;

-- name: VersionSortedAs :one
SELECT coalesce((SELECT name FROM versions WHERE package_id = @package_id AND sort_key = @sort_key AND deleted_at IS NULL LIMIT 1), '')::text;
