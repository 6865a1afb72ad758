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

-- name: Directory :one
SELECT listed.changed_at, coalesce(versions.names, '{}')::text[] AS version_names, coalesce(versions.prereleases, '{}')::boolean[] AS prereleases,
       opened.metadata, opened.pushed_at, coalesce(files.names, '{}')::text[] AS file_names, coalesce(files.times, '{}')::timestamptz[] AS file_times
FROM (SELECT) one
LEFT JOIN packages listed ON listed.repository_id = @repository_id AND listed.name = @package AND listed.deleted_at IS NULL
LEFT JOIN versions opened ON opened.name = @version AND opened.deleted_at IS NULL AND opened.package_id = (
    SELECT p.id FROM packages p WHERE p.repository_id = @repository_id AND p.name = @version_of AND p.deleted_at IS NULL)
CROSS JOIN LATERAL (
    SELECT array_agg(sorted.name) AS names, array_agg(sorted.prerelease) AS prereleases
    FROM (SELECT v.name, v.prerelease FROM versions v WHERE v.package_id = listed.id AND v.deleted_at IS NULL ORDER BY v.sort_key, v.name) sorted
) versions
CROSS JOIN LATERAL (
    SELECT array_agg(sorted.name) AS names, array_agg(sorted.pushed_at) AS times
    FROM (SELECT f.name, f.pushed_at FROM files f WHERE f.version_id = opened.id AND f.deleted_at IS NULL AND f.blob_id IS NOT NULL ORDER BY f.name) sorted
) files;

-- name: Subfolders :many
-- Each step is one probe of the index, which leaps over all that lies in the last branch: 0 is the character after the slash.
WITH RECURSIVE branches (stem, n) AS (
    SELECT (SELECT split_part(substr(p.name, length(@folder::text) + 1), '/', 1) FROM packages p
            WHERE p.repository_id = @repository_id AND p.name > @folder::text AND p.name >= @folder::text || regexp_replace(@after::text, '/$', '0')
              AND p.name < left(@folder::text, -1) || '0' AND p.deleted_at IS NULL AND p.live_versions > 0 ORDER BY p.name LIMIT 1), 1
    UNION ALL
    SELECT (SELECT split_part(substr(p.name, length(@folder::text) + 1), '/', 1) FROM packages p
            WHERE p.repository_id = @repository_id AND p.name >= @folder::text || b.stem || '0'
              AND p.name < left(@folder::text, -1) || '0' AND p.deleted_at IS NULL AND p.live_versions > 0 ORDER BY p.name LIMIT 1), b.n + 1
    FROM branches b WHERE b.stem IS NOT NULL AND b.n < @size::bigint
)
SELECT (stem || '/')::text AS branch FROM branches WHERE stem IS NOT NULL ORDER BY n;

-- name: VersionNamesAfter :many
SELECT v.name FROM versions v
WHERE v.package_id = (SELECT p.id FROM packages p WHERE p.repository_id = @repository_id AND p.name = @package AND p.deleted_at IS NULL)
  AND v.name > @after::text AND v.deleted_at IS NULL
ORDER BY v.name LIMIT @size::bigint;
