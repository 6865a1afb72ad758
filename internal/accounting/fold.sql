-- name: FoldLedger :one
-- One statement, so that no reader sees an entry in both places or in neither.
WITH taken AS (
    DELETE FROM ledger WHERE id = ANY (ARRAY(SELECT l.id FROM ledger l ORDER BY l.id LIMIT @most)) RETURNING *
), into_namespaces AS (
    UPDATE namespace_totals t
    SET components_count = t.components_count + moved.components_count,
        deduplicated_size_bytes = t.deduplicated_size_bytes + moved.deduplicated_size_bytes
    FROM (SELECT namespace_id, sum(components_count) AS components_count, sum(deduplicated_size_bytes) AS deduplicated_size_bytes
          FROM taken GROUP BY namespace_id) moved
    WHERE t.namespace_id = moved.namespace_id
), into_repositories AS (
    UPDATE repository_totals t
    SET artifacts_count = t.artifacts_count + moved.artifacts_count, size_bytes = t.size_bytes + moved.size_bytes
    FROM (SELECT repository_id, sum(artifacts_count) AS artifacts_count, sum(size_bytes) AS size_bytes
          FROM taken GROUP BY repository_id) moved
    WHERE t.repository_id = moved.repository_id
)
SELECT count(*) FROM taken;

-- name: CountLedger :one
SELECT count(*) FROM ledger;
