-- +goose Up
ALTER TABLE storage_owner
    -- Set once some storage has the ID, so that no second one is given it.
    ADD COLUMN claimed    boolean NOT NULL DEFAULT false,
    -- Oldest first. Storage is given the last one a period after minted_at.
    ADD COLUMN tokens     text[] NOT NULL DEFAULT ARRAY[gen_random_uuid()::text],
    ADD COLUMN minted_at  timestamptz NOT NULL DEFAULT now(),
    -- Why this database may be a copy. While it is set, no bytes are removed.
    ADD COLUMN doubt      text NOT NULL DEFAULT '',
    -- How many files that no row names were last found in each shard.
    ADD COLUMN strays     integer[] NOT NULL DEFAULT array_fill(0, ARRAY[256]);
UPDATE storage_owner SET claimed = EXISTS (SELECT FROM installation);
-- Storage does not name its database yet, and an upgrade is often rehearsed on a dump. Each
-- migration was recorded by a transaction of its own, unless one COPY has loaded them all.
UPDATE storage_owner SET doubt = 'the database was loaded from a dump before this upgrade'
WHERE claimed AND (SELECT count(DISTINCT xmin::text) = 1 FROM goose_db_version);

-- One for each backup that was begun. A database that lacks a snapshot's token did not make it.
CREATE TABLE backup_tokens (
    token      uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE clock (
    only_row    boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    seen_at     timestamptz NOT NULL,
    -- A jump that nobody has accepted yet. While it is set, scheduled removals wait.
    jumped_from timestamptz,
    jumped_to   timestamptz
);
INSERT INTO clock (seen_at) SELECT coalesce(max(created_at), now()) FROM river_job;

-- The names that a hosted repository has published. A claim outlasts a purge, so that no upstream answers in its place.
CREATE TABLE name_claims (
    repository_id bigint NOT NULL,
    namespace_id  bigint NOT NULL,
    name          text COLLATE "C" NOT NULL,
    PRIMARY KEY (repository_id, name),
    FOREIGN KEY (repository_id, namespace_id) REFERENCES repositories ON DELETE CASCADE
);

-- A time in the future was written by a wrong clock, and says nothing of when the policy last ran.
CREATE OR REPLACE VIEW policies_in_force AS
SELECT r.id AS repository_id, r.namespace_id, p.repository_id IS NULL AS inherited,
       p.rules, p.interval_seconds, p.max_share_percent, p.updated_by, p.updated_at, run.operation_id AS last_operation_id,
       CASE WHEN p.rules <> '[]' THEN coalesce(
           greatest(CASE WHEN p.updated_at <= clock_timestamp() THEN p.updated_at END, CASE WHEN run.started_at <= clock_timestamp() THEN run.started_at END),
           now() - p.interval_seconds * interval '1 second'
       ) + p.interval_seconds * interval '1 second' END AS next_run_at
FROM cleanup_policies p
JOIN repositories r ON r.namespace_id = p.namespace_id AND r.deleted_at IS NULL AND r.kind <> 'VIRTUAL'
 AND (r.id = p.repository_id OR p.repository_id IS NULL AND NOT EXISTS (
     SELECT FROM cleanup_policies own WHERE own.namespace_id = r.namespace_id AND own.repository_id = r.id))
LEFT JOIN cleanup_runs run ON run.repository_id = r.id;

-- What a person's last single sign-on gave, for asking the provider whether they are still there.
CREATE TABLE refresh_tokens (
    user_id    bigint PRIMARY KEY REFERENCES users ON DELETE CASCADE,
    sealed     bytea NOT NULL,
    checked_at timestamptz NOT NULL DEFAULT now()
);
