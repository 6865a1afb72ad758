-- +goose Up
SELECT lock_for_migration('operations, tombstones');

CREATE INDEX operations_by_delete ON operations (((request->>'delete')::bigint), id);

-- The other indexes on these columns also hold all the trash that is inside.
CREATE INDEX tombstones_of_packages ON tombstones (package_id) WHERE kind = 'PACKAGE';
CREATE INDEX tombstones_of_repositories ON tombstones (repository_id) WHERE kind = 'REPOSITORY';

-- The tombstones that a purge has applied, and with which a file goes.
-- +goose StatementBegin
CREATE FUNCTION purged_with(operation bigint, file files) RETURNS SETOF bigint LANGUAGE sql STABLE AS $$
    SELECT holder.id FROM (
        SELECT t.id FROM tombstones t WHERE t.file_id = file.id
        UNION ALL
        SELECT t.id FROM tombstones t WHERE t.version_id = file.version_id AND t.kind = 'VERSION'
        UNION ALL
        SELECT t.id FROM tombstones t WHERE t.package_id = file.package_id AND t.kind = 'PACKAGE'
        UNION ALL
        SELECT t.id FROM tombstones t WHERE t.repository_id = file.repository_id AND t.kind = 'REPOSITORY'
    ) holder, LATERAL (
        SELECT FROM operation_entries e
        WHERE e.operation_id = operation AND e.target_id = holder.id AND e.target_id <> 0 AND e.target_kind = 'TOMBSTONE'
          AND e.outcome = 'APPLIED' OFFSET 0
    ) applied OFFSET 0
$$;
-- +goose StatementEnd
