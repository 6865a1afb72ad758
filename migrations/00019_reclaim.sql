-- +goose Up
SELECT lock_for_migration('namespaces, repositories, packages, versions, files, operations, operation_entries');

-- The namespace 0 is the whole server. Any other still takes its operations with it.
ALTER TABLE operations
    DROP CONSTRAINT operations_namespace_id_fkey,
    ADD COLUMN owner_id bigint GENERATED ALWAYS AS (nullif(namespace_id, 0)) STORED REFERENCES namespaces ON DELETE CASCADE;

-- What a plan to reclaim space promises for the entry. Other operations measure theirs on request.
ALTER TABLE operation_entries ADD COLUMN promised_bytes bigint;

-- What a plan has yet to look at in its current step, least recently used first.
CREATE TABLE reclaim_candidates (
    operation_id bigint NOT NULL,
    position     bigint NOT NULL,
    target_kind  text NOT NULL,
    target_id    bigint NOT NULL,
    PRIMARY KEY (operation_id, position)
);
-- The blobs that a plan frees by taking their holders, and the source that takes the last of those.
CREATE TABLE reclaim_blobs (
    operation_id bigint NOT NULL,
    blob_id      bigint NOT NULL,
    source       integer NOT NULL,
    PRIMARY KEY (operation_id, blob_id)
);
-- A foreign key would cost a query for each of a million rows.
-- +goose StatementBegin
CREATE FUNCTION forget_reclaim_plan() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM reclaim_candidates WHERE operation_id = OLD.id;
    DELETE FROM reclaim_blobs WHERE operation_id = OLD.id;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER forget_reclaim_plan AFTER DELETE ON operations FOR EACH ROW
    WHEN (OLD.kind = 'RECLAIM') EXECUTE FUNCTION forget_reclaim_plan();

-- When it last left the trash, which a plan counts as a use. For a version that goes for its files too.
ALTER TABLE repositories ADD COLUMN restored_at timestamptz;
ALTER TABLE packages ADD COLUMN restored_at timestamptz;
ALTER TABLE versions ADD COLUMN restored_at timestamptz;

CREATE INDEX files_of_build ON files (version_id, build) WHERE build <> '';

-- A build is old once each of its files has been replaced often enough. So one that is still arriving, or
-- that another job deploys with other classifiers, takes the place of none.
-- +goose StatementBegin
CREATE FUNCTION old_builds(snapshot bigint, keep bigint, pushed_before timestamptz) RETURNS SETOF text LANGUAGE sql STABLE AS $$
    SELECT ranked.build FROM (
        SELECT f.build, f.pushed_at, dense_rank() OVER (PARTITION BY f.variant ORDER BY f.build DESC) AS rank
        FROM files f WHERE f.version_id = snapshot AND f.deleted_at IS NULL AND f.build <> ''
    ) ranked GROUP BY ranked.build HAVING min(ranked.rank) > keep AND max(ranked.pushed_at) <= pushed_before
$$;
-- +goose StatementEnd
