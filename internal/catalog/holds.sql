-- name: PutHold :exec
INSERT INTO files (namespace_id, repository_id, package_id, name, role, media_type, build, blob_id, held_until)
VALUES (@namespace_id, @repository_id, @package_id, @name, 'hold', '', '', @blob_id::bigint, clock_timestamp() + @ttl::interval)
ON CONFLICT (package_id, name, role, deleted_at) WHERE version_id IS NULL DO UPDATE SET held_until = excluded.held_until, pushed_at = excluded.pushed_at;

-- name: RenewHold :execrows
UPDATE files SET held_until = clock_timestamp() + @ttl::interval, pushed_at = clock_timestamp() WHERE id = @id AND held_until IS NOT NULL;

-- name: DropHolds :execrows
DELETE FROM files
WHERE package_id = @package_id AND blob_id = ANY (@blob_ids::bigint[]) AND version_id IS NULL AND held_until IS NOT NULL;

-- name: LiveVersionsNeeding :many
SELECT v.name FROM files f JOIN versions v ON v.id = f.version_id
WHERE f.package_id = @package_id AND f.blob_id = @blob_id::bigint AND f.deleted_at IS NULL AND v.deleted_at IS NULL
LIMIT 5;

-- name: LapsedHolds :many
SELECT id FROM files WHERE package_id = @package_id AND version_id IS NULL AND held_until <= clock_timestamp() LIMIT @most;

-- name: HoldsOlderThan :many
-- Dropping the hold on a blob that a version has would free nothing.
SELECT h.id, h.name FROM files h
WHERE h.package_id = @package_id AND h.version_id IS NULL AND h.held_until IS NOT NULL AND h.pushed_at <= @cutoff
  AND NOT EXISTS (SELECT FROM files used WHERE used.blob_id = h.blob_id AND used.held_until IS NULL)
LIMIT @most;
