-- name: ReviveVersions :many
WITH lifted AS (
    DELETE FROM tombstones WHERE version_id = ANY (@ids::bigint[]) AND kind = 'VERSION'
)
UPDATE versions SET deleted_at = NULL WHERE id = ANY (@ids::bigint[]) AND deleted_at IS NOT NULL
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

-- name: ReviveTags :exec
-- Of two that want one name, the one that had it last gets it.
UPDATE tags SET deleted_at = NULL WHERE id IN (
    SELECT DISTINCT ON (t.name) t.id FROM tags t
    WHERE t.version_id = ANY (@version_ids::bigint[]) AND t.deleted_at IS NOT NULL
      AND NOT EXISTS (SELECT FROM tombstones own WHERE own.tag_id = t.id)
      AND NOT EXISTS (SELECT FROM tags live WHERE live.package_id = t.package_id AND live.name = t.name AND live.deleted_at IS NULL)
    ORDER BY t.name, t.deleted_at DESC
);

-- name: DropTagsLeftBehind :many
DELETE FROM tags t
WHERE t.version_id = ANY (@version_ids::bigint[]) AND t.deleted_at IS NOT NULL
  AND NOT EXISTS (SELECT FROM tombstones own WHERE own.tag_id = t.id)
RETURNING t.version_id, t.name;
