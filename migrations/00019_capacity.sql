-- +goose Up
-- The highest share of its quota that a namespace has been announced to have passed, or 0 once it has fallen back.
CREATE TABLE quota_alerts (
    namespace_id bigint PRIMARY KEY REFERENCES namespaces ON DELETE CASCADE,
    percent      integer NOT NULL,
    -- The quota that it is a share of.
    quota_bytes  bigint
);

-- The database's size as first measured on each recent day, in UTC.
CREATE TABLE database_history (
    day          date PRIMARY KEY,
    size_bytes   bigint NOT NULL,
    -- The blobs that live in their rows, and so take no room in storage.
    inline_bytes bigint NOT NULL
);
