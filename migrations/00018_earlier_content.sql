-- Queues what was stored before the triggers of the last two migrations. Apart from those, so that their locks are not held meanwhile.

-- +goose Up
INSERT INTO holder_changes (namespace_id, blob_id)
SELECT min(namespace_id), blob_id FROM files WHERE blob_id IS NOT NULL GROUP BY blob_id HAVING min(package_id) <> max(package_id);

INSERT INTO unread_versions
SELECT v.namespace_id, v.id, v.pushed_at FROM versions v JOIN repositories r ON r.id = v.repository_id WHERE r.kind = 'HOSTED' AND v.media_type = ''
FOR KEY SHARE OF v
ON CONFLICT DO NOTHING;
