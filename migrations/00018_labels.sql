-- +goose Up
SELECT lock_for_migration('namespaces, repositories');

-- An object of strings. A repository's label overrides its namespace's.
ALTER TABLE namespaces ADD COLUMN labels jsonb NOT NULL DEFAULT '{}';
ALTER TABLE repositories ADD COLUMN labels jsonb NOT NULL DEFAULT '{}';
