-- name: DamagedFiles :many
SELECT b.sha256, f.name
FROM versions v
JOIN files f ON f.version_id = v.id AND f.deleted_at IS NULL
JOIN blobs b ON b.id = f.blob_id AND b.damaged_at IS NOT NULL
WHERE v.package_id = @package_id AND v.name = @version AND v.deleted_at IS NULL;
