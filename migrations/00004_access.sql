-- In grants, trust rules and tokens, no namespace means the whole server, and no repository the whole namespace.

-- +goose Up
CREATE TABLE installation (
    only_row        boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    key_fingerprint bytea NOT NULL,
    created_at      timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE users (
    id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name            text COLLATE "C" NOT NULL UNIQUE,
    kind            text NOT NULL CHECK (kind IN ('LOCAL', 'SSO', 'SERVICE')),
    display_name    text NOT NULL DEFAULT '',
    password_hash   text NOT NULL DEFAULT '' CHECK ((password_hash <> '') = (kind = 'LOCAL')),
    sso_issuer      text,
    sso_subject     text,
    -- What the provider's groups claim held at the last sign-in.
    claimed_groups  text[] NOT NULL DEFAULT '{}',
    disabled        boolean NOT NULL DEFAULT false,
    -- Raising it ends the sessions and passes that no token stands behind.
    generation      bigint NOT NULL DEFAULT 0,
    created_at      timestamptz NOT NULL DEFAULT now(),
    last_sign_in_at timestamptz,
    UNIQUE (sso_issuer, sso_subject)
);

CREATE TABLE groups (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name        text COLLATE "C" NOT NULL UNIQUE,
    description text NOT NULL,
    -- Whoever the provider puts in a group of this name is a member.
    sso_name    text,
    created_at  timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE added_members (
    group_id bigint NOT NULL REFERENCES groups ON DELETE CASCADE,
    user_id  bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    PRIMARY KEY (group_id, user_id)
);
CREATE INDEX added_members_by_user ON added_members (user_id);

CREATE VIEW members AS
SELECT group_id, user_id FROM added_members
UNION
SELECT g.id, u.id FROM groups g JOIN users u ON g.sso_name = ANY (u.claimed_groups);

CREATE TABLE grants (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    user_id       bigint REFERENCES users ON DELETE CASCADE,
    group_id      bigint REFERENCES groups ON DELETE CASCADE,
    role          text NOT NULL CHECK (role IN ('READER', 'PUBLISHER', 'MAINTAINER', 'ADMIN')),
    namespace_id  bigint REFERENCES namespaces ON DELETE CASCADE,
    repository_id bigint,
    created_at    timestamptz NOT NULL DEFAULT now(),
    UNIQUE NULLS NOT DISTINCT (user_id, group_id, namespace_id, repository_id),
    FOREIGN KEY (repository_id, namespace_id) REFERENCES repositories ON DELETE CASCADE,
    CHECK (num_nonnulls(user_id, group_id) = 1),
    CHECK (repository_id IS NULL OR namespace_id IS NOT NULL)
);
CREATE INDEX grants_by_group ON grants (group_id);

-- A rule is never changed, since the passes that were issued under it name it by its ID.
CREATE TABLE trust_rules (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name          text NOT NULL,
    issuer        text NOT NULL,
    audience      text NOT NULL,
    conditions    jsonb NOT NULL CHECK (jsonb_array_length(conditions) > 0),
    role          text NOT NULL CHECK (role IN ('READER', 'PUBLISHER', 'MAINTAINER', 'ADMIN')),
    namespace_id  bigint REFERENCES namespaces ON DELETE CASCADE,
    repository_id bigint,
    created_by    text NOT NULL,
    created_at    timestamptz NOT NULL DEFAULT now(),
    FOREIGN KEY (repository_id, namespace_id) REFERENCES repositories ON DELETE CASCADE,
    CHECK (repository_id IS NULL OR namespace_id IS NOT NULL)
);

CREATE TABLE tokens (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    user_id       bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    -- ADMIN is the one token that the server's configuration sets.
    kind          text NOT NULL CHECK (kind IN ('API', 'ADMIN')),
    name          text NOT NULL,
    secret_hash   bytea NOT NULL UNIQUE,
    role          text NOT NULL CHECK (role IN ('READER', 'PUBLISHER', 'MAINTAINER', 'ADMIN')),
    namespace_id  bigint REFERENCES namespaces ON DELETE CASCADE,
    repository_id bigint,
    created_at    timestamptz NOT NULL DEFAULT now(),
    expires_at    timestamptz,
    last_used_at  timestamptz,
    revoked_at    timestamptz,
    FOREIGN KEY (repository_id, namespace_id) REFERENCES repositories ON DELETE CASCADE,
    CHECK (repository_id IS NULL OR namespace_id IS NOT NULL)
);
CREATE INDEX tokens_by_user ON tokens (user_id, id);

-- A browser's session has the rights of the token that started it, or without one those of its user.
CREATE TABLE sessions (
    secret_hash bytea PRIMARY KEY,
    user_id     bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    generation  bigint NOT NULL,
    token_id    bigint REFERENCES tokens ON DELETE CASCADE,
    expires_at  timestamptz NOT NULL
);
CREATE INDEX sessions_due ON sessions (expires_at);
