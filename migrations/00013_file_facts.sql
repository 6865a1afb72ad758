-- +goose Up
SELECT lock_for_migration('files');

-- metadata belongs to the format. With validator, a cache asks its upstream whether the file has changed.
ALTER TABLE files ADD COLUMN metadata bytea, ADD COLUMN validator bytea;
