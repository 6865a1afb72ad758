-- name: StampDownloads :many
-- Rows that a writer has locked are skipped, since waiting for several could deadlock with it.
-- Returns the versions to try again.
WITH seen AS (
    SELECT v.id, v.package_id, noted.at
    FROM (SELECT unnest(@ids::bigint[]) AS id, unnest(@times::timestamptz[]) AS at) noted JOIN versions v ON v.id = noted.id
), stamped_versions AS (
    UPDATE versions v SET last_downloaded_at = greatest(v.last_downloaded_at, seen.at) FROM seen
    WHERE v.id = seen.id AND v.id IN (SELECT l.id FROM versions l WHERE l.id = ANY (@ids::bigint[]) FOR NO KEY UPDATE SKIP LOCKED)
    RETURNING v.id
), stamped_packages AS (
    UPDATE packages p SET last_downloaded_at = greatest(p.last_downloaded_at, latest.at)
    FROM (SELECT package_id, max(at) AS at FROM seen GROUP BY package_id) latest
    WHERE p.id = latest.package_id
      AND p.id IN (SELECT l.id FROM packages l WHERE l.id IN (SELECT package_id FROM seen) FOR NO KEY UPDATE SKIP LOCKED)
    RETURNING p.id
)
SELECT seen.id FROM seen
WHERE seen.id NOT IN (SELECT id FROM stamped_versions) OR seen.package_id NOT IN (SELECT id FROM stamped_packages);
