-- name: LiveTag :one
SELECT * FROM tags WHERE package_id = @package_id AND name = @name AND deleted_at IS NULL;

-- name: PointTag :one
-- It returns the version that the tag named before, which is what a subquery here still sees.
INSERT INTO tags AS t (namespace_id, repository_id, package_id, version_id, name, subject_digest)
VALUES (@namespace_id, @repository_id, @package_id, @version_id, @name, @subject_digest)
ON CONFLICT (package_id, name, deleted_at) DO UPDATE
SET version_id = excluded.version_id, pushed_at = clock_timestamp(),
    updated_at = CASE WHEN t.version_id = excluded.version_id THEN t.updated_at ELSE clock_timestamp() END
RETURNING coalesce((SELECT v.name FROM tags before JOIN versions v ON v.id = before.version_id WHERE before.id = t.id), '')::text;
