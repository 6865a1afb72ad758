-- name: VersionsOfFiles :many
SELECT DISTINCT version_id::bigint FROM files WHERE id = ANY (@ids::bigint[]) AND version_id IS NOT NULL;

-- name: UnlinkChildren :many
UPDATE edges SET child_id = NULL WHERE child_id = ANY (@ids::bigint[]) RETURNING parent_id;

-- name: BlobsOf :many
SELECT f.blob_id::bigint FROM files f WHERE f.version_id = ANY (@version_ids::bigint[]) AND f.blob_id IS NOT NULL
UNION
SELECT f.blob_id::bigint FROM files f WHERE f.id = ANY (@file_ids::bigint[]) AND f.blob_id IS NOT NULL;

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
