-- +goose Up
SELECT lock_for_migration('repositories, upstreams, repository_members');

-- shared_with has the slugs, or *, of the namespaces whose virtual repositories may list this one.
ALTER TABLE repositories
    ADD COLUMN shared_with   text[] NOT NULL DEFAULT '{}',
    ADD COLUMN publish_names text[] NOT NULL DEFAULT '{}';

ALTER TABLE upstreams ADD COLUMN checksum_exempt text[] NOT NULL DEFAULT '{}';

-- Membership is the one reference that may cross namespaces.
ALTER TABLE repositories ADD UNIQUE (id);
ALTER TABLE repository_members
    ADD COLUMN receives_prereleases boolean NOT NULL DEFAULT false,
    DROP CONSTRAINT repository_members_member_id_namespace_id_fkey,
    ADD FOREIGN KEY (member_id) REFERENCES repositories (id) ON DELETE CASCADE;
