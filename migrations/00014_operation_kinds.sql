-- +goose Up
SELECT lock_for_migration('operations');

-- The code says which kinds there are, as it does for formats, so that a new one needs no migration.
ALTER TABLE operations DROP CONSTRAINT operations_kind_check;
