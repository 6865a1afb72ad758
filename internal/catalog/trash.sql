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

-- name: WhyGone :one
-- Without a name it is about the whole package. Nothing is gone whose name is in use again.
SELECT t.kind, t.name, t.deleted_by, t.deleted_at, t.purge_at, coalesce((
    SELECT e.reason FROM operations c JOIN operation_entries e ON e.operation_id = c.id
    WHERE c.id = t.operation_id AND c.kind = 'CLEANUP' AND e.target_id <> 0 AND e.target_kind = t.kind
      AND e.target_id = coalesce(t.tag_id, t.version_id, t.package_id)), '')::text AS rule
FROM packages p, LATERAL (
    SELECT o.id FROM tombstones o
    WHERE o.package_id = p.id AND (p.deleted_at IS NOT NULL OR @name::text = '' AND p.live_versions = 0)
      AND o.kind = CASE WHEN p.deleted_at IS NULL THEN 'VERSION' ELSE 'PACKAGE' END
    UNION ALL
    SELECT o.id FROM versions v JOIN tombstones o ON o.version_id = v.id AND o.kind = 'VERSION' WHERE v.package_id = p.id AND v.name = @name
    UNION ALL
    SELECT o.id FROM tags g JOIN tombstones o ON o.version_id = g.version_id AND (o.tag_id = g.id OR o.kind = 'VERSION')
    WHERE g.package_id = p.id AND g.name = @name
) found JOIN tombstones t ON t.id = found.id
WHERE p.repository_id = @repository_id AND p.name = @package AND t.purge_started_at IS NULL AND NOT EXISTS (
    SELECT FROM packages l WHERE l.repository_id = @repository_id AND l.name = @package AND l.deleted_at IS NULL AND (
        t.kind = 'PACKAGE' AND l.live_versions > 0
            AND NOT EXISTS (SELECT FROM versions v WHERE v.package_id = p.id AND v.name = @name)
            AND NOT EXISTS (SELECT FROM tags g WHERE g.package_id = p.id AND g.name = @name)
        OR EXISTS (SELECT FROM versions v WHERE v.package_id = l.id AND v.name = @name AND v.deleted_at IS NULL)
        OR EXISTS (SELECT FROM tags g WHERE g.package_id = l.id AND g.name = @name AND g.deleted_at IS NULL)))
ORDER BY t.deleted_at DESC LIMIT 1;
