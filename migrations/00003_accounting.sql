-- A counter is its total here plus its rows in the ledger.

-- +goose Up
CREATE TABLE namespace_totals (
    namespace_id            bigint PRIMARY KEY REFERENCES namespaces ON DELETE CASCADE,
    components_count        bigint NOT NULL DEFAULT 0,
    deduplicated_size_bytes bigint NOT NULL DEFAULT 0,
    last_reconciled_at      timestamptz,
    -- When a periodic reconciliation last began, whether or not it ended well.
    last_attempted_at       timestamptz
);

CREATE TABLE repository_totals (
    repository_id   bigint NOT NULL,
    namespace_id    bigint NOT NULL,
    artifacts_count bigint NOT NULL DEFAULT 0,
    size_bytes      bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (repository_id, namespace_id),
    FOREIGN KEY (repository_id, namespace_id) REFERENCES repositories ON DELETE CASCADE
);

-- No foreign keys: they would have every writer lock the same two rows, and a row must outlive
-- its repository to deliver its namespace's part.
CREATE TABLE ledger (
    id                      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    namespace_id            bigint NOT NULL,
    repository_id           bigint,
    artifacts_count         bigint NOT NULL,
    size_bytes              bigint NOT NULL,
    components_count        bigint NOT NULL,
    deduplicated_size_bytes bigint NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000);
CREATE INDEX ledger_by_scope ON ledger (namespace_id, repository_id);

-- A namespace's figures as last measured on each day, in UTC.
CREATE TABLE storage_history (
    namespace_id            bigint NOT NULL REFERENCES namespaces ON DELETE CASCADE,
    day                     date NOT NULL,
    components_count        bigint NOT NULL,
    deduplicated_size_bytes bigint NOT NULL,
    trashed_bytes           bigint NOT NULL,
    unreferenced_bytes      bigint NOT NULL,
    measured_at             timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (namespace_id, day)
);
