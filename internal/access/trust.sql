-- name: CreateTrustRule :one
INSERT INTO trust_rules (name, issuer, audience, conditions, role, namespace_id, repository_id, created_by)
VALUES (@name, @issuer, @audience, @conditions, @role, nullif(@namespace_id::bigint, 0), nullif(@repository_id::bigint, 0), @created_by)
RETURNING id;

-- name: DeleteTrustRule :one
DELETE FROM trust_rules WHERE id = @id RETURNING *;

-- name: TrustRules :many
SELECT * FROM trust_rules ORDER BY id;
