-- +goose Up
CREATE TABLE operations (
    id                bigint GENERATED ALWAYS AS IDENTITY,
    namespace_id      bigint NOT NULL REFERENCES namespaces ON DELETE CASCADE,
    -- Whose roles decide who may see it. No foreign key: purging a repository is an operation.
    repository_id     bigint,
    kind              text NOT NULL CHECK (kind IN ('DELETE', 'CLEANUP', 'RESTORE', 'PURGE', 'COLLECT', 'RECONCILE')),
    state             text NOT NULL DEFAULT 'QUEUED' CHECK (state IN ('QUEUED', 'RUNNING', 'SUCCEEDED', 'FAILED', 'CANCELLED')),
    dry_run           boolean NOT NULL,
    description       text NOT NULL,
    -- What was asked for, and how far the work has come. Both belong to the kind's runner.
    request           jsonb NOT NULL,
    progress          jsonb NOT NULL DEFAULT '{}',
    -- Raised by each chunk of work, so that of two workers on one operation only one commits.
    step              bigint NOT NULL DEFAULT 0,
    created_by        text NOT NULL,
    created_from      text NOT NULL,
    total_count       bigint,
    applied_count     bigint NOT NULL DEFAULT 0,
    skipped_count     bigint NOT NULL DEFAULT 0,
    failed_count      bigint NOT NULL DEFAULT 0,
    reclaimable_bytes bigint,
    error             text,
    created_at        timestamptz NOT NULL DEFAULT clock_timestamp(),
    finished_at       timestamptz,
    PRIMARY KEY (id, namespace_id)
);
CREATE INDEX operations_by_namespace ON operations (namespace_id, id);
CREATE INDEX operations_cleanups ON operations (repository_id, id) WHERE kind = 'CLEANUP';
CREATE INDEX operations_by_finish ON operations (finished_at);
CREATE INDEX operations_by_preview ON operations (((request->>'preview')::bigint), id);

-- An entry is pending until it has an outcome, which commits with the change that it reports.
CREATE TABLE operation_entries (
    id            bigint GENERATED ALWAYS AS IDENTITY,
    operation_id  bigint NOT NULL,
    namespace_id  bigint NOT NULL,
    repository_id bigint NOT NULL DEFAULT 0,
    package       text COLLATE "C" NOT NULL DEFAULT '',
    name          text COLLATE "C" NOT NULL,
    -- The row that it is about, if any. No foreign key: the entry outlives it.
    target_kind   text NOT NULL DEFAULT '',
    target_id     bigint NOT NULL DEFAULT 0,
    -- Entries run in the order of this, so that an index goes before what it lists.
    stage         integer NOT NULL DEFAULT 0,
    reason        text NOT NULL DEFAULT '',
    -- A version that a cascade or a policy chose stays after all if what needs it does, or if it has a tag by then.
    dependent     boolean NOT NULL DEFAULT false,
    untagged      boolean NOT NULL DEFAULT false,
    -- A deleted version that an index in other trash still lists, so that it frees nothing yet.
    retained      boolean NOT NULL DEFAULT false,
    outcome       text CHECK (outcome IN ('APPLIED', 'BLOCKED', 'NOT_FOUND', 'CONFLICT', 'FAILED')),
    blocked_by    text[] NOT NULL DEFAULT '{}',
    message       text NOT NULL DEFAULT '',
    PRIMARY KEY (operation_id, namespace_id, id),
    FOREIGN KEY (operation_id, namespace_id) REFERENCES operations ON DELETE CASCADE
);
CREATE UNIQUE INDEX operation_entries_by_target ON operation_entries (operation_id, target_id, target_kind)
    WHERE target_id <> 0;
CREATE INDEX operation_entries_pending ON operation_entries (operation_id, stage, repository_id, package, id)
    WHERE outcome IS NULL;

