-- name: StartPurge :exec
-- It is due from now, so that the sweep finishes what a cancelled operation leaves.
UPDATE tombstones SET purge_started_at = clock_timestamp(), purge_at = least(purge_at, clock_timestamp())
WHERE id = @id AND purge_started_at IS NULL;

-- name: Parents :many
SELECT DISTINCT e.child_id::bigint AS child_id, e.parent_id AS id, (SELECT p.name FROM versions p WHERE p.id = e.parent_id)::text AS name
FROM edges e WHERE e.child_id = ANY (@ids::bigint[]);

-- name: DoomVersions :one
-- Frees some versions of a package that is past restoring from whatever lists them.
WITH doomed AS (
    SELECT v.id, v.deleted_at FROM versions v WHERE v.package_id = @package_id ORDER BY v.id DESC LIMIT @most
), unlisted AS (
    DELETE FROM edges WHERE child_id = ANY (ARRAY(SELECT id FROM doomed))
), uncounted AS (
    UPDATE packages SET live_versions = live_versions - (SELECT count(*) FROM doomed WHERE doomed.deleted_at IS NULL)
    WHERE packages.id = @package_id
)
SELECT coalesce(array_agg(doomed.id), '{}')::bigint[] AS ids, count(*) FILTER (WHERE doomed.deleted_at IS NULL) AS live FROM doomed;

-- name: FilesOfPackage :many
SELECT id FROM files WHERE package_id = @package_id AND version_id IS NULL LIMIT @most;

-- name: BlobsOf :many
SELECT f.blob_id::bigint FROM files f WHERE f.version_id = ANY (@version_ids::bigint[]) AND f.blob_id IS NOT NULL
UNION
SELECT f.blob_id::bigint FROM files f WHERE f.id = ANY (@file_ids::bigint[]) AND f.blob_id IS NOT NULL;

-- name: RemoveTags :exec
DELETE FROM tags WHERE id = ANY (@ids::bigint[]);

-- name: RemoveFiles :exec
DELETE FROM files WHERE id = ANY (@ids::bigint[]);

-- name: EmptyVersions :exec
WITH no_tags AS (
    DELETE FROM tags WHERE tags.version_id = ANY (@ids::bigint[])
), no_edges AS (
    DELETE FROM edges WHERE edges.parent_id = ANY (@ids::bigint[])
)
DELETE FROM files WHERE files.version_id = ANY (@ids::bigint[]);

-- name: RemoveVersions :exec
DELETE FROM versions WHERE id = ANY (@ids::bigint[]);

-- name: RemovePackageIfEmpty :exec
DELETE FROM packages p WHERE p.id = @id
  AND NOT EXISTS (SELECT FROM versions v WHERE v.package_id = @id)
  AND NOT EXISTS (SELECT FROM files f WHERE f.package_id = @id);

-- name: NextPackageToPurge :one
SELECT t.id AS tombstone_id, p.id, p.name FROM tombstones t JOIN packages p ON p.repository_id = t.repository_id
WHERE t.id = ANY (@tombstone_ids::bigint[]) AND t.purge_started_at IS NOT NULL
LIMIT 1;

-- name: RemoveRepositoryIfEmpty :execrows
DELETE FROM repositories r WHERE r.id = @id AND NOT EXISTS (SELECT FROM packages p WHERE p.repository_id = @id);
