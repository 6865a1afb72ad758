-- +goose Up
SELECT lock_for_migration('namespaces, operations, operation_entries');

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
-- A foreign key would cost a query for each of a million rows.
-- +goose StatementBegin
CREATE FUNCTION forget_reclaim_candidates() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM reclaim_candidates WHERE operation_id = OLD.id;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER forget_reclaim_candidates AFTER DELETE ON operations FOR EACH ROW
    WHEN (OLD.kind = 'RECLAIM') EXECUTE FUNCTION forget_reclaim_candidates();
