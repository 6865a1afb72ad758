-- name: PackageContents :one
SELECT ARRAY(SELECT v.name FROM versions v WHERE v.package_id = @package_id AND v.deleted_at IS NULL ORDER BY v.name LIMIT @most)::text[] AS versions,
       (SELECT count(*) FROM versions v WHERE v.package_id = @package_id AND v.deleted_at IS NULL) AS versions_count,
       ARRAY(SELECT t.name FROM tags t WHERE t.package_id = @package_id AND t.deleted_at IS NULL ORDER BY t.name LIMIT @most)::text[] AS tags,
       (SELECT count(*) FROM tags t WHERE t.package_id = @package_id AND t.deleted_at IS NULL) AS tags_count;

-- name: TagsOfVersions :many
SELECT version_id, array_agg(name ORDER BY name)::text[] AS names FROM tags
WHERE version_id = ANY (@ids::bigint[]) AND deleted_at IS NULL GROUP BY version_id;

-- name: RepositoryContents :one
SELECT coalesce((array_agg(name ORDER BY name))[:sqlc.arg(most)::integer], '{}')::text[] AS names, count(*) FROM packages
WHERE repository_id = @repository_id AND deleted_at IS NULL AND live_versions > 0;
