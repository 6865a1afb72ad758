-- name: OriginsOfGrants :many
-- The user's own come first, with no group.
SELECT g.role, g.namespace_id, g.repository_id, o.name AS group_name
FROM grants g LEFT JOIN groups o ON o.id = g.group_id
WHERE g.user_id = @user_id::bigint OR g.group_id IN (SELECT m.group_id FROM members m WHERE m.user_id = @user_id::bigint)
ORDER BY o.name NULLS FIRST, g.id;
