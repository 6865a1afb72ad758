-- name: TombstonesByID :many
SELECT * FROM tombstones WHERE id = ANY (@ids::bigint[]) ORDER BY id;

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

-- name: RemoveTags :exec
DELETE FROM tags WHERE id = ANY (@ids::bigint[]);

-- name: RemoveRepositoryIfEmpty :execrows
DELETE FROM repositories r WHERE r.id = @id AND NOT EXISTS (SELECT FROM packages p WHERE p.repository_id = @id);

-- name: PostponePurge :exec
UPDATE tombstones SET retry_at = now() + @delay::interval WHERE id = ANY (@ids::bigint[]);
