-- name: LivePackage :one
SELECT * FROM packages WHERE repository_id = @repository_id AND name = @name AND deleted_at IS NULL;

-- name: CreatePackage :one
INSERT INTO packages (namespace_id, repository_id, name) VALUES (@namespace_id, @repository_id, @name) RETURNING *;

-- name: SettlePackage :exec
UPDATE packages
SET live_versions = live_versions + @live_versions, size_bytes = size_bytes + @size_bytes,
    revision = revision + CASE WHEN @changed::boolean THEN 1 ELSE 0 END,
    changed_at = CASE WHEN @changed::boolean THEN greatest(changed_at, clock_timestamp()) ELSE changed_at END,
    pushed_at = CASE WHEN @pushed::boolean THEN clock_timestamp() ELSE pushed_at END
WHERE id = @id;

-- name: SetPackageMetadata :exec
UPDATE packages SET metadata = @metadata WHERE id = @id;

-- name: LiveVersion :one
SELECT * FROM versions WHERE package_id = @package_id AND name = @name AND deleted_at IS NULL;

-- name: SetVersionMetadata :exec
UPDATE versions SET metadata = @metadata WHERE id = @id;

-- name: MeasureVersions :exec
UPDATE versions v SET size_bytes = (
    SELECT coalesce(sum(b.size_bytes), 0) FROM blobs b
    WHERE b.id = ANY (ARRAY(SELECT f.blob_id FROM files f WHERE f.version_id = v.id AND f.deleted_at IS NULL))
)
WHERE v.id = ANY (@ids::bigint[]);
