-- name: ReviveVersions :many
WITH lifted AS (
    DELETE FROM tombstones WHERE version_id = ANY (@ids::bigint[]) AND kind = 'VERSION'
)
UPDATE versions SET deleted_at = NULL, restored_at = clock_timestamp() WHERE id = ANY (@ids::bigint[]) AND deleted_at IS NOT NULL
RETURNING id, name;

-- name: RelinkChildren :many
-- After packages have merged, several rows may have a child's name. The live one is the child, or
-- failing that the one last trashed. Returns the children that are in the trash.
WITH wanted AS (
    SELECT e.parent_id, e.position, child.id, child.deleted_at
    FROM edges e, LATERAL (
        SELECT v.id, v.deleted_at FROM versions v WHERE v.package_id = @package_id AND v.name = e.child_name
        ORDER BY v.deleted_at DESC NULLS FIRST LIMIT 1
    ) child
    WHERE e.parent_id = ANY (@parent_ids::bigint[])
), relinked AS (
    UPDATE edges e SET child_id = wanted.id FROM wanted
    WHERE e.parent_id = wanted.parent_id AND e.position = wanted.position AND e.child_id IS DISTINCT FROM wanted.id
)
SELECT DISTINCT id FROM wanted WHERE deleted_at IS NOT NULL;

-- name: ReviveTags :many
-- Of two that want one name, the one that had it last gets it.
UPDATE tags SET deleted_at = NULL WHERE id IN (
    SELECT DISTINCT ON (t.name) t.id FROM tags t
    WHERE t.version_id = ANY (@version_ids::bigint[]) AND t.deleted_at IS NOT NULL
      AND NOT EXISTS (SELECT FROM tombstones own WHERE own.tag_id = t.id)
      AND NOT EXISTS (SELECT FROM tags live WHERE live.package_id = t.package_id AND live.name = t.name AND live.deleted_at IS NULL)
    ORDER BY t.name, t.deleted_at DESC
)
RETURNING version_id, name;

-- name: DropTagsLeftBehind :many
DELETE FROM tags t
WHERE t.version_id = ANY (@version_ids::bigint[]) AND t.deleted_at IS NOT NULL
  AND NOT EXISTS (SELECT FROM tombstones own WHERE own.tag_id = t.id)
RETURNING t.version_id, t.name;

-- name: ReferrersTrashedWith :many
-- One that was deleted before its subject, as a signature is to revoke it, stays in the trash.
SELECT DISTINCT r.id FROM tombstones own
JOIN LATERAL (
    SELECT named.id FROM versions named WHERE named.package_id = own.package_id AND named.subject_digest = own.name COLLATE "C" AND named.subject_digest <> ''
    UNION ALL
    SELECT t.version_id FROM tags t WHERE t.package_id = own.package_id AND t.subject_digest = own.name COLLATE "C" AND t.subject_digest <> ''
) r ON true
JOIN LATERAL (
    SELECT other.name FROM tombstones other WHERE other.version_id = r.id AND other.kind = 'VERSION'
      AND (other.operation_id + 0 = own.operation_id OR other.deleted_at >= own.deleted_at)
      AND coalesce(other.operation_id, -1) <> @except_operation::bigint
) trashed ON true
WHERE own.version_id = ANY (@ids::bigint[]) AND own.kind = 'VERSION'
  AND NOT EXISTS (SELECT FROM versions live WHERE live.package_id = own.package_id AND live.name = trashed.name COLLATE "C" AND live.deleted_at IS NULL OFFSET 0);

-- name: LeaveTagsInTrash :exec
-- Each tag that went with a version gets a copy of that version's tombstone.
INSERT INTO tombstones (namespace_id, kind, repository_id, package_id, version_id, tag_id, package_name, version_name, name,
                        operation_id, deleted_by, deleted_at, purge_at)
SELECT own.namespace_id, 'TAG', own.repository_id, own.package_id, own.version_id, t.id, own.package_name, '', t.name,
       own.operation_id, own.deleted_by, own.deleted_at, own.purge_at
FROM tombstones own JOIN tags t ON t.version_id = own.version_id AND t.deleted_at IS NOT NULL
WHERE own.version_id = ANY (@version_ids::bigint[]) AND own.kind = 'VERSION' AND t.name <> ALL (@pushed::text[])
  AND NOT EXISTS (SELECT FROM tombstones other WHERE other.tag_id = t.id OFFSET 0);
