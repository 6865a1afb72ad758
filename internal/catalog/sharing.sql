-- name: UnknownSlugs :many
SELECT wanted::text FROM unnest(@slugs::text[]) wanted WHERE wanted <> '*' AND NOT EXISTS (SELECT FROM namespaces n WHERE n.slug = wanted);

-- name: UnshareFrom :exec
UPDATE repositories SET shared_with = array_remove(shared_with, @slug::text), revision = revision + 1 WHERE @slug::text = ANY (shared_with);

-- name: SharedWithNamespace :many
SELECT (n.slug || '/' || r.name)::text AS path
FROM repositories r JOIN namespaces n ON n.id = r.namespace_id
WHERE r.shared_with && ARRAY[@slug::text, '*'] AND n.slug <> @slug::text AND r.format = @format AND r.deleted_at IS NULL
ORDER BY 1 LIMIT 1000;
