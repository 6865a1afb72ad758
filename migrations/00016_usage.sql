-- Who holds how much of each shared blob, and what was held on each day.
--
-- A holder's share is its counter less what it cedes of the blobs that others hold too. Each figure
-- comes twice: share_bytes, and undivided_bytes as if no other repository held any of the blobs.

-- +goose Up
SELECT lock_for_migration('namespaces, repositories, files');

-- The holders of each blob that has several, as last folded into ceded_totals.
CREATE TABLE shared_blobs (
    blob_id        bigint PRIMARY KEY,
    size_bytes     bigint NOT NULL,
    repository_ids bigint[] NOT NULL,
    package_ids    bigint[] NOT NULL
);

-- A package_id of 0 stands for the repository itself.
CREATE TABLE ceded_totals (
    namespace_id    bigint NOT NULL,
    repository_id   bigint NOT NULL,
    package_id      bigint NOT NULL,
    share_bytes     bigint NOT NULL,
    undivided_bytes bigint NOT NULL,
    PRIMARY KEY (package_id, repository_id)
);

-- The ledger of the two: blobs whose holders may have changed since.
CREATE TABLE holder_changes (
    namespace_id bigint NOT NULL,
    blob_id      bigint NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000);

-- A writer has the blob's lock, so a second holder always sees the first.
-- +goose StatementBegin
CREATE FUNCTION follow_holders() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$
BEGIN
    IF TG_OP = 'INSERT' THEN
        IF NOT EXISTS (SELECT FROM files f WHERE f.blob_id = NEW.blob_id AND (f.repository_id, f.package_id) < (NEW.repository_id, NEW.package_id))
           AND NOT EXISTS (SELECT FROM files f WHERE f.blob_id = NEW.blob_id AND (f.repository_id, f.package_id) > (NEW.repository_id, NEW.package_id))
           OR EXISTS (SELECT FROM files f WHERE f.blob_id = NEW.blob_id AND f.repository_id = NEW.repository_id AND f.package_id = NEW.package_id
                      AND f.id + 0 < NEW.id) THEN
            RETURN NULL;
        END IF;
    ELSIF TG_OP = 'DELETE' THEN
        IF EXISTS (SELECT FROM files f WHERE f.blob_id = OLD.blob_id AND f.repository_id = OLD.repository_id AND f.package_id = OLD.package_id)
           -- Packages let go of it one at a time, so the last was its only holder, or follows one that has said so.
           OR NOT EXISTS (SELECT FROM files f WHERE f.blob_id = OLD.blob_id) AND NOT EXISTS (SELECT FROM shared_blobs s WHERE s.blob_id = OLD.blob_id) THEN
            RETURN NULL;
        END IF;
    END IF;
    INSERT INTO holder_changes (namespace_id, blob_id)
    SELECT coalesce(NEW.namespace_id, OLD.namespace_id), id FROM (VALUES (OLD.blob_id), (NEW.blob_id)) touched (id) WHERE id IS NOT NULL;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER follow_holders_insert AFTER INSERT ON files FOR EACH ROW WHEN (NEW.blob_id IS NOT NULL) EXECUTE FUNCTION follow_holders();
CREATE TRIGGER follow_holders_delete AFTER DELETE ON files FOR EACH ROW WHEN (OLD.blob_id IS NOT NULL) EXECUTE FUNCTION follow_holders();
CREATE TRIGGER follow_holders_update AFTER UPDATE OF blob_id, package_id ON files FOR EACH ROW
    WHEN (OLD.blob_id IS DISTINCT FROM NEW.blob_id OR OLD.package_id <> NEW.package_id) EXECUTE FUNCTION follow_holders();

-- A blob's holders now, with the sign 1, and as last folded, with -1. Either is left out unless there are several.
-- +goose StatementBegin
CREATE FUNCTION holder_lists(blob bigint) RETURNS TABLE (sign integer, size_bytes bigint, repository_ids bigint[], package_ids bigint[])
LANGUAGE plpgsql STABLE ROWS 1 SET enable_seqscan = off SET jit = off SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    RETURN QUERY
    SELECT 1, (SELECT b.size_bytes FROM blobs b WHERE b.id = blob), array_agg(h.repository_id), array_agg(h.package_id)
    FROM (SELECT DISTINCT f.repository_id, f.package_id FROM files f WHERE f.blob_id = blob) h HAVING count(*) > 1
    UNION ALL
    SELECT -1, s.size_bytes, s.repository_ids, s.package_ids FROM shared_blobs s WHERE s.blob_id = blob;
