-- In grants and tokens, no namespace means the whole server, and no repository the whole namespace.

-- +goose Up
CREATE TABLE installation (
    only_row        boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    key_fingerprint bytea NOT NULL,
    created_at      timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE users (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name          text COLLATE "C" NOT NULL UNIQUE,
    password_hash text NOT NULL,
    created_at    timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE grants (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    user_id       bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    role          text NOT NULL CHECK (role IN ('READER', 'PUBLISHER', 'MAINTAINER', 'ADMIN')),
    namespace_id  bigint REFERENCES namespaces ON DELETE CASCADE,
    repository_id bigint,
    UNIQUE NULLS NOT DISTINCT (user_id, namespace_id, repository_id),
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
    token_id    bigint REFERENCES tokens ON DELETE CASCADE,
    expires_at  timestamptz NOT NULL
);
CREATE INDEX sessions_due ON sessions (expires_at);
