-- name: GrantsOfUsers :many
SELECT g.user_id::bigint AS user_id, g.role, g.namespace_id, g.repository_id FROM grants g WHERE g.user_id = ANY (@ids::bigint[])
UNION
SELECT m.user_id, g.role, g.namespace_id, g.repository_id FROM grants g JOIN members m ON m.group_id = g.group_id WHERE m.user_id = ANY (@ids::bigint[]);

-- name: LiveScopes :many
SELECT n.id AS namespace_id, 0::bigint AS repository_id, n.slug::text AS name FROM namespaces n WHERE n.id = ANY (@namespace_ids::bigint[])
UNION ALL
SELECT n.id, r.id, n.slug || '/' || r.name FROM repositories r JOIN namespaces n ON n.id = r.namespace_id
WHERE r.id = ANY (@repository_ids::bigint[]) AND r.deleted_at IS NULL;