END $$;
-- +goose StatementEnd

-- The bytes that do not divide go to the first places, which the oldest holders have.
CREATE FUNCTION part_of(size bigint, holders bigint, place bigint) RETURNS bigint LANGUAGE sql IMMUTABLE
AS 'SELECT (size + holders - place) / holders';

-- What each holder cedes of one blob, which is divided among repositories first, and then among each one's packages.
-- +goose StatementBegin
CREATE FUNCTION cessions(size bigint, repository_ids bigint[], package_ids bigint[])
RETURNS TABLE (repository_id bigint, package_id bigint, share_bytes bigint, undivided_bytes bigint) LANGUAGE sql IMMUTABLE AS $$
    SELECT h.repository, ceded.*
    FROM (
        SELECT placed.*, part_of(size, max(repository_place) OVER (), repository_place) AS portion
        FROM (SELECT repository, package, dense_rank() OVER (ORDER BY repository) AS repository_place,
                     row_number() OVER (PARTITION BY repository ORDER BY package) AS place, count(*) OVER (PARTITION BY repository) AS packages
              FROM unnest(repository_ids, package_ids) holder (repository, package)) placed
    ) h, LATERAL (
        SELECT h.package, size - part_of(h.portion, h.packages, h.place), size - part_of(size, h.packages, h.place)
        UNION ALL
        SELECT 0, size - h.portion, 0 WHERE h.place = 1
    ) ceded
$$;
-- +goose StatementEnd

-- In this view and the next three, a holder's figure is the sum of its rows, which lets a condition reach the tables.
CREATE VIEW ceded_now AS
SELECT t.namespace_id, t.repository_id, t.package_id, t.share_bytes, t.undivided_bytes FROM ceded_totals t
UNION ALL
SELECT changed.namespace_id, c.repository_id, c.package_id, l.sign * c.share_bytes, l.sign * c.undivided_bytes
FROM (SELECT DISTINCT h.namespace_id, h.blob_id FROM holder_changes h) changed,
     holder_lists(changed.blob_id) l, cessions(l.size_bytes, l.repository_ids, l.package_ids) c;

CREATE VIEW repository_shares AS
SELECT t.namespace_id, t.repository_id, t.size_bytes AS share_bytes, t.size_bytes AS undivided_bytes FROM repository_totals t
UNION ALL
SELECT l.namespace_id, t.repository_id, l.size_bytes, l.size_bytes FROM ledger l JOIN repository_totals t ON t.repository_id = l.repository_id
UNION ALL
SELECT c.namespace_id, c.repository_id, -c.share_bytes, -c.undivided_bytes FROM ceded_now c WHERE c.package_id = 0;

-- From here on, a repository_id of 0 stands for what nothing in the namespace holds.
CREATE VIEW holding_by_repository AS
SELECT s.namespace_id, s.repository_id, s.share_bytes, s.undivided_bytes FROM repository_shares s
UNION ALL
SELECT s.namespace_id, 0::bigint, -s.share_bytes, 0::bigint FROM repository_shares s
UNION ALL
SELECT t.namespace_id, 0::bigint, t.deduplicated_size_bytes, 0::bigint FROM namespace_totals t
UNION ALL
SELECT l.namespace_id, 0::bigint, l.deduplicated_size_bytes, 0::bigint FROM ledger l;

CREATE VIEW holding_by_package AS
SELECT p.namespace_id, p.repository_id, p.name AS package, p.size_bytes AS share_bytes, p.size_bytes AS undivided_bytes FROM packages p
UNION ALL
SELECT c.namespace_id, c.repository_id, p.name, -c.share_bytes, -c.undivided_bytes FROM ceded_now c JOIN packages p ON p.id = c.package_id;

-- The days on which a node ran. The last is open: it has not been measured yet.
CREATE TABLE usage_days (day date PRIMARY KEY);

-- The last measurement. Earlier days are worked out backwards from it, so old growth can simply be dropped.
-- No foreign keys here or below, so that a purge leaves the bill.
CREATE TABLE held_by_repository (
    namespace_id    bigint NOT NULL,
    repository_id   bigint NOT NULL,
    share_bytes     bigint NOT NULL,
    undivided_bytes bigint NOT NULL,
    PRIMARY KEY (repository_id, namespace_id)
);

