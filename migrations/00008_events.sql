-- +goose Up
-- Names, and no foreign keys: the record outlives what it describes.
CREATE TABLE audit_events (
    id            bigint GENERATED ALWAYS AS IDENTITY,
    occurred_at   timestamptz NOT NULL DEFAULT clock_timestamp(),
    actor         text NOT NULL,
    address       text NOT NULL,
    action        text NOT NULL,
    namespace_id  bigint,
    repository_id bigint,
    scope         text NOT NULL,
    package       text NOT NULL,
    name          text NOT NULL,
    changes       jsonb,
    -- One index for each kind of scope gives its order, its ranges of time, and here the retention.
    PRIMARY KEY (occurred_at, id)
);
CREATE INDEX audit_events_by_namespace ON audit_events (namespace_id, occurred_at, id) WHERE namespace_id IS NOT NULL;
CREATE INDEX audit_events_by_repository ON audit_events (repository_id, occurred_at, id) WHERE repository_id IS NOT NULL;

-- No namespace means the whole server, and no repository the whole namespace.
CREATE TABLE webhooks (
    id               bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    namespace_id     bigint REFERENCES namespaces ON DELETE CASCADE,
    repository_id    bigint,
    url              text NOT NULL,
    description      text NOT NULL,
    -- Patterns such as version.publish, version.* or *.delete. None matches every action.
    actions          text[] NOT NULL,
    enabled          boolean NOT NULL,
    sealed_secret    bytea NOT NULL,
    -- The secret before the last rotation signs too, for a while.
    sealed_previous  bytea,
    previous_ends_at timestamptz,
    -- How many rounds of sending in a row have delivered nothing.
    failed_rounds    integer NOT NULL DEFAULT 0,
    paused_until     timestamptz NOT NULL DEFAULT now(),
    created_by       text NOT NULL,
    created_at       timestamptz NOT NULL DEFAULT now(),
    FOREIGN KEY (repository_id, namespace_id) REFERENCES repositories ON DELETE CASCADE,
    CHECK (repository_id IS NULL OR namespace_id IS NOT NULL)
);
CREATE INDEX webhooks_by_scope ON webhooks (coalesce(namespace_id, 0), coalesce(repository_id, 0));

-- Both the queue and the log. A foreign key would have every publish lock its webhooks' rows, and
-- fail when one is deleted meanwhile; instead a job removes the deliveries that have lost theirs.
CREATE TABLE webhook_deliveries (
    webhook_id      bigint NOT NULL,
    id              bigint GENERATED ALWAYS AS IDENTITY,
    message_id      text NOT NULL DEFAULT 'msg_' || replace(gen_random_uuid()::text, '-', ''),
    -- A copy, so that a short audit retention takes nothing from the queue.
    event           jsonb NOT NULL,
    state           text NOT NULL DEFAULT 'PENDING' CHECK (state IN ('PENDING', 'DELIVERED', 'FAILED')),
    queued_at       timestamptz NOT NULL DEFAULT now(),
    due_at          timestamptz NOT NULL DEFAULT now(),
    attempts        integer NOT NULL DEFAULT 0,
    -- The rest describes the last attempt.
    attempted_at    timestamptz,
    duration_ms     integer,
    response_status integer,
    error           text,
    PRIMARY KEY (webhook_id, id)
);
CREATE INDEX webhook_deliveries_due ON webhook_deliveries (webhook_id, due_at, id) WHERE state = 'PENDING';
