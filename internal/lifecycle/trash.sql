-- name: VersionRefusals :many
-- What keeps each live version from being deleted.
SELECT v.id, v.name,
       ARRAY(SELECT DISTINCT parent.name FROM edges e JOIN versions parent ON parent.id = e.parent_id
             WHERE e.child_id = v.id AND parent.deleted_at IS NULL ORDER BY parent.name LIMIT 100)::text[] AS parents,
       ARRAY(SELECT t.name FROM tags t
             WHERE t.version_id = v.id AND t.deleted_at IS NULL AND t.subject_digest = '' AND t.name ~ sqlc.narg(immutable)::text
             ORDER BY t.name LIMIT 10)::text[] AS immutable_tags
FROM versions v WHERE v.id = ANY (@ids::bigint[]) AND v.package_id = @package_id AND v.deleted_at IS NULL
ORDER BY v.id;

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
           SELECT max(t.purge_at) FROM edges e JOIN tombstones t ON t.version_id = e.parent_id AND t.kind = 'VERSION'
           WHERE e.child_id = v.id))
FROM trashed v ORDER BY v.id;

-- name: LiveTags :many
SELECT id, name, subject_digest FROM tags WHERE package_id = @package_id AND name = ANY (@names::text[]) AND deleted_at IS NULL;

-- name: TrashTags :exec
WITH trashed AS (
    UPDATE tags SET deleted_at = clock_timestamp() WHERE id = ANY (@ids::bigint[])
    RETURNING id, namespace_id, repository_id, package_id, version_id, name, deleted_at
)
INSERT INTO tombstones (namespace_id, kind, repository_id, package_id, version_id, tag_id, package_name, version_name, name,
                        operation_id, deleted_by, deleted_at, purge_at)
SELECT t.namespace_id, 'TAG', t.repository_id, t.package_id, t.version_id, t.id, @package_name, '', t.name,
       nullif(@operation_id::bigint, 0), @deleted_by, t.deleted_at, t.deleted_at + @retention::interval
FROM trashed t ORDER BY t.id;

-- name: LiveFile :one
SELECT f.id, f.version_id,
       EXISTS (SELECT FROM files other WHERE other.version_id = f.version_id AND other.id <> f.id AND other.deleted_at IS NULL) AS has_siblings
FROM files f
WHERE f.id = @id AND f.package_id = @package_id AND f.deleted_at IS NULL
  AND NOT EXISTS (SELECT FROM versions v WHERE v.id = f.version_id AND v.deleted_at IS NOT NULL);

-- name: TrashFiles :exec
WITH trashed AS (
    UPDATE files SET deleted_at = clock_timestamp() WHERE id = ANY (@ids::bigint[])
    RETURNING id, namespace_id, repository_id, package_id, version_id, name, deleted_at
)
INSERT INTO tombstones (namespace_id, kind, repository_id, package_id, version_id, file_id, package_name, version_name, name,
                        operation_id, deleted_by, deleted_at, purge_at)
SELECT f.namespace_id, 'FILE', f.repository_id, f.package_id, f.version_id, f.id, @package_name, coalesce(v.name, ''), f.name,
       nullif(@operation_id::bigint, 0), @deleted_by, f.deleted_at, f.deleted_at + @retention::interval
FROM trashed f LEFT JOIN versions v ON v.id = f.version_id ORDER BY f.id;

-- name: ImmutableTagsOfPackage :many
SELECT name FROM tags
WHERE package_id = @package_id AND deleted_at IS NULL AND subject_digest = '' AND name ~ sqlc.narg(immutable)::text
ORDER BY name LIMIT 10;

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
