-- name: Statuses :many
SELECT sqlc.embed(s), (s.url IS NOT DISTINCT FROM u.url)::boolean AS current
FROM upstream_statuses s JOIN upstreams u ON u.repository_id = s.repository_id WHERE s.repository_id = ANY (@ids::bigint[]);

-- name: AddCounts :exec
INSERT INTO upstream_statuses AS s (repository_id, namespace_id, hits, misses)
SELECT u.repository_id, u.namespace_id, @hits, @misses FROM upstreams u WHERE u.repository_id = @repository_id
ON CONFLICT (repository_id, namespace_id) DO UPDATE SET hits = s.hits + excluded.hits, misses = s.misses + excluded.misses;

-- name: SaveHealth :exec
INSERT INTO upstream_statuses AS s (repository_id, namespace_id, checked_at, generation, url, problem, doubt, latency_ms)
SELECT u.repository_id, u.namespace_id, now(), @generation, @url::text, @problem, sqlc.narg(doubt), @latency_ms FROM upstreams u WHERE u.repository_id = @repository_id
ON CONFLICT (repository_id, namespace_id) DO UPDATE
SET checked_at = excluded.checked_at, generation = excluded.generation, url = excluded.url, problem = excluded.problem, doubt = excluded.doubt,
    latency_ms = excluded.latency_ms
WHERE s.generation <= excluded.generation;

-- name: DueUpstreams :many
SELECT n.slug, r.name FROM upstreams u
JOIN repositories r ON r.id = u.repository_id AND r.deleted_at IS NULL
JOIN namespaces n ON n.id = r.namespace_id AND n.state <> 'BLOCKED'
LEFT JOIN upstream_statuses s ON s.repository_id = u.repository_id
WHERE s.checked_at IS NULL OR s.checked_at < now() - @every::interval OR s.generation < u.generation
ORDER BY s.checked_at NULLS FIRST LIMIT @most;

-- name: LastCached :many
SELECT p.name AS package, held.version, held.file FROM (
    SELECT id, name FROM packages WHERE packages.repository_id = @repository_id AND deleted_at IS NULL AND live_versions >= 1
    ORDER BY pushed_at DESC, id DESC LIMIT @most
) p, LATERAL (
    SELECT v.name AS version, f.name AS file FROM versions v JOIN files f ON f.version_id = v.id AND f.deleted_at IS NULL
    WHERE v.package_id = p.id AND v.deleted_at IS NULL AND v.withdrawn_at IS NULL
    ORDER BY v.id DESC, f.id LIMIT 1
) held;
