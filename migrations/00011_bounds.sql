-- +goose Up
SELECT lock_for_migration('packages, versions, readmes, tombstones, search_entries, tallies, repository_totals, release_dates');

-- What a repository keeps in rows rather than blobs: READMEs, and what formats record of versions and packages.
ALTER TABLE tallies ADD COLUMN metadata_bytes bigint NOT NULL DEFAULT 0;
ALTER TABLE repository_totals ADD COLUMN metadata_bytes bigint NOT NULL DEFAULT 0;

CREATE OR REPLACE VIEW repository_tallies AS
SELECT t.repository_id,
       (t.packages_count + (SELECT coalesce(sum(l.packages_count), 0) FROM tallies l WHERE l.repository_id = t.repository_id))::bigint AS packages_count,
       (t.file_bytes + (SELECT coalesce(sum(l.file_bytes), 0) FROM tallies l WHERE l.repository_id = t.repository_id))::bigint AS file_bytes,
       (t.metadata_bytes + (SELECT coalesce(sum(l.metadata_bytes), 0) FROM tallies l WHERE l.repository_id = t.repository_id))::bigint AS metadata_bytes
FROM repository_totals t;

-- +goose StatementBegin
CREATE FUNCTION follow_metadata() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO tallies (repository_id, metadata_bytes)
    VALUES (coalesce(NEW.repository_id, OLD.repository_id), coalesce(length(NEW.metadata), 0) - coalesce(length(OLD.metadata), 0));
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER follow_metadata_insert AFTER INSERT ON versions FOR EACH ROW WHEN (NEW.metadata IS NOT NULL) EXECUTE FUNCTION follow_metadata();
CREATE TRIGGER follow_metadata_delete AFTER DELETE ON versions FOR EACH ROW WHEN (OLD.metadata IS NOT NULL) EXECUTE FUNCTION follow_metadata();
CREATE TRIGGER follow_metadata_update AFTER UPDATE OF metadata ON versions FOR EACH ROW EXECUTE FUNCTION follow_metadata();
CREATE TRIGGER follow_metadata_delete AFTER DELETE ON packages FOR EACH ROW WHEN (OLD.metadata IS NOT NULL) EXECUTE FUNCTION follow_metadata();
CREATE TRIGGER follow_metadata_update AFTER UPDATE OF metadata ON packages FOR EACH ROW EXECUTE FUNCTION follow_metadata();

-- A README goes only with its version, which alone says whose it was.
-- +goose StatementBegin
CREATE FUNCTION follow_readme() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$
BEGIN
    IF TG_OP = 'INSERT' THEN
        INSERT INTO tallies (repository_id, metadata_bytes) SELECT v.repository_id, length(NEW.content) FROM versions v WHERE v.id = NEW.version_id;
    ELSE
        INSERT INTO tallies (repository_id, metadata_bytes) SELECT OLD.repository_id, -length(r.content) FROM readmes r WHERE r.version_id = OLD.id;
    END IF;
    RETURN OLD;
END $$;
-- +goose StatementEnd
CREATE TRIGGER follow_readme AFTER INSERT ON readmes FOR EACH ROW EXECUTE FUNCTION follow_readme();
CREATE TRIGGER follow_readme BEFORE DELETE ON versions FOR EACH ROW WHEN (OLD.media_type = '') EXECUTE FUNCTION follow_readme();

CREATE VIEW metadata_sizes (repository_id, size_bytes) AS
SELECT p.repository_id, coalesce(length(p.metadata), 0) + (
    SELECT coalesce(sum(coalesce(length(v.metadata), 0) + coalesce(length(r.content), 0)), 0)
    FROM versions v LEFT JOIN readmes r ON r.version_id = v.id WHERE v.package_id = p.id
) FROM packages p;
UPDATE repository_totals t SET metadata_bytes = (SELECT coalesce(sum(m.size_bytes), 0) FROM metadata_sizes m WHERE m.repository_id = t.repository_id);

-- Searches fold case by Unicode, also where the database's own locale is C and knows only ASCII.
-- +goose StatementBegin
DO $$
DECLARE
    source text;
BEGIN
    FOREACH source IN ARRAY ARRAY['pg_c_utf8', 'und-x-icu', 'C.utf8', 'C.UTF-8', 'en_US.utf8', 'en_US.UTF-8', 'C'] LOOP
        BEGIN
            EXECUTE format('CREATE COLLATION folding FROM %I', source);
            EXECUTE 'SELECT lower(''A'' COLLATE folding)';
            RETURN;
        EXCEPTION WHEN undefined_object OR feature_not_supported OR invalid_parameter_value THEN
            NULL;
        END;
    END LOOP;
END $$;
-- +goose StatementEnd
ALTER TABLE search_entries DROP COLUMN about;
ALTER TABLE search_entries ADD COLUMN about text NOT NULL GENERATED ALWAYS AS (lower(written COLLATE folding)) STORED;
CREATE INDEX search_by_trigram ON search_entries USING gin (lower(name) gin_trgm_ops, about gin_trgm_ops) WITH (gin_pending_list_limit = 512);
ALTER INDEX search_by_trigram ALTER COLUMN 1 SET STATISTICS 1000;
ANALYZE search_entries;

-- What a reindex of the job queue left when it timed out. Such an index is never read, and still written.
-- +goose StatementBegin
DO $$
DECLARE
    leftover regclass;
BEGIN
    FOR leftover IN SELECT indexrelid FROM pg_index WHERE indrelid = to_regclass('river_job') AND NOT indisvalid LOOP
        EXECUTE format('DROP INDEX %s', leftover);
    END LOOP;
END $$;
-- +goose StatementEnd

ALTER TABLE release_dates ADD COLUMN learnt_at timestamptz NOT NULL DEFAULT now();

-- With both columns of their foreign keys. Otherwise a cascade that was planned without statistics may
-- go by the namespace, and read all of its trash for each row that is purged.
DROP INDEX tombstones_by_package, tombstones_by_version, tombstones_by_file, tombstones_by_tag;
CREATE INDEX tombstones_by_package ON tombstones (package_id, namespace_id) WHERE package_id IS NOT NULL;
CREATE INDEX tombstones_by_version ON tombstones (version_id, namespace_id) WHERE version_id IS NOT NULL;
CREATE INDEX tombstones_by_file ON tombstones (file_id, namespace_id) WHERE file_id IS NOT NULL;
CREATE INDEX tombstones_by_tag ON tombstones (tag_id, namespace_id) WHERE tag_id IS NOT NULL;
