-- +goose Up
-- Names, and no foreign keys: the record outlives what it describes.
CREATE TABLE audit_events (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    occurred_at   timestamptz NOT NULL DEFAULT clock_timestamp(),
    actor         text NOT NULL,
    address       text NOT NULL,
    action        text NOT NULL,
    namespace_id  bigint,
    repository_id bigint,
    scope         text NOT NULL,
    package       text NOT NULL,
    name          text NOT NULL
);
