-- +goose Up
SELECT lock_for_migration('files, operations');

-- metadata belongs to the format. With validator, a cache asks its upstream whether the file has changed.
-- Each is at most about a kibibyte, like the rest of the row, and so counts towards no quota.
ALTER TABLE files ADD COLUMN metadata bytea, ADD COLUMN validator bytea;

-- The code says which kinds there are, as it does for formats, so that a new one needs no migration.
ALTER TABLE operations DROP CONSTRAINT operations_kind_check;

-- Set on a scheduled run that has become a dry run: the description that it had before.
ALTER TABLE operations ADD COLUMN held_back_from text;
UPDATE operations SET held_back_from = split_part(description, ', held back:', 1)
WHERE kind = 'CLEANUP' AND dry_run AND created_by = '(system)';

-- Whether a cached version, or one of its tags, can no longer be fetched again.
CREATE FUNCTION withdrawn(v versions) RETURNS boolean LANGUAGE sql STABLE
RETURN v.withdrawn_at IS NOT NULL OR EXISTS (SELECT FROM tags t WHERE t.version_id = v.id AND t.deleted_at IS NULL AND t.withdrawn_at IS NOT NULL);
