-- +goose Up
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
