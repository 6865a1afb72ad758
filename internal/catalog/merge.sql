-- name: RevivePackage :exec
WITH lifted AS (DELETE FROM tombstones WHERE package_id = @id::bigint AND kind = 'PACKAGE')
UPDATE packages SET deleted_at = NULL, restored_at = clock_timestamp() WHERE packages.id = @id::bigint;

-- name: LiveVersionCount :one
SELECT live_versions FROM packages WHERE id = @id;

-- name: ClashingVersions :many
-- Only a manifest has a media type, and its name is its content's digest.
SELECT o.id AS old_id, n.id AS new_id, o.name, (o.media_type <> '')::boolean AS same_content
FROM versions o JOIN versions n ON n.name = o.name AND n.deleted_at IS NULL
WHERE o.package_id = @old_id AND n.package_id = @new_id AND o.deleted_at IS NULL;

-- name: RepointTwins :exec
WITH twins AS (
    SELECT unnest(@old_ids::bigint[]) AS old_id, unnest(@new_ids::bigint[]) AS new_id
), listed AS (
    UPDATE edges SET child_id = twins.new_id FROM twins WHERE edges.child_id = twins.old_id
), tagged AS (
    UPDATE tags SET version_id = twins.new_id FROM twins WHERE tags.version_id = twins.old_id
)
UPDATE tombstones SET version_id = twins.new_id FROM twins WHERE tombstones.version_id = twins.old_id AND tombstones.kind = 'TAG';

-- name: CompleteTwins :exec
WITH twins AS (
    SELECT unnest(@old_ids::bigint[]) AS old_id, unnest(@new_ids::bigint[]) AS new_id
), used AS (
    UPDATE versions n SET last_downloaded_at = greatest(n.last_downloaded_at, o.last_downloaded_at)
    FROM twins JOIN versions o ON o.id = twins.old_id WHERE n.id = twins.new_id
), supplied AS (
    UPDATE files n SET blob_id = o.blob_id FROM twins JOIN files o ON o.version_id = twins.old_id
    WHERE n.version_id = twins.new_id AND n.name = o.name AND n.role = o.role AND n.blob_id IS NULL
)
UPDATE files o SET version_id = twins.new_id FROM twins
WHERE o.version_id = twins.old_id
  AND NOT EXISTS (SELECT FROM files n WHERE n.version_id = twins.new_id AND n.name = o.name AND n.role = o.role OFFSET 0);

-- name: ClashingFiles :many
-- A hold that both have is dropped rather than returned.
WITH clashing AS (
    SELECT o.id, o.held_until FROM files o
    JOIN files n ON n.version_id IS NULL AND n.name = o.name AND n.role = o.role AND n.deleted_at IS NULL
    WHERE o.package_id = @old_id AND n.package_id = @new_id AND o.version_id IS NULL AND o.deleted_at IS NULL
), dropped AS (
    DELETE FROM files WHERE files.id IN (SELECT c.id FROM clashing c WHERE c.held_until IS NOT NULL)
)
SELECT clashing.id FROM clashing WHERE clashing.held_until IS NULL;

-- name: DropClashingTags :many
-- Returns those that name something else in the successor.
WITH dropped AS (
    DELETE FROM tags o USING tags n
    WHERE o.package_id = @old_id AND n.package_id = @new_id AND n.name = o.name AND o.deleted_at IS NULL AND n.deleted_at IS NULL
    RETURNING o.name, o.version_id <> n.version_id AS moved
)
SELECT dropped.name FROM dropped WHERE moved;

-- name: MoveContents :exec
WITH wanted AS (
    SELECT @old_id::bigint AS old_id, @new_id::bigint AS new_id
), moved_versions AS (
    UPDATE versions SET package_id = wanted.new_id FROM wanted WHERE versions.package_id = wanted.old_id
), moved_files AS (
    UPDATE files SET package_id = wanted.new_id FROM wanted WHERE files.package_id = wanted.old_id
), moved_tags AS (
    UPDATE tags SET package_id = wanted.new_id FROM wanted WHERE tags.package_id = wanted.old_id
)
UPDATE tombstones SET package_id = wanted.new_id FROM wanted WHERE tombstones.package_id = wanted.old_id AND tombstones.kind <> 'PACKAGE';

-- name: AbsorbPackage :exec
WITH old AS (DELETE FROM packages WHERE packages.id = @old_id RETURNING *)
UPDATE packages p
SET restored_at = clock_timestamp(), size_bytes = (SELECT coalesce(sum(b.size_bytes), 0) FROM blobs b WHERE b.id IN (SELECT f.blob_id FROM files f WHERE f.package_id = p.id)),
    metadata = coalesce(p.metadata, old.metadata),
    created_at = least(p.created_at, old.created_at),
    last_downloaded_at = greatest(p.last_downloaded_at, old.last_downloaded_at)
FROM old WHERE p.id = @new_id;
