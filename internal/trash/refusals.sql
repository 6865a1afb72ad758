-- name: LiveParents :many
SELECT e.child_id::bigint AS id, e.child_name AS name, (array_agg(DISTINCT parent.name))[:100]::text[] AS parents
FROM edges e, LATERAL (SELECT p.name, p.deleted_at FROM versions p WHERE p.id = e.parent_id OFFSET 0) parent
WHERE e.child_id = ANY (@ids::bigint[]) AND parent.deleted_at IS NULL
  AND NOT EXISTS (SELECT FROM operation_entries gone
                  WHERE gone.operation_id = @preview_id AND gone.target_id = e.parent_id AND gone.target_id <> 0
                    AND gone.target_kind = 'VERSION' AND gone.outcome = 'APPLIED' OFFSET 0)
GROUP BY e.child_id, e.child_name;

-- name: ImmutableTags :many
WITH RECURSIVE keepers (id, name, keeper_id) AS (
    SELECT v.id, v.name, v.id FROM versions v WHERE @kind::text = 'VERSION' AND v.id = ANY (@ids::bigint[])
    UNION
    SELECT t.id, t.name, s.id FROM tags t JOIN versions s ON s.package_id = t.package_id AND s.name = t.subject_digest AND s.deleted_at IS NULL
    WHERE @kind::text = 'TAG' AND t.id = ANY (@ids::bigint[]) AND t.subject_digest <> ''
    UNION
    SELECT keepers.id, keepers.name, n.keeper_id FROM keepers, LATERAL (
        SELECT needed.keeper_id FROM needed
        WHERE needed.kept_id = keepers.keeper_id AND (SELECT k.deleted_at FROM versions k WHERE k.id = needed.keeper_id) IS NULL OFFSET 0
    ) n
)
SELECT found.id, found.name::text AS name, (array_agg(found.tag ORDER BY found.tag))[:10]::text[] AS tags
FROM (
    SELECT t.id, t.name, t.name AS tag, t.subject_digest FROM tags t
    WHERE @kind::text = 'TAG' AND t.id = ANY (@ids::bigint[])
    UNION ALL
    SELECT keepers.id, keepers.name, own.name, own.subject_digest FROM keepers, LATERAL (
        SELECT t.name, t.subject_digest FROM tags t WHERE t.version_id = keepers.keeper_id AND t.deleted_at IS NULL OFFSET 0
    ) own
    UNION ALL
    SELECT p.id, p.name, t.name, t.subject_digest FROM packages p JOIN tags t ON t.package_id = p.id AND t.deleted_at IS NULL
    WHERE @kind::text = 'PACKAGE' AND p.id = ANY (@ids::bigint[])
) found
WHERE found.subject_digest = '' AND found.tag ~ sqlc.narg(immutable)::text
GROUP BY found.id, found.name;
