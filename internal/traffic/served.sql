-- name: AddServed :exec
-- Rows are taken in one order, so that two nodes cannot deadlock.
WITH unseen AS (
    INSERT INTO served_batches AS known (writer, batch, day) VALUES (@writer, @batch, current_date)
    ON CONFLICT (writer) DO UPDATE SET batch = excluded.batch, day = excluded.day WHERE known.batch < excluded.batch
    RETURNING 1
), sent AS (
    SELECT date '1970-01-01' + unnest(@days::integer[]) AS day, unnest(@namespace_ids::bigint[]) AS namespace_id,
           unnest(@repository_ids::bigint[]) AS repository_id, unnest(@packages::text[]) AS package,
           unnest(@served_bytes::bigint[]) AS served_bytes, unnest(@downloads_counts::bigint[]) AS downloads_count
    FROM unseen
), by_package AS (
    INSERT INTO served_by_package AS known (day, namespace_id, repository_id, package, served_bytes, downloads_count)
    SELECT day, namespace_id, repository_id, package, served_bytes, downloads_count FROM sent ORDER BY repository_id, day, package
    ON CONFLICT (repository_id, day, package) DO UPDATE
    SET served_bytes = known.served_bytes + excluded.served_bytes, downloads_count = known.downloads_count + excluded.downloads_count
)
INSERT INTO served_by_repository AS known (day, namespace_id, repository_id, served_bytes, downloads_count)
SELECT day, namespace_id, repository_id, sum(served_bytes), sum(downloads_count) FROM sent
GROUP BY day, namespace_id, repository_id ORDER BY day, repository_id
ON CONFLICT (day, repository_id) DO UPDATE
SET served_bytes = known.served_bytes + excluded.served_bytes, downloads_count = known.downloads_count + excluded.downloads_count;

-- name: ForgetServed :one
-- A repository's day goes with the last of its packages' rows.
WITH due AS (
    SELECT r.day, r.repository_id FROM served_by_repository r
    WHERE r.day < ((now() - @retention::interval) AT TIME ZONE 'UTC')::date LIMIT @most
), packages AS (
    DELETE FROM served_by_package WHERE ctid = ANY (ARRAY(
        SELECT p.ctid FROM due, LATERAL (SELECT ctid FROM served_by_package WHERE repository_id = due.repository_id AND day = due.day OFFSET 0) p
        LIMIT @most))
    RETURNING 1
), repositories AS (
    DELETE FROM served_by_repository r USING due
    WHERE r.day = due.day AND r.repository_id = due.repository_id AND (SELECT count(*) FROM packages) < @most
    RETURNING 1
), batches AS (
    DELETE FROM served_batches WHERE day < current_date - 30
)
SELECT greatest((SELECT count(*) FROM packages), (SELECT count(*) FROM repositories))::bigint;
