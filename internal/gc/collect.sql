-- name: NamespacesToCollect :many
SELECT due.namespace_id FROM (
    SELECT b.namespace_id FROM blobs b WHERE b.unreferenced_at <= now() - @grace::interval
    UNION
    SELECT f.namespace_id FROM files f WHERE f.held_until <= now()
) due
WHERE (SELECT n.state FROM namespaces n WHERE n.id = due.namespace_id) = 'ACTIVE';

-- name: PackageWithLapsedHolds :many
SELECT p.id, p.repository_id, p.name FROM packages p
WHERE p.id = (SELECT f.package_id FROM files f WHERE f.held_until <= now() AND f.namespace_id = @namespace_id ORDER BY f.held_until LIMIT 1);

-- name: PackageWithOldHolds :many
SELECT p.id, p.name FROM packages p
WHERE p.id = (
    SELECT f.package_id FROM files f WHERE f.held_until IS NOT NULL AND f.repository_id = @repository_id AND f.pushed_at <= @cutoff
      AND (SELECT own.deleted_at FROM packages own WHERE own.id = f.package_id) IS NULL
      AND NOT EXISTS (SELECT FROM files used WHERE used.blob_id = f.blob_id AND used.held_until IS NULL)
    ORDER BY f.held_until LIMIT 1);
