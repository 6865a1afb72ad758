-- +goose Up
SELECT lock_for_migration('namespaces, repositories, users, groups, webhooks');

-- A revision rises with each change to the settings, so that an edit of older ones can be refused.
ALTER TABLE namespaces ADD COLUMN revision bigint NOT NULL DEFAULT 1;
ALTER TABLE repositories ADD COLUMN revision bigint NOT NULL DEFAULT 1;
ALTER TABLE users ADD COLUMN revision bigint NOT NULL DEFAULT 1;
ALTER TABLE groups ADD COLUMN revision bigint NOT NULL DEFAULT 1;

ALTER TABLE webhooks
    ADD COLUMN revision        bigint NOT NULL DEFAULT 1,
    ADD COLUMN disabled_reason text,
    -- The secrets before sealed_previous that still signed at the last rotation, and when each stops.
    ADD COLUMN sealed_earlier  bytea[] NOT NULL DEFAULT '{}',
    ADD COLUMN earlier_end_at  timestamptz[] NOT NULL DEFAULT '{}';
