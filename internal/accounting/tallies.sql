-- name: AppendTally :exec
INSERT INTO tallies (repository_id, packages_count, file_bytes, metadata_bytes) VALUES (@repository_id, @packages_count, @file_bytes, @metadata_bytes);

-- name: FoldTallies :one
WITH taken AS (
    DELETE FROM tallies WHERE ctid = ANY (ARRAY(SELECT l.ctid FROM tallies l LIMIT @most)) RETURNING *
), into_repositories AS (
    UPDATE repository_totals t
    SET packages_count = t.packages_count + moved.packages_count, file_bytes = t.file_bytes + moved.file_bytes,
        metadata_bytes = t.metadata_bytes + moved.metadata_bytes
    FROM (SELECT repository_id, sum(packages_count) AS packages_count, sum(file_bytes) AS file_bytes, sum(metadata_bytes) AS metadata_bytes
          FROM taken GROUP BY repository_id) moved
    WHERE t.repository_id = moved.repository_id
)
SELECT count(*) FROM taken;

-- name: MetadataBytes :one
SELECT coalesce(sum((SELECT t.metadata_bytes FROM repository_tallies t WHERE t.repository_id = r.id)), 0)::bigint
FROM repositories r WHERE r.namespace_id = @namespace_id;
