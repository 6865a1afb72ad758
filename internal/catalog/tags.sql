-- name: TaggedVersion :one
SELECT v.name FROM versions v
WHERE v.id = (SELECT t.version_id FROM tags t WHERE t.package_id = @package_id AND t.name = @name AND t.deleted_at IS NULL);

-- name: PointTag :exec
INSERT INTO tags AS t (namespace_id, repository_id, package_id, version_id, name, subject_digest)
VALUES (@namespace_id, @repository_id, @package_id, @version_id, @name, @subject_digest)
ON CONFLICT (package_id, name, deleted_at) DO UPDATE
SET version_id = excluded.version_id, pushed_at = clock_timestamp(), withdrawn_at = NULL,
    updated_at = CASE WHEN t.version_id = excluded.version_id THEN t.updated_at ELSE clock_timestamp() END;

-- name: StampUntagged :exec
UPDATE versions SET untagged_at = clock_timestamp() WHERE package_id = @package_id AND name = @name AND deleted_at IS NULL;
