-- name: ClaimName :exec
INSERT INTO name_claims (repository_id, namespace_id, name) VALUES (@repository_id, @namespace_id, @name) ON CONFLICT DO NOTHING;

-- name: ClaimedNames :many
SELECT name FROM name_claims WHERE repository_id = @repository_id AND name = ANY (@names::text[]);

-- name: HasAnyVersion :one
SELECT EXISTS (
    SELECT FROM packages p WHERE p.repository_id = @repository_id AND p.name = @name AND EXISTS (SELECT FROM versions v WHERE v.package_id = p.id OFFSET 0)
);

-- name: ReleaseName :execrows
DELETE FROM name_claims WHERE repository_id = @repository_id AND name = @name;
