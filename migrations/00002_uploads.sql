-- Stored bytes are always named by one row: of uploads, then of blobs, then of discards.

-- +goose Up
CREATE TABLE upload_sessions (
    id            text PRIMARY KEY,
    namespace_id  bigint NOT NULL,
    repository_id bigint NOT NULL,
    package       text NOT NULL,
    size_bytes    bigint NOT NULL DEFAULT 0,
    with_sha512   boolean NOT NULL,
    expires_at    timestamptz NOT NULL,
    FOREIGN KEY (repository_id, namespace_id) REFERENCES repositories ON DELETE CASCADE
);
CREATE INDEX upload_sessions_due ON upload_sessions (expires_at);

-- Bytes on their way in. Those of a session are its chunks, and last as long as it does.
CREATE TABLE uploads (
    storage_key  text COLLATE "C" PRIMARY KEY,
    expires_at   timestamptz NOT NULL,
    session_id   text REFERENCES upload_sessions ON DELETE SET NULL,
    start_offset bigint NOT NULL DEFAULT 0,
    size_bytes   bigint NOT NULL DEFAULT 0,
    sha256       bytea,
    sha512       bytea,
    content      bytea
);
CREATE INDEX uploads_by_session ON uploads (session_id, start_offset) WHERE session_id IS NOT NULL;
CREATE INDEX uploads_due ON uploads (expires_at) WHERE session_id IS NULL;

-- Bytes that nothing can claim any more, waiting to be removed from storage.
CREATE TABLE discards (
    storage_key text COLLATE "C" PRIMARY KEY
);

-- Storage keeps a copy of this, so that no database takes another one's blobs for strays.
CREATE TABLE storage_owner (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid()
);
INSERT INTO storage_owner DEFAULT VALUES;
