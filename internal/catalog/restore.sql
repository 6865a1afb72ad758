-- name: RestoreObstacles :many
SELECT sqlc.embed(t),
       CASE WHEN t.kind <> 'PACKAGE' AND p.deleted_at IS NOT NULL THEN 'package ' || p.name
            WHEN t.kind IN ('FILE', 'TAG') AND v.deleted_at IS NOT NULL THEN 'version ' || v.name
            ELSE '' END::text AS trashed_ancestor,
       CASE t.kind
           WHEN 'VERSION' THEN EXISTS (SELECT FROM versions o WHERE o.package_id = p.id AND o.name = v.name AND o.deleted_at IS NULL)
           WHEN 'TAG' THEN EXISTS (SELECT FROM tags o WHERE o.package_id = p.id AND o.name = t.name COLLATE "C" AND o.deleted_at IS NULL)
           WHEN 'FILE' THEN
               EXISTS (SELECT FROM files o WHERE o.version_id = f.version_id AND o.name = f.name AND o.role = f.role AND o.deleted_at IS NULL)
               OR f.version_id IS NULL AND EXISTS (
                   SELECT FROM files o WHERE o.package_id = p.id AND o.version_id IS NULL AND o.name = f.name AND o.role = f.role AND o.deleted_at IS NULL)
           ELSE false END::boolean AS name_taken
FROM tombstones t
JOIN packages p ON p.id = t.package_id
LEFT JOIN versions v ON v.id = t.version_id
LEFT JOIN files f ON f.id = t.file_id
WHERE t.id = ANY (@ids::bigint[])
ORDER BY t.id DESC;

-- name: ReviveRepository :exec
WITH lifted AS (DELETE FROM tombstones WHERE repository_id = @id AND kind = 'REPOSITORY')
UPDATE repositories SET deleted_at = NULL, restored_at = clock_timestamp() WHERE repositories.id = @id;

-- name: ReviveDeletedTags :exec
WITH lifted AS (DELETE FROM tombstones WHERE tag_id = ANY (@ids::bigint[]))
UPDATE tags SET deleted_at = NULL WHERE tags.id = ANY (@ids::bigint[]);

-- name: ReviveFiles :many
WITH lifted AS (DELETE FROM tombstones WHERE file_id = ANY (@ids::bigint[])), stamped AS (
    UPDATE versions SET restored_at = clock_timestamp() WHERE versions.id = ANY (ARRAY(SELECT f.version_id FROM files f WHERE f.id = ANY (@ids::bigint[])))
)
UPDATE files SET deleted_at = NULL WHERE files.id = ANY (@ids::bigint[])
RETURNING coalesce(version_id, 0)::bigint;