CREATE TABLE held_by_package (
    namespace_id    bigint NOT NULL,
    repository_id   bigint NOT NULL,
    package         text COLLATE "C" NOT NULL,
    share_bytes     bigint NOT NULL,
    undivided_bytes bigint NOT NULL,
    PRIMARY KEY (repository_id, namespace_id, package)
);

-- How a day's measurement differed from the one before, where it did.
CREATE TABLE growth_by_repository (
    day             date NOT NULL,
    namespace_id    bigint NOT NULL,
    repository_id   bigint NOT NULL,
    share_bytes     bigint NOT NULL,
    undivided_bytes bigint NOT NULL,
    PRIMARY KEY (day, repository_id, namespace_id)
);

CREATE TABLE growth_by_package (
    day             date NOT NULL,
    namespace_id    bigint NOT NULL,
    repository_id   bigint NOT NULL,
    package         text COLLATE "C" NOT NULL,
    share_bytes     bigint NOT NULL,
    undivided_bytes bigint NOT NULL,
    PRIMARY KEY (day, repository_id, namespace_id, package)
);

-- The names and labels of purged repositories, and of deleted namespaces.
CREATE TABLE former_accounts (
    namespace_id  bigint NOT NULL,
    repository_id bigint NOT NULL,
    name          text COLLATE "C" NOT NULL,
    labels        jsonb NOT NULL,
    day           date NOT NULL DEFAULT (now() AT TIME ZONE 'UTC')::date,
    PRIMARY KEY (repository_id, namespace_id)
);

-- +goose StatementBegin
CREATE FUNCTION keep_account() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_TABLE_NAME = 'namespaces' THEN
        INSERT INTO former_accounts (namespace_id, repository_id, name, labels) VALUES (OLD.id, 0, OLD.slug, OLD.labels);
    ELSE
        INSERT INTO former_accounts (namespace_id, repository_id, name, labels) VALUES (OLD.namespace_id, OLD.id, OLD.name, OLD.labels);
    END IF;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER keep_account AFTER DELETE ON namespaces FOR EACH ROW EXECUTE FUNCTION keep_account();
CREATE TRIGGER keep_account AFTER DELETE ON repositories FOR EACH ROW EXECUTE FUNCTION keep_account();

-- An object of strings. A repository's label overrides its namespace's.
ALTER TABLE namespaces ADD COLUMN labels jsonb NOT NULL DEFAULT '{}';
ALTER TABLE repositories ADD COLUMN labels jsonb NOT NULL DEFAULT '{}';

-- All that can be on a bill. A repository_id of 0 stands for the namespace.
CREATE VIEW accounts AS
SELECT n.id AS namespace_id, 0::bigint AS repository_id, n.slug AS name, n.labels, false AS deleted FROM namespaces n
UNION ALL
SELECT r.namespace_id, r.id, r.name, r.labels, r.deleted_at IS NOT NULL FROM repositories r
UNION ALL
SELECT f.namespace_id, f.repository_id, f.name, f.labels, true FROM former_accounts f;

-- What was sent through a repository's URL. No foreign keys, so that a purge leaves the bill.
CREATE TABLE served_by_repository (
    day date NOT NULL,
    namespace_id bigint NOT NULL,
    repository_id bigint NOT NULL,
    served_bytes bigint NOT NULL,
    downloads_count bigint NOT NULL,
    PRIMARY KEY (day, repository_id)
) WITH (fillfactor = 70);

-- The same, by package. The name is empty for what belongs to none, such as a search.
CREATE TABLE served_by_package (
    day date NOT NULL,
    namespace_id bigint NOT NULL,
    repository_id bigint NOT NULL,
    package text COLLATE "C" NOT NULL,
    served_bytes bigint NOT NULL,
    downloads_count bigint NOT NULL,
    PRIMARY KEY (repository_id, day, package)
) WITH (fillfactor = 85);

-- The last batch that each run of a node wrote, so that one whose commit went unanswered counts once.
CREATE TABLE served_batches (
    writer text PRIMARY KEY,
    batch bigint NOT NULL,
    day date NOT NULL
);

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
