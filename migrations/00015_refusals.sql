-- +goose Up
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
