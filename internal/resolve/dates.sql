-- name: ReleaseDates :many
SELECT version, released_at FROM release_dates WHERE repository_id = @repository_id AND package = @package;

-- name: SaveReleaseDates :exec
INSERT INTO release_dates (repository_id, namespace_id, package, version, released_at)
SELECT @repository_id, @namespace_id, @package, learnt.version, learnt.at
FROM (SELECT unnest(@versions::text[]) AS version, unnest(@times::timestamptz[]) AS at) learnt
ORDER BY learnt.version
ON CONFLICT DO NOTHING;

-- name: ForgetReleaseDates :execrows
DELETE FROM release_dates WHERE ctid = ANY (ARRAY(
    SELECT d.ctid FROM release_dates d
    WHERE d.learnt_at < now() - @retention::interval
      AND NOT EXISTS (SELECT FROM packages p WHERE p.repository_id = d.repository_id AND p.name = d.package)
    LIMIT @most
));
