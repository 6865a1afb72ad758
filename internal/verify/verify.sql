-- name: TotalBytes :one
SELECT coalesce(sum(size_bytes), 0)::bigint FROM blobs;

-- name: NextBlobs :many
SELECT id, size_bytes, sha256, coalesce(storage_key, '')::text AS storage_key, content, (damaged_at IS NOT NULL)::boolean AS damaged
FROM blobs WHERE id > @after ORDER BY id LIMIT 256;

-- name: FilesReaching :many
SELECT f.repository_id, r.name AS repository, p.name AS package, coalesce(v.name, '')::text AS version, f.name,
       ARRAY(SELECT t.name FROM tags t WHERE t.version_id = v.id AND t.deleted_at IS NULL ORDER BY t.name)::text[] AS tags,
       (coalesce(f.deleted_at, v.deleted_at, p.deleted_at, r.deleted_at) IS NOT NULL)::boolean AS trashed
FROM files f
JOIN repositories r ON r.id = f.repository_id
JOIN packages p ON p.id = f.package_id
LEFT JOIN versions v ON v.id = f.version_id
WHERE f.blob_id = @blob_id::bigint
ORDER BY r.name, p.name, v.name, f.name;
