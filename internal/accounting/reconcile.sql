-- name: Recount :many
-- One statement, so that every counter and the rows that it counts are read in one snapshot.
WITH reached AS MATERIALIZED (
    SELECT f.repository_id, f.package_id, f.version_id, f.deleted_at IS NULL AS live, b.id AS blob_id, b.size_bytes,
           count(*) FILTER (WHERE f.held_until IS NULL) AS copies
    FROM files f JOIN blobs b ON b.id = f.blob_id AND b.namespace_id = f.namespace_id
    WHERE f.namespace_id = @namespace_id AND f.package_id IN (
        SELECT p.id FROM repositories r JOIN packages p ON p.repository_id = r.id WHERE r.namespace_id = @namespace_id)
    GROUP BY 1, 2, 3, 4, 5, 6
), counted_packages AS MATERIALIZED (
    SELECT p.id, p.repository_id, p.name, p.deleted_at, p.live_versions, p.size_bytes,
           count(v.id) AS all_rows, count(v.id) FILTER (WHERE v.deleted_at IS NULL) AS live_rows
    FROM repositories r JOIN packages p ON p.repository_id = r.id LEFT JOIN versions v ON v.package_id = p.id
    WHERE r.namespace_id = @namespace_id
    GROUP BY p.id, p.repository_id, p.namespace_id
), unfolded AS (
    SELECT l.repository_id, sum(l.artifacts_count) AS artifacts_count, sum(l.size_bytes) AS size_bytes,
           sum(l.components_count) AS components_count, sum(l.deduplicated_size_bytes) AS deduplicated_size_bytes
    FROM ledger l WHERE l.namespace_id = @namespace_id GROUP BY l.repository_id
), figures AS (
    SELECT 'namespace.componentsCount' AS counter, t.namespace_id AS id, 0::bigint AS repository_id, '' AS package, '' AS name,
           t.components_count + coalesce((SELECT sum(u.components_count) FROM unfolded u), 0) AS recorded,
           (SELECT sum(p.all_rows) FROM counted_packages p) AS actual
    FROM namespace_totals t WHERE t.namespace_id = @namespace_id
    UNION ALL
    SELECT 'namespace.deduplicatedSizeBytes', t.namespace_id, 0, '', '',
           t.deduplicated_size_bytes + coalesce((SELECT sum(u.deduplicated_size_bytes) FROM unfolded u), 0),
           (SELECT sum(b.size_bytes) FROM blobs b WHERE b.namespace_id = @namespace_id)
    FROM namespace_totals t WHERE t.namespace_id = @namespace_id
    UNION ALL
    SELECT 'repository.artifactsCount', r.id, r.id, '', r.name, t.artifacts_count + coalesce(u.artifacts_count, 0), c.actual
    FROM repositories r JOIN repository_totals t ON t.repository_id = r.id
    LEFT JOIN unfolded u ON u.repository_id = r.id
    LEFT JOIN (SELECT p.repository_id, sum(p.live_rows) AS actual FROM counted_packages p
               WHERE p.deleted_at IS NULL GROUP BY p.repository_id) c ON c.repository_id = r.id
    WHERE r.namespace_id = @namespace_id
    UNION ALL
    SELECT 'repository.sizeBytes', r.id, r.id, '', r.name, t.size_bytes + coalesce(u.size_bytes, 0), c.actual
    FROM repositories r JOIN repository_totals t ON t.repository_id = r.id
    LEFT JOIN unfolded u ON u.repository_id = r.id
    LEFT JOIN (SELECT once.repository_id, sum(once.size_bytes) AS actual
               FROM (SELECT DISTINCT repository_id, blob_id, size_bytes FROM reached) once
               GROUP BY once.repository_id) c ON c.repository_id = r.id
    WHERE r.namespace_id = @namespace_id
    UNION ALL
    -- Against the packages' own counters, since repairing one of those moves this too.
    SELECT 'repository.packagesCount', r.id, r.id, '', r.name, t.packages_count, c.actual
    FROM repositories r JOIN repository_tallies t ON t.repository_id = r.id
    LEFT JOIN (SELECT p.repository_id, count(*) AS actual FROM counted_packages p
               WHERE p.deleted_at IS NULL AND p.live_versions > 0 GROUP BY p.repository_id) c ON c.repository_id = r.id
    WHERE r.namespace_id = @namespace_id
    UNION ALL
    SELECT 'repository.fileBytes', r.id, r.id, '', r.name, t.file_bytes, c.actual
    FROM repositories r JOIN repository_tallies t ON t.repository_id = r.id
    LEFT JOIN (SELECT repository_id, sum(size_bytes * copies) AS actual FROM reached GROUP BY repository_id) c ON c.repository_id = r.id
    WHERE r.namespace_id = @namespace_id
    UNION ALL
    SELECT 'repository.metadataBytes', r.id, r.id, '', r.name, t.metadata_bytes,
           (SELECT sum(m.size_bytes) FROM metadata_sizes m WHERE m.repository_id = r.id)
    FROM repositories r JOIN repository_tallies t ON t.repository_id = r.id
    WHERE r.namespace_id = @namespace_id
    UNION ALL
    SELECT 'package.versionsCount', p.id, p.repository_id, p.name, '', p.live_versions, p.live_rows
    FROM counted_packages p
    UNION ALL
    SELECT 'package.sizeBytes', p.id, p.repository_id, p.name, '', p.size_bytes, c.actual
    FROM counted_packages p
    LEFT JOIN (SELECT once.package_id, sum(once.size_bytes) AS actual
               FROM (SELECT DISTINCT package_id, blob_id, size_bytes FROM reached) once
               GROUP BY once.package_id) c ON c.package_id = p.id
    UNION ALL
    SELECT 'version.sizeBytes', v.id, v.repository_id, p.name, v.name, v.size_bytes, c.actual
    FROM counted_packages p JOIN versions v ON v.package_id = p.id AND v.deleted_at IS NULL
    LEFT JOIN (SELECT version_id, sum(size_bytes) AS actual FROM reached WHERE live GROUP BY version_id) c ON c.version_id = v.id
    UNION ALL
    -- Not in a package or a repository in the trash, whose purge takes an index apart.
    SELECT 'version.listedBytes', v.id, v.repository_id, p.name, v.name, v.listed_bytes,
           CASE WHEN EXISTS (SELECT FROM edges e WHERE e.parent_id = v.id OFFSET 0) THEN size_of_listed(v.id) END
    FROM counted_packages p JOIN versions v ON v.package_id = p.id AND v.deleted_at IS NULL AND v.media_type <> ''
    WHERE p.deleted_at IS NULL AND (SELECT r.deleted_at FROM repositories r WHERE r.id = p.repository_id) IS NULL
    UNION ALL
    SELECT 'blob.unreferenced', b.id, 0, '', 'sha256:' || encode(b.sha256, 'hex'),
           (b.unreferenced_at IS NOT NULL)::integer, (c.blob_id IS NULL)::integer
    FROM blobs b LEFT JOIN (SELECT DISTINCT blob_id FROM reached) c ON c.blob_id = b.id
    WHERE b.namespace_id = @namespace_id
)
SELECT counter::text, id::bigint, repository_id::bigint, package::text, name::text, recorded::bigint, coalesce(actual, 0)::bigint AS actual
FROM figures WHERE recorded <> coalesce(actual, 0)
LIMIT @most;

-- name: StampAttempt :exec
UPDATE namespace_totals SET last_attempted_at = clock_timestamp() WHERE namespace_id = @namespace_id;

-- name: StampReconciled :exec
UPDATE namespace_totals SET last_reconciled_at = clock_timestamp() WHERE namespace_id = @namespace_id;

-- name: DueNamespaces :many
-- A failed attempt sends a namespace to the back, so that any number of failing ones starve no other.
SELECT namespace_id FROM namespace_totals
WHERE last_reconciled_at IS NULL OR last_reconciled_at < now() - @age::interval
ORDER BY greatest(last_reconciled_at, last_attempted_at) NULLS FIRST, namespace_id
LIMIT @most;

-- name: CountDueNamespaces :one
SELECT count(*) FROM namespace_totals WHERE last_reconciled_at IS NULL OR last_reconciled_at < now() - @age::interval;
