-- name: VersionMetadata :many
SELECT id, metadata FROM versions WHERE id = ANY (@ids::bigint[]);

-- name: Readmes :many
SELECT version_id, content FROM readmes WHERE version_id = ANY (@ids::bigint[]);
