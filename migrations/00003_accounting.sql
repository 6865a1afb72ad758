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
    packages_count  bigint NOT NULL DEFAULT 0,
    file_bytes      bigint NOT NULL DEFAULT 0,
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

-- The ledger of two more figures, to which triggers append: the listed packages, and the sum of the
-- files' sizes. Apart, so that reading the four counters or checking a quota never adds it up.
CREATE TABLE tallies (
    repository_id  bigint NOT NULL,
    packages_count bigint NOT NULL DEFAULT 0,
    file_bytes     bigint NOT NULL DEFAULT 0
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000);
CREATE INDEX tallies_by_repository ON tallies (repository_id);

CREATE VIEW repository_tallies AS
SELECT t.repository_id,
       (t.packages_count + (SELECT coalesce(sum(l.packages_count), 0) FROM tallies l WHERE l.repository_id = t.repository_id))::bigint AS packages_count,
       (t.file_bytes + (SELECT coalesce(sum(l.file_bytes), 0) FROM tallies l WHERE l.repository_id = t.repository_id))::bigint AS file_bytes
FROM repository_totals t;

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
