-- What keeps lists, searches and figures from costing more as the catalog grows. Triggers keep it
-- up, since publishes, deletes, restores, merges, purges and repairs all change what it follows.
-- They rely on no package being renamed, and on nothing moving to another repository.

-- +goose Up
-- One for each order of a list but the name's. Only a query that says ">= 1" can use them, and the
-- others say "> 0": until the table has statistics, the planner would as soon look a name up here.
CREATE INDEX packages_by_size ON packages (repository_id, size_bytes, id) WHERE deleted_at IS NULL AND live_versions >= 1;
CREATE INDEX packages_by_push ON packages (repository_id, pushed_at, id) WHERE deleted_at IS NULL AND live_versions >= 1;
CREATE INDEX packages_by_download ON packages (repository_id, coalesce(last_downloaded_at, '-infinity'), id)
    WHERE deleted_at IS NULL AND live_versions >= 1;

-- The live packages that have a live version. Apart from packages, whose index entries each push
-- writes anew, so that trigrams are written only when their text changes.
CREATE TABLE search_entries (
    repository_id bigint NOT NULL,
    package_id    bigint NOT NULL,
    name          text COLLATE "C" NOT NULL,
    -- The description and the keywords.
    written       text NOT NULL,
    -- Generated, so that a restore folds it anew, in the locale that will fold the searches.
    about         text NOT NULL GENERATED ALWAYS AS (lower(written)) STORED,
    PRIMARY KEY (repository_id, package_id)
);
-- A rare text is found by its trigrams, and a common one by reading names in the order of the results.
-- Every search reads all that is pending, and the push that fills the list empties it, so it is short.
CREATE INDEX search_by_trigram ON search_entries USING gin (lower(name) gin_trgm_ops, about gin_trgm_ops) WITH (gin_pending_list_limit = 512);
-- The planner chooses between the two by trying the text on a sample of this many names.
ALTER INDEX search_by_trigram ALTER COLUMN 1 SET STATISTICS 1000;
CREATE INDEX search_by_length ON search_entries (length(name), name, package_id) INCLUDE (repository_id);

-- +goose StatementBegin
CREATE FUNCTION follow_package() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    was_listed boolean := coalesce(OLD.deleted_at IS NULL AND OLD.live_versions > 0, false);
    is_listed  boolean := coalesce(NEW.deleted_at IS NULL AND NEW.live_versions > 0, false);
BEGIN
    IF is_listed THEN
        INSERT INTO search_entries (repository_id, package_id, name, written)
        VALUES (NEW.repository_id, NEW.id, NEW.name, array_to_string(nullif(NEW.description, '') || NEW.keywords, ' '))
        ON CONFLICT (repository_id, package_id) DO UPDATE SET written = excluded.written;
    ELSIF was_listed THEN
        DELETE FROM search_entries WHERE repository_id = OLD.repository_id AND package_id = OLD.id;
    END IF;
    IF is_listed <> was_listed THEN
        INSERT INTO tallies (repository_id, packages_count)
        VALUES (coalesce(NEW.repository_id, OLD.repository_id), is_listed::integer - was_listed::integer);
    END IF;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER follow_insert AFTER INSERT ON packages FOR EACH ROW WHEN (NEW.live_versions > 0) EXECUTE FUNCTION follow_package();
CREATE TRIGGER follow_delete AFTER DELETE ON packages FOR EACH ROW WHEN (OLD.live_versions > 0) EXECUTE FUNCTION follow_package();
CREATE TRIGGER follow_update AFTER UPDATE OF live_versions, deleted_at, description, keywords ON packages FOR EACH ROW
    WHEN ((OLD.live_versions > 0) <> (NEW.live_versions > 0) OR (OLD.deleted_at IS NULL) <> (NEW.deleted_at IS NULL)
          OR OLD.description <> NEW.description OR OLD.keywords <> NEW.keywords)
    EXECUTE FUNCTION follow_package();

-- A hold is no file that anyone published, so it is not counted.
-- +goose StatementBegin
CREATE FUNCTION follow_file() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$
BEGIN
    IF OLD.blob_id IS NOT NULL AND OLD.held_until IS NULL THEN
        INSERT INTO tallies (repository_id, file_bytes) SELECT OLD.repository_id, -b.size_bytes FROM blobs b WHERE b.id = OLD.blob_id;
    END IF;
    IF NEW.blob_id IS NOT NULL AND NEW.held_until IS NULL THEN
        INSERT INTO tallies (repository_id, file_bytes) SELECT NEW.repository_id, b.size_bytes FROM blobs b WHERE b.id = NEW.blob_id;
    END IF;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER follow_insert AFTER INSERT ON files FOR EACH ROW WHEN (NEW.held_until IS NULL) EXECUTE FUNCTION follow_file();
CREATE TRIGGER follow_delete AFTER DELETE ON files FOR EACH ROW WHEN (OLD.held_until IS NULL) EXECUTE FUNCTION follow_file();
CREATE TRIGGER follow_update AFTER UPDATE OF blob_id, held_until ON files FOR EACH ROW
    WHEN (OLD.held_until IS NULL OR NEW.held_until IS NULL) EXECUTE FUNCTION follow_file();
