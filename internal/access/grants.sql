-- name: SetGrant :one
INSERT INTO grants (user_id, group_id, role, namespace_id, repository_id)
VALUES (@user_id, @group_id, @role, nullif(@namespace_id::bigint, 0), nullif(@repository_id::bigint, 0))
ON CONFLICT (user_id, group_id, namespace_id, repository_id) DO UPDATE SET role = excluded.role
RETURNING id;

-- name: DeleteGrant :one
DELETE FROM grants WHERE grants.id = @id
RETURNING role, namespace_id, repository_id, coalesce(
    (SELECT 'user ' || u.name FROM users u WHERE u.id = grants.user_id),
    (SELECT 'group ' || g.name FROM groups g WHERE g.id = grants.group_id))::text AS holder;

-- name: GrantedRole :one
SELECT coalesce((
    SELECT role FROM grants
    WHERE (user_id = @user_id OR group_id = @group_id)
      AND coalesce(namespace_id, 0) = @namespace_id::bigint AND coalesce(repository_id, 0) = @repository_id::bigint
), '')::text;

-- name: GrantsHeldBy :many
SELECT g.role, g.namespace_id, g.repository_id, coalesce(n.slug || coalesce('/' || r.name, ''), '')::text AS scope
FROM grants g LEFT JOIN namespaces n ON n.id = g.namespace_id LEFT JOIN repositories r ON r.id = g.repository_id
WHERE g.user_id = @user_id OR g.group_id = @group_id
ORDER BY g.id;
