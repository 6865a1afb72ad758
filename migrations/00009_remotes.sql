-- What is learnt of upstreams. It is apart from their settings, whose every change empties the caches.

-- +goose Up
CREATE TABLE upstream_statuses (
    repository_id bigint NOT NULL,
    namespace_id  bigint NOT NULL,
    -- The last health check, of which generation of the settings it was, and what it found wrong.
    checked_at    timestamptz,
    generation    bigint NOT NULL DEFAULT 0,
    problem       text NOT NULL DEFAULT '',
    latency_ms    integer NOT NULL DEFAULT 0,
    hits          bigint NOT NULL DEFAULT 0,
    misses        bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (repository_id, namespace_id),
    FOREIGN KEY (repository_id, namespace_id) REFERENCES repositories ON DELETE CASCADE
);

-- For formats whose metadata gives no date for a version.
CREATE TABLE release_dates (
    repository_id bigint NOT NULL,
    namespace_id  bigint NOT NULL,
    package       text COLLATE "C" NOT NULL,
    version       text COLLATE "C" NOT NULL,
    released_at   timestamptz NOT NULL,
    PRIMARY KEY (repository_id, package, version),
    FOREIGN KEY (repository_id, namespace_id) REFERENCES repositories ON DELETE CASCADE
);
