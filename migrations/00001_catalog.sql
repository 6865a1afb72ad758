-- The catalog: namespace → repository → package → version → file → blob.
--
-- Every key carries the namespace, so no row can point into another tenant. A row in the trash has
-- deleted_at set; the unique keys include that column, so its name is free at once. Names use the
-- "C" collation: they sort the same on every server, and a prefix is an index range.

-- +goose Up
CREATE EXTENSION IF NOT EXISTS pg_trgm;

CREATE TABLE namespaces (
    id                      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    slug                    text COLLATE "C" NOT NULL UNIQUE,
    state                   text NOT NULL DEFAULT 'ACTIVE' CHECK (state IN ('ACTIVE', 'FROZEN', 'BLOCKED')),
    quota_bytes             bigint CHECK (quota_bytes >= 0),
    trash_retention_seconds bigint NOT NULL CHECK (trash_retention_seconds >= 0),
    created_at              timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE repositories (
    id             bigint GENERATED ALWAYS AS IDENTITY,
    namespace_id   bigint NOT NULL REFERENCES namespaces,
    name           text COLLATE "C" NOT NULL,
    format         text NOT NULL,
    kind           text NOT NULL CHECK (kind IN ('HOSTED', 'REMOTE', 'VIRTUAL')),
    visibility     text NOT NULL CHECK (visibility IN ('PRIVATE', 'PUBLIC')),
    description    text NOT NULL DEFAULT '',
    immutable_tags text[] NOT NULL DEFAULT '{}',
    version_policy text NOT NULL DEFAULT 'ANY' CHECK (version_policy IN ('ANY', 'RELEASES', 'SNAPSHOTS')),
    shared_names   text[] NOT NULL DEFAULT '{}',
    created_at     timestamptz NOT NULL DEFAULT now(),
    deleted_at     timestamptz,
    PRIMARY KEY (id, namespace_id),
    -- Without deleted_at: a client must never reach a different repository under a URL it trusts.
    UNIQUE (namespace_id, name)
);

CREATE TABLE upstreams (
    repository_id               bigint NOT NULL,
    namespace_id                bigint NOT NULL,
    url                         text NOT NULL,
    username                    text NOT NULL DEFAULT '',
    encrypted_secret            bytea,
    metadata_max_age_seconds    bigint NOT NULL,
    minimum_release_age_seconds bigint NOT NULL,
    registry_name               text NOT NULL,
    allow                       text[] NOT NULL,
    deny                        text[] NOT NULL,
    age_exempt                  text[] NOT NULL,
    block                       text[] NOT NULL,
    generation                  bigint NOT NULL DEFAULT 1,
    PRIMARY KEY (repository_id, namespace_id),
    FOREIGN KEY (repository_id, namespace_id) REFERENCES repositories ON DELETE CASCADE
);

CREATE TABLE repository_members (
    repository_id bigint NOT NULL,
    namespace_id  bigint NOT NULL,
    position      integer NOT NULL,
    member_id     bigint NOT NULL,
    -- Set on the member that takes what is published to the virtual repository.
    receives      boolean NOT NULL,
    PRIMARY KEY (repository_id, namespace_id, position),
    UNIQUE (member_id, repository_id),
    FOREIGN KEY (repository_id, namespace_id) REFERENCES repositories ON DELETE CASCADE,
    -- A member can be deleted, and so purged, only while all that list it are in the trash.
    FOREIGN KEY (member_id, namespace_id) REFERENCES repositories ON DELETE CASCADE
);

CREATE TABLE blobs (
    id              bigint GENERATED ALWAYS AS IDENTITY,
    namespace_id    bigint NOT NULL REFERENCES namespaces,
    size_bytes      bigint NOT NULL CHECK (size_bytes >= 0),
    sha256          bytea NOT NULL CHECK (length(sha256) = 32),
    sha512          bytea,
    sha1            bytea,
    md5             bytea,
    -- A small blob is in content, any other in storage.
    storage_key     text COLLATE "C",
    content         bytea,
    created_at      timestamptz NOT NULL DEFAULT now(),
    unreferenced_at timestamptz,
    -- Set while the bytes are known to be missing or wrong. The next upload of them takes their place.
    damaged_at      timestamptz,
    PRIMARY KEY (id, namespace_id),
    UNIQUE (namespace_id, sha256),
    CHECK ((storage_key IS NULL) <> (content IS NULL))
);
-- Most content is compressed already.
ALTER TABLE blobs ALTER COLUMN content SET STORAGE EXTERNAL;
CREATE INDEX blobs_by_sha512 ON blobs (namespace_id, sha512) WHERE sha512 IS NOT NULL;
CREATE UNIQUE INDEX blobs_by_storage_key ON blobs (storage_key) WHERE storage_key IS NOT NULL;
CREATE INDEX blobs_due ON blobs (unreferenced_at) WHERE unreferenced_at IS NOT NULL;
CREATE INDEX blobs_unreferenced ON blobs (namespace_id, unreferenced_at) WHERE unreferenced_at IS NOT NULL;

-- The package with the empty name holds the files that belong to the repository itself.
CREATE TABLE packages (
    id                 bigint GENERATED ALWAYS AS IDENTITY,
    namespace_id       bigint NOT NULL,
    repository_id      bigint NOT NULL,
    name               text COLLATE "C" NOT NULL,
    -- A copy of its latest version's listing, so that a list reads one table.
    description        text NOT NULL DEFAULT '',
    keywords           text[] NOT NULL DEFAULT '{}',
    metadata           bytea,
    -- These change under the package's lock, so they need no ledger.
    live_versions      bigint NOT NULL DEFAULT 0 CHECK (live_versions >= 0),
    size_bytes         bigint NOT NULL DEFAULT 0,
    revision           bigint NOT NULL DEFAULT 0,
    created_at         timestamptz NOT NULL DEFAULT clock_timestamp(),
    changed_at         timestamptz NOT NULL DEFAULT clock_timestamp(),
    pushed_at          timestamptz NOT NULL DEFAULT clock_timestamp(),
    last_downloaded_at timestamptz,
    deleted_at         timestamptz,
    PRIMARY KEY (id, repository_id, namespace_id),
    UNIQUE NULLS NOT DISTINCT (repository_id, name, deleted_at),
    FOREIGN KEY (repository_id, namespace_id) REFERENCES repositories ON DELETE RESTRICT
);

CREATE TABLE versions (
    id                 bigint GENERATED ALWAYS AS IDENTITY,
    namespace_id       bigint NOT NULL,
    repository_id      bigint NOT NULL,
    package_id         bigint NOT NULL,
    name               text COLLATE "C" NOT NULL,
    sort_key           bytea NOT NULL,
    prerelease         boolean NOT NULL,
    release_name       text NOT NULL,
    -- Bytes, not jsonb, which would reorder keys whose order has meaning.
    metadata           bytea,
    media_type         text NOT NULL,
    artifact_type      text NOT NULL,
    subject_digest     text COLLATE "C" NOT NULL,
    platform           text NOT NULL,
    size_bytes         bigint NOT NULL DEFAULT 0,
    published_by       text NOT NULL,
    -- The CI job behind published_by, if it was one.
    pipeline           jsonb,
    created_at         timestamptz NOT NULL DEFAULT clock_timestamp(),
    pushed_at          timestamptz NOT NULL DEFAULT clock_timestamp(),
    last_downloaded_at timestamptz,
    deleted_at         timestamptz,
    PRIMARY KEY (id, namespace_id),
    UNIQUE NULLS NOT DISTINCT (package_id, name, deleted_at),
    FOREIGN KEY (package_id, repository_id, namespace_id) REFERENCES packages ON DELETE RESTRICT
);
CREATE INDEX versions_by_age ON versions (package_id, id);
-- One for each order of a list, so that a page costs the same in a package of any size. They
-- cover the trash too: until a table has statistics, the planner takes an index on live rows to be
-- tiny, and reads all of it in place of one probe of the right index.
CREATE INDEX versions_by_sort_key ON versions (package_id, sort_key, id);
CREATE INDEX versions_by_size ON versions (package_id, size_bytes, id);
CREATE INDEX versions_by_push ON versions (package_id, pushed_at, id);
CREATE INDEX versions_by_download ON versions (package_id, coalesce(last_downloaded_at, '-infinity'), id);
CREATE INDEX versions_by_subject ON versions (package_id, subject_digest) WHERE subject_digest <> '';

-- Apart from versions, so that listing those never reads it.
CREATE TABLE readmes (
    version_id   bigint NOT NULL,
    namespace_id bigint NOT NULL,
    content      bytea NOT NULL,
    PRIMARY KEY (version_id, namespace_id),
    FOREIGN KEY (version_id, namespace_id) REFERENCES versions ON DELETE CASCADE
);

-- What a search shows of a package while this version is its latest.
CREATE TABLE listings (
    version_id   bigint NOT NULL,
    namespace_id bigint NOT NULL,
    description  text NOT NULL,
    keywords     text[] NOT NULL,
    PRIMARY KEY (version_id, namespace_id),
    FOREIGN KEY (version_id, namespace_id) REFERENCES versions ON DELETE CASCADE
);

-- Every reference to a blob is a row here, so one index says what reaches it. A row with
-- held_until is a hold: a blob that was uploaded to a package ahead of the version that needs it.
CREATE TABLE files (
    id            bigint GENERATED ALWAYS AS IDENTITY,
    namespace_id  bigint NOT NULL,
    repository_id bigint NOT NULL,
    package_id    bigint NOT NULL,
    version_id    bigint,
    name          text COLLATE "C" NOT NULL,
    role          text NOT NULL,
    media_type    text NOT NULL,
    build         text COLLATE "C" NOT NULL,
    blob_id       bigint,
    -- What a remote repository knows of a file whose bytes it does not have.
    remote_digest text,
    pushed_at     timestamptz NOT NULL DEFAULT clock_timestamp(),
    held_until    timestamptz,
    deleted_at    timestamptz,
    PRIMARY KEY (id, namespace_id),
    FOREIGN KEY (package_id, repository_id, namespace_id) REFERENCES packages ON DELETE RESTRICT,
    FOREIGN KEY (version_id, namespace_id) REFERENCES versions ON DELETE RESTRICT,
    FOREIGN KEY (blob_id, namespace_id) REFERENCES blobs ON DELETE RESTRICT,
    CHECK (blob_id IS NOT NULL OR remote_digest IS NOT NULL),
    CHECK (held_until IS NULL OR version_id IS NULL)
);
CREATE UNIQUE INDEX files_of_version ON files (version_id, name, role, deleted_at) NULLS NOT DISTINCT
    WHERE version_id IS NOT NULL;
CREATE UNIQUE INDEX files_of_package ON files (package_id, name, role, deleted_at) NULLS NOT DISTINCT
    WHERE version_id IS NULL;
CREATE INDEX files_by_package ON files (package_id, blob_id);
CREATE INDEX files_by_blob ON files (blob_id, repository_id, package_id);
CREATE INDEX holds_due ON files (held_until) WHERE held_until IS NOT NULL;

-- A trashed tag without a tombstone of its own went with its version, and comes back with it.
CREATE TABLE tags (
    id             bigint GENERATED ALWAYS AS IDENTITY,
    namespace_id   bigint NOT NULL,
    repository_id  bigint NOT NULL,
    package_id     bigint NOT NULL,
    version_id     bigint NOT NULL,
    name           text COLLATE "C" NOT NULL,
    -- Set on a tag whose name attaches its version, a signature for one, to another version.
    subject_digest text COLLATE "C" NOT NULL,
    updated_at     timestamptz NOT NULL DEFAULT clock_timestamp(),
    pushed_at      timestamptz NOT NULL DEFAULT clock_timestamp(),
    deleted_at     timestamptz,
    PRIMARY KEY (id, namespace_id),
    UNIQUE NULLS NOT DISTINCT (package_id, name, deleted_at),
    FOREIGN KEY (package_id, repository_id, namespace_id) REFERENCES packages ON DELETE RESTRICT,
    FOREIGN KEY (version_id, namespace_id) REFERENCES versions ON DELETE RESTRICT
);
CREATE INDEX tags_by_version ON tags (version_id);
CREATE INDEX tags_by_update ON tags (package_id, updated_at, id);
CREATE INDEX tags_by_subject ON tags (package_id, subject_digest) WHERE subject_digest <> '';

-- The planner is to take each package for one of twenty rows. Where most have one, it would find a
-- name through any index that starts with the package, and so read all of the largest.
ALTER TABLE versions ALTER COLUMN package_id SET (n_distinct = -0.05);
ALTER TABLE files ALTER COLUMN package_id SET (n_distinct = -0.05);
ALTER TABLE tags ALTER COLUMN package_id SET (n_distinct = -0.05);

-- The version that stands for a package. Manifests have no order, so among them the newest tag decides.
-- The settings keep each step a probe of an index, whatever the planner knows of the tables.
-- +goose StatementBegin
CREATE FUNCTION latest_version(package bigint) RETURNS bigint LANGUAGE plpgsql STABLE
SET enable_sort = off SET enable_seqscan = off SET jit = off AS $$
BEGIN
    RETURN coalesce(
        (SELECT t.version_id FROM tags t WHERE t.package_id = package AND t.name = 'latest' AND t.deleted_at IS NULL),
        (SELECT t.version_id FROM tags t
         WHERE t.package_id = package AND t.deleted_at IS NULL AND t.subject_digest = ''
           AND (SELECT v.media_type <> '' FROM versions v WHERE v.id = t.version_id)
         ORDER BY t.updated_at DESC, t.id DESC LIMIT 1),
        (SELECT v.id FROM versions v WHERE v.package_id = package AND v.deleted_at IS NULL AND NOT v.prerelease
         ORDER BY v.sort_key DESC, v.id DESC LIMIT 1),
        (SELECT v.id FROM versions v WHERE v.package_id = package AND v.deleted_at IS NULL
         ORDER BY v.sort_key DESC, v.id DESC LIMIT 1));
END $$;
-- +goose StatementEnd

-- An index lists its children. Only a remote repository may lack one, and then child_id is null.
CREATE TABLE edges (
    parent_id    bigint NOT NULL,
    namespace_id bigint NOT NULL,
    position     integer NOT NULL,
    child_name   text COLLATE "C" NOT NULL,
    child_id     bigint,
    platform     text NOT NULL,
    PRIMARY KEY (parent_id, namespace_id, position),
    FOREIGN KEY (parent_id, namespace_id) REFERENCES versions ON DELETE CASCADE,
    FOREIGN KEY (child_id, namespace_id) REFERENCES versions ON DELETE RESTRICT
);
CREATE INDEX edges_by_child ON edges (child_id);
CREATE INDEX edges_lacking_child ON edges (child_name) WHERE child_id IS NULL;

-- What each write changed, for the caches of the other nodes. No repository means a setting.
CREATE TABLE changes (
    xid           xid8 NOT NULL DEFAULT pg_current_xact_id(),
    repository_id bigint NOT NULL,
    package       text NOT NULL,
    created_at    timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX changes_by_xid ON changes (xid);
