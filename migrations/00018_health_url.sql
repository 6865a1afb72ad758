-- +goose Up
SELECT lock_for_migration('upstream_statuses');

-- The URL that the health is of. That of another URL is not shown.
ALTER TABLE upstream_statuses ADD COLUMN url text;
UPDATE upstream_statuses s SET url = u.url FROM upstreams u WHERE u.repository_id = s.repository_id AND u.generation = s.generation;
