-- +goose Up
SELECT lock_for_migration('repositories, upstreams, upstream_statuses, repository_members');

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

-- Why the last health check, though it found nothing wrong, could not confirm the settings.
ALTER TABLE upstream_statuses ADD COLUMN doubt text;

-- A user's answer to a client that logs in through a browser. A login has no row until then, so an anonymous
-- caller stores nothing. Rows last minutes, and what they name is checked when the token is made.
CREATE TABLE login_answers (
    login         text PRIMARY KEY,
    state         text NOT NULL CHECK (state IN ('APPROVED', 'DENIED', 'COLLECTED')),
    user_id       bigint NOT NULL,
    generation    bigint NOT NULL,
    token_id      bigint NOT NULL,
    role          text NOT NULL,
    namespace_id  bigint NOT NULL,
    repository_id bigint NOT NULL,
    expires_at    timestamptz NOT NULL
);
CREATE INDEX login_answers_due ON login_answers (expires_at);

-- Recent refusals, a bounded number of each kind. Users and tokens are named, and not referred to, since a row outlives them.
CREATE TABLE refusals (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    kind        text NOT NULL,
    occurred_at timestamptz NOT NULL,
    request_id  text NOT NULL,
    method      text NOT NULL,
    path        text NOT NULL,
    status      integer NOT NULL,
    code        text NOT NULL,
    user_name   text NOT NULL,
    token_name  text NOT NULL,
    token_id    bigint NOT NULL,
    address     text NOT NULL,
    -- What the client was told, and the true reason if that was kept from it.
    message     text NOT NULL,
    cause       text NOT NULL
);
CREATE INDEX refusals_by_kind ON refusals (kind, id);
CREATE INDEX refusals_by_request ON refusals (request_id);