-- A tombstone points at its item and at the item's ancestors, and goes when any of them is purged.
-- A live index keeps its children, so an index's tombstone always has a lower id than theirs.
CREATE TABLE tombstones (
    id               bigint GENERATED ALWAYS AS IDENTITY,
    namespace_id     bigint NOT NULL,
    kind             text NOT NULL CHECK (kind IN ('REPOSITORY', 'PACKAGE', 'VERSION', 'FILE', 'TAG')),
    repository_id    bigint NOT NULL,
    package_id       bigint,
    version_id       bigint,
    file_id          bigint,
    tag_id           bigint,
    package_name     text COLLATE "C" NOT NULL,
    version_name     text NOT NULL,
    name             text NOT NULL,
    operation_id     bigint,
    deleted_by       text NOT NULL,
    deleted_at       timestamptz NOT NULL,
    purge_at         timestamptz NOT NULL,
    -- Set with the first chunk of a purge that takes several. From then on a restore is refused.
    purge_started_at timestamptz,
    -- Set when a purge fails, so that the sweep passes over it for a while.
    retry_at         timestamptz,
    PRIMARY KEY (id, namespace_id),
    FOREIGN KEY (repository_id, namespace_id) REFERENCES repositories ON DELETE CASCADE,
    FOREIGN KEY (package_id, repository_id, namespace_id) REFERENCES packages ON DELETE CASCADE,
    FOREIGN KEY (version_id, namespace_id) REFERENCES versions ON DELETE CASCADE,
    FOREIGN KEY (file_id, namespace_id) REFERENCES files ON DELETE CASCADE,
    FOREIGN KEY (tag_id, namespace_id) REFERENCES tags ON DELETE CASCADE,
    FOREIGN KEY (operation_id, namespace_id) REFERENCES operations ON DELETE RESTRICT
);
CREATE INDEX tombstones_due ON tombstones (purge_at);
CREATE INDEX tombstones_due_in_namespace ON tombstones (namespace_id, purge_at, id);
CREATE INDEX tombstones_by_namespace ON tombstones (namespace_id, id);
CREATE INDEX tombstones_by_repository ON tombstones (repository_id, id);
CREATE INDEX tombstones_by_package ON tombstones (package_id) WHERE package_id IS NOT NULL;
CREATE INDEX tombstones_by_version ON tombstones (version_id) WHERE version_id IS NOT NULL;
CREATE INDEX tombstones_by_file ON tombstones (file_id) WHERE file_id IS NOT NULL;
CREATE INDEX tombstones_by_tag ON tombstones (tag_id) WHERE tag_id IS NOT NULL;
CREATE INDEX tombstones_by_operation ON tombstones (operation_id, id) WHERE operation_id IS NOT NULL;

-- What needs what: an index its children, and a version whatever refers to it, by subject or by tag.
-- needs is for finding by keeper_id, and needed has the same rows for finding by kept_id. As one join
-- for both, a planner whose statistics predate the referrers reads all of those for each probe.
CREATE VIEW needs (keeper_id, kept_id, listed) AS
SELECT parent_id, child_id, true FROM edges
UNION ALL
SELECT subject.id, referrer.id, false FROM versions subject, LATERAL (
    SELECT r.id FROM versions r WHERE r.package_id = subject.package_id AND r.subject_digest = subject.name AND r.subject_digest <> ''
    UNION ALL
    SELECT t.version_id FROM tags t
    WHERE t.package_id = subject.package_id AND t.subject_digest = subject.name AND t.subject_digest <> ''
      AND t.deleted_at IS NULL AND t.version_id <> subject.id
    OFFSET 0
) referrer;

CREATE VIEW needed (keeper_id, kept_id, listed) AS
SELECT parent_id, child_id, true FROM edges
UNION ALL
SELECT subject.id, r.id, false FROM versions r, LATERAL (
    SELECT s.id FROM versions s WHERE r.subject_digest <> '' AND s.package_id = r.package_id AND s.name = r.subject_digest OFFSET 0
) subject
UNION ALL
SELECT subject.id, t.version_id, false FROM tags t, LATERAL (
    SELECT s.id FROM versions s
    WHERE t.subject_digest <> '' AND t.deleted_at IS NULL AND s.package_id = t.package_id AND s.name = t.subject_digest AND s.id <> t.version_id
    OFFSET 0
) subject;

-- The files that would still hold a blob once all that an operation has applied is purged.
-- +goose StatementBegin
CREATE FUNCTION operation_spares(operation bigint, blob bigint) RETURNS SETOF bigint LANGUAGE sql STABLE AS $$
    SELECT f.id FROM files f WHERE f.blob_id = blob AND NOT EXISTS (
        SELECT FROM (VALUES ('VERSION', f.version_id), ('PACKAGE', f.package_id), ('FILE', f.id)) AS holder (kind, id), LATERAL (
            SELECT FROM operation_entries e
            WHERE e.operation_id = operation AND e.target_id = holder.id AND e.target_id <> 0 AND e.target_kind = holder.kind
              AND e.outcome = 'APPLIED' AND NOT e.retained OFFSET 0
        ) doomed OFFSET 0
    )
$$;
-- +goose StatementEnd
