-- +goose Up
SELECT lock_for_migration('namespaces, repositories, users, groups, webhooks, operations, tombstones, upstream_statuses');

-- A revision rises with each change to the settings, so that an edit of older ones can be refused.
ALTER TABLE namespaces ADD COLUMN revision bigint NOT NULL DEFAULT 1;
ALTER TABLE repositories ADD COLUMN revision bigint NOT NULL DEFAULT 1;
ALTER TABLE users ADD COLUMN revision bigint NOT NULL DEFAULT 1;
ALTER TABLE groups ADD COLUMN revision bigint NOT NULL DEFAULT 1;

ALTER TABLE webhooks
    ADD COLUMN revision        bigint NOT NULL DEFAULT 1,
    ADD COLUMN disabled_reason text,
    -- The secrets before sealed_previous that still signed at the last rotation, and when each stops.
    ADD COLUMN sealed_earlier  bytea[] NOT NULL DEFAULT '{}',
    ADD COLUMN earlier_end_at  timestamptz[] NOT NULL DEFAULT '{}';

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

-- The URL that the health is of. That of another URL is not shown.
ALTER TABLE upstream_statuses ADD COLUMN url text;
UPDATE upstream_statuses s SET url = u.url FROM upstreams u WHERE u.repository_id = s.repository_id AND u.generation = s.generation;
