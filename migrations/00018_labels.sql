-- +goose Up
SELECT lock_for_migration('namespaces, repositories');

-- An object of strings. A repository's label overrides its namespace's.
ALTER TABLE namespaces ADD COLUMN labels jsonb NOT NULL DEFAULT '{}';
ALTER TABLE repositories ADD COLUMN labels jsonb NOT NULL DEFAULT '{}';

-- All that can be on a bill. A repository_id of 0 stands for the namespace.
CREATE VIEW accounts AS
SELECT n.id AS namespace_id, 0::bigint AS repository_id, n.slug AS name, n.labels, false AS deleted FROM namespaces n
UNION ALL
SELECT r.namespace_id, r.id, r.name, r.labels, r.deleted_at IS NOT NULL FROM repositories r
UNION ALL
SELECT f.namespace_id, f.repository_id, f.name, f.labels, true FROM former_accounts f;
