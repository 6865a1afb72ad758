-- name: TrashVersions :exec
-- A child is due no sooner than the trashed indexes that list it, so those can be restored until theirs.
WITH trashed AS (
    UPDATE versions SET deleted_at = clock_timestamp() WHERE id = ANY (@ids::bigint[])
    RETURNING id, namespace_id, repository_id, package_id, name, deleted_at
), untagged AS (
    UPDATE tags SET deleted_at = clock_timestamp() WHERE version_id = ANY (@ids::bigint[]) AND tags.deleted_at IS NULL
)
INSERT INTO tombstones (namespace_id, kind, repository_id, package_id, version_id, package_name, version_name, name,
                        operation_id, deleted_by, deleted_at, purge_at)
SELECT v.namespace_id, 'VERSION', v.repository_id, v.package_id, v.id, @package_name, '', v.name,
       nullif(@operation_id::bigint, 0), @deleted_by, v.deleted_at,
       greatest(v.deleted_at + @retention::interval, (
           SELECT max((SELECT max(t.purge_at) FILTER (WHERE t.kind = 'VERSION') FROM tombstones t WHERE t.version_id = e.parent_id))
           FROM edges e WHERE e.child_id = v.id))
FROM trashed v ORDER BY v.id;

-- name: TrashTags :exec
WITH trashed AS (
    UPDATE tags SET deleted_at = clock_timestamp() WHERE id = ANY (@ids::bigint[])
    RETURNING id, namespace_id, repository_id, package_id, version_id, name, deleted_at
), stamped AS (
    UPDATE versions SET untagged_at = clock_timestamp() WHERE versions.id = ANY (ARRAY(SELECT version_id FROM trashed))
)
INSERT INTO tombstones (namespace_id, kind, repository_id, package_id, version_id, tag_id, package_name, version_name, name,
                        operation_id, deleted_by, deleted_at, purge_at)
SELECT t.namespace_id, 'TAG', t.repository_id, t.package_id, t.version_id, t.id, @package_name, '', t.name,
       nullif(@operation_id::bigint, 0), @deleted_by, t.deleted_at, t.deleted_at + @retention::interval
FROM trashed t ORDER BY t.id;

-- name: TrashFiles :many
WITH trashed AS (
    UPDATE files SET deleted_at = clock_timestamp() WHERE id = ANY (@ids::bigint[])
    RETURNING id, namespace_id, repository_id, package_id, version_id, name, deleted_at
)
INSERT INTO tombstones (namespace_id, kind, repository_id, package_id, version_id, file_id, package_name, version_name, name,
                        operation_id, deleted_by, deleted_at, purge_at)
SELECT f.namespace_id, 'FILE', f.repository_id, f.package_id, f.version_id, f.id, @package_name, coalesce(v.name, ''), f.name,
       nullif(@operation_id::bigint, 0), @deleted_by, f.deleted_at, f.deleted_at + @retention::interval
FROM trashed f LEFT JOIN versions v ON v.id = f.version_id ORDER BY f.id
RETURNING coalesce(version_id, 0)::bigint;

-- name: TrashPackage :exec
WITH trashed AS (
    UPDATE packages SET deleted_at = clock_timestamp() WHERE id = ANY (@ids::bigint[])
    RETURNING id, namespace_id, repository_id, name, deleted_at
)
INSERT INTO tombstones (namespace_id, kind, repository_id, package_id, package_name, version_name, name,
                        operation_id, deleted_by, deleted_at, purge_at)
SELECT p.namespace_id, 'PACKAGE', p.repository_id, p.id, @package_name, '', p.name,
       nullif(@operation_id::bigint, 0), @deleted_by, p.deleted_at, p.deleted_at + @retention::interval
FROM trashed p;

-- name: TrashRepository :one
WITH trashed AS (
    UPDATE repositories SET deleted_at = clock_timestamp() WHERE repositories.id = @id RETURNING id, namespace_id, name, deleted_at
)
INSERT INTO tombstones (namespace_id, kind, repository_id, package_name, version_name, name, deleted_by, deleted_at, purge_at)
SELECT r.namespace_id, 'REPOSITORY', r.id, '', '', r.name, @deleted_by, r.deleted_at, r.deleted_at + @retention::interval
FROM trashed r
RETURNING id;
