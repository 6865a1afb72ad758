-- name: Members :many
SELECT sqlc.embed(r), sqlc.embed(n), m.receives, m.receives_prereleases
FROM repository_members m JOIN repositories r ON r.id = m.member_id JOIN namespaces n ON n.id = r.namespace_id
WHERE m.repository_id = @repository_id ORDER BY m.position;

-- name: DropMembers :exec
DELETE FROM repository_members WHERE repository_id = @repository_id;

-- name: AddMembers :exec
INSERT INTO repository_members (repository_id, namespace_id, position, member_id, receives, receives_prereleases)
SELECT @repository_id, @namespace_id, generate_series(1, cardinality(@member_ids::bigint[])), unnest(@member_ids::bigint[]),
       unnest(@member_ids::bigint[]) = @receiver_id::bigint, unnest(@member_ids::bigint[]) = @prerelease_receiver_id::bigint;

-- name: UsersOfMember :many
SELECT (n.slug || '/' || r.name)::text AS path
FROM repository_members m JOIN repositories r ON r.id = m.repository_id JOIN namespaces n ON n.id = r.namespace_id
WHERE m.member_id = @member_id AND r.deleted_at IS NULL AND (r.visibility = 'PUBLIC' OR NOT @only_public::boolean)
  AND (m.namespace_id = @namespace_id OR @shared_with::text[] && ARRAY[n.slug COLLATE "default", '*'])
ORDER BY 1 LIMIT 100;

-- name: MakePrivate :exec
UPDATE repositories SET visibility = 'PRIVATE', revision = revision + 1 WHERE id = @id;
