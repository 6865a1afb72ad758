-- name: CreateGroup :execrows
INSERT INTO groups (name, description, sso_name) VALUES (@name, @description, @sso_name) ON CONFLICT DO NOTHING;

-- name: GroupByName :one
SELECT * FROM groups WHERE name = @name;

-- name: SaveGroup :exec
UPDATE groups SET description = @description, sso_name = @sso_name, revision = revision + 1 WHERE id = @id;

-- name: DeleteGroup :exec
DELETE FROM groups WHERE id = @id;

-- name: AddMember :execrows
INSERT INTO added_members (group_id, user_id) VALUES (@group_id, @user_id) ON CONFLICT DO NOTHING;

-- name: RemoveMember :execrows
DELETE FROM added_members WHERE group_id = @group_id AND user_id = @user_id;

-- name: GroupsOfUser :many
SELECT g.name FROM groups g JOIN members m ON m.group_id = g.id WHERE m.user_id = @user_id::bigint ORDER BY g.name;
