-- +goose Up
-- No repository means the namespace's default, for those that have no policy of their own.
CREATE TABLE cleanup_policies (
    namespace_id      bigint NOT NULL REFERENCES namespaces ON DELETE CASCADE,
    repository_id     bigint,
    rules             jsonb NOT NULL,
    -- Null for a policy that runs only on demand.
    interval_seconds  bigint CHECK (interval_seconds > 0),
    max_share_percent integer NOT NULL CHECK (max_share_percent BETWEEN 0 AND 100),
    updated_by        text NOT NULL,
    updated_at        timestamptz NOT NULL DEFAULT now(),
    UNIQUE NULLS NOT DISTINCT (namespace_id, repository_id),
    FOREIGN KEY (repository_id, namespace_id) REFERENCES repositories ON DELETE CASCADE
);

-- Each repository's last scheduled run.
CREATE TABLE cleanup_runs (
    repository_id bigint NOT NULL,
    namespace_id  bigint NOT NULL,
    operation_id  bigint NOT NULL,
    started_at    timestamptz NOT NULL,
    PRIMARY KEY (repository_id, namespace_id),
    FOREIGN KEY (repository_id, namespace_id) REFERENCES repositories ON DELETE CASCADE
);

-- The policy that each repository is under. A new one first runs an interval after it was saved.
CREATE VIEW policies_in_force AS
SELECT r.id AS repository_id, r.namespace_id, p.repository_id IS NULL AS inherited,
       p.rules, p.interval_seconds, p.max_share_percent, p.updated_by, p.updated_at, run.operation_id AS last_operation_id,
       CASE WHEN p.rules <> '[]' THEN greatest(p.updated_at, run.started_at) + p.interval_seconds * interval '1 second' END AS next_run_at
FROM cleanup_policies p
JOIN repositories r ON r.namespace_id = p.namespace_id AND r.deleted_at IS NULL AND r.kind <> 'VIRTUAL'
 AND (r.id = p.repository_id OR p.repository_id IS NULL AND NOT EXISTS (
     SELECT FROM cleanup_policies own WHERE own.namespace_id = r.namespace_id AND own.repository_id = r.id))
LEFT JOIN cleanup_runs run ON run.repository_id = r.id;
