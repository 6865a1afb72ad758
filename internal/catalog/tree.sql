-- A prefix is written as a range, which unlike LIKE uses the index under a generic plan.

-- name: PackageBranches :many
SELECT DISTINCT branch::text FROM (
    SELECT (split_part(translate(substr(name, length(@prefix::text) + 1), @separators::text, repeat('/', length(@separators::text))), '/', 1) || '/') COLLATE "C" AS branch
    FROM packages
    WHERE repository_id = @repository_id AND name >= @prefix::text AND name < @prefix::text || chr(1114111)
      AND deleted_at IS NULL AND live_versions > 0
) named
WHERE branch > @after::text ORDER BY 1 LIMIT @size::bigint;

-- name: FileBranches :many
SELECT DISTINCT branch::text FROM (
    SELECT regexp_replace(substr(f.name, length(@prefix::text) + 1), '/.*', '/') COLLATE "C" AS branch
    FROM packages p JOIN files f ON f.package_id = p.id AND f.version_id IS NULL AND f.deleted_at IS NULL AND f.held_until IS NULL
    WHERE p.repository_id = @repository_id AND p.name = @package AND p.deleted_at IS NULL
      AND f.name >= @prefix::text AND f.name < @prefix::text || chr(1114111)
) named
WHERE branch > @after::text ORDER BY 1 LIMIT @size::bigint;

-- name: PackagesWithMetadata :many
SELECT * FROM packages
WHERE repository_id = @repository_id AND name >= @prefix::text AND name < @prefix::text || chr(1114111)
  AND deleted_at IS NULL AND live_versions > 0 AND metadata IS NOT NULL
ORDER BY name;

-- name: VersionNames :many
SELECT v.name, v.prerelease FROM packages p JOIN versions v ON v.package_id = p.id AND v.deleted_at IS NULL
WHERE p.repository_id = @repository_id AND p.name = @package AND p.deleted_at IS NULL
ORDER BY v.sort_key, v.name;
