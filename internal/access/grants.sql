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
