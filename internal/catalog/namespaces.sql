-- name: NamespaceBySlug :one
SELECT * FROM namespaces WHERE slug = @slug;

-- name: NamespaceByID :one
SELECT * FROM namespaces WHERE id = @id;

-- name: CreateNamespace :one
WITH created AS (
    INSERT INTO namespaces (slug, quota_bytes, trash_retention_seconds) VALUES (@slug, @quota_bytes, @trash_retention_seconds)
    ON CONFLICT (slug) DO NOTHING
    RETURNING *
), totals AS (
    INSERT INTO namespace_totals (namespace_id) SELECT id FROM created
)
SELECT * FROM created;

-- name: UpdateNamespace :exec
UPDATE namespaces SET state = @state, quota_bytes = @quota_bytes, trash_retention_seconds = @trash_retention_seconds
WHERE id = @id;
