-- name: LivePackage :one
SELECT * FROM packages WHERE repository_id = @repository_id AND name = @name AND deleted_at IS NULL;

-- name: WriteTarget :one
SELECT sqlc.embed(r), sqlc.embed(n), p.id AS package_id, p.metadata, p.live_versions, p.revision
FROM repositories r
JOIN namespaces n ON n.id = r.namespace_id
LEFT JOIN packages p ON p.repository_id = r.id AND p.name = @package AND p.deleted_at IS NULL
WHERE r.id = @repository_id;

-- name: ReusePlans :exec
-- A push only probes indexes, yet a statement that takes an array would be planned anew each time, at
-- several times the cost of running it. A plan made here is kept, so it must not scan a table that is small.
-- The last setting tells the trigger mark_unread that this push records its requirements.
SELECT set_config('plan_cache_mode', 'force_generic_plan', true), set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true),
       set_config('purser.records_requirements', 'on', true);

-- name: CreatePackage :one
INSERT INTO packages (namespace_id, repository_id, name) VALUES (@namespace_id, @repository_id, @name) RETURNING id;

-- name: SettlePackage :exec
WITH latest AS (
    SELECT coalesce(l.description, '') AS description, coalesce(l.keywords, '{}') AS keywords
    FROM (SELECT WHERE @relist::boolean) wanted LEFT JOIN listings l ON l.version_id = (SELECT latest_version(@id::bigint))
)
UPDATE packages p
SET live_versions = p.live_versions + @live_versions, size_bytes = p.size_bytes + @size_bytes,
    revision = p.revision + CASE WHEN @changed::boolean THEN 1 ELSE 0 END,
    changed_at = CASE WHEN @changed::boolean THEN greatest(p.changed_at, clock_timestamp()) ELSE p.changed_at END,
    pushed_at = CASE WHEN @pushed::boolean THEN clock_timestamp() ELSE p.pushed_at END,
    description = coalesce((SELECT latest.description FROM latest), p.description),
    keywords = coalesce((SELECT latest.keywords FROM latest), p.keywords)
WHERE p.id = @id::bigint;

-- name: SetPackageMetadata :exec
UPDATE packages SET metadata = @metadata WHERE id = @id;

-- name: LiveVersion :one
SELECT * FROM versions WHERE package_id = @package_id AND name = @name AND deleted_at IS NULL;

-- name: SetVersionMetadata :exec
UPDATE versions SET metadata = @metadata WHERE id = @id;

-- name: MeasureVersions :exec
UPDATE versions v SET pushed_at = CASE WHEN @pushed::boolean THEN clock_timestamp() ELSE v.pushed_at END, size_bytes = (
    SELECT coalesce(sum(b.size_bytes), 0) FROM blobs b
    WHERE b.id = ANY (ARRAY(SELECT f.blob_id FROM files f WHERE f.version_id = v.id AND f.deleted_at IS NULL))
), listed_bytes = CASE WHEN EXISTS (SELECT FROM edges e WHERE e.parent_id = v.id OFFSET 0) THEN size_of_listed(v.id) ELSE 0 END
WHERE v.id = ANY (@ids::bigint[]);

-- name: MeasureIndexes :exec
-- Those of the versions that are indexes, and all that list one of them at any depth.
WITH RECURSIVE above (id) AS (
    SELECT unnest(@ids::bigint[])
    UNION
    SELECT unnest(ARRAY(SELECT e.parent_id FROM edges e WHERE e.child_id = above.id)) FROM above
)
UPDATE versions v SET listed_bytes = size_of_listed(v.id)
WHERE v.id = ANY (ARRAY(SELECT above.id FROM above WHERE EXISTS (SELECT FROM edges e WHERE e.parent_id = above.id OFFSET 0)));
