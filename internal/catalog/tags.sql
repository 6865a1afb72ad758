-- name: LiveTag :one
SELECT * FROM tags WHERE package_id = @package_id AND name = @name AND deleted_at IS NULL;

-- name: PointTag :exec
INSERT INTO tags AS t (namespace_id, repository_id, package_id, version_id, name, subject_digest)
VALUES (@namespace_id, @repository_id, @package_id, @version_id, @name, @subject_digest)
ON CONFLICT (package_id, name, deleted_at) DO UPDATE
SET version_id = excluded.version_id, pushed_at = clock_timestamp(),
    updated_at = CASE WHEN t.version_id = excluded.version_id THEN t.updated_at ELSE clock_timestamp() END;
