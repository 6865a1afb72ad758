-- +goose Up
SELECT lock_for_migration('versions, operation_entries');

-- What a hosted version needs in order to be installed: a package of its format, in a range that only the format can read.
CREATE TABLE requirements (
    version_id   bigint NOT NULL,
    namespace_id bigint NOT NULL,
    format       text COLLATE "C" NOT NULL,
    name         text COLLATE "C" NOT NULL,
    range        text COLLATE "C" NOT NULL,
    PRIMARY KEY (version_id, name, range),
    FOREIGN KEY (version_id, namespace_id) REFERENCES versions ON DELETE CASCADE
);
CREATE INDEX requirements_by_name ON requirements (name, format, namespace_id, range, version_id);

-- The hosted versions that were pushed without a record of their requirements, until a job has read them.
CREATE TABLE unread_versions (
    namespace_id bigint NOT NULL,
    version_id   bigint NOT NULL,
    pushed_at    timestamptz NOT NULL,
    PRIMARY KEY (namespace_id, version_id),
    FOREIGN KEY (version_id, namespace_id) REFERENCES versions ON DELETE CASCADE
);

-- A node of an earlier release goes on publishing during an upgrade. A push that records requirements says so in this setting.
-- +goose StatementBegin
CREATE FUNCTION mark_unread() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO unread_versions SELECT NEW.namespace_id, NEW.id, NEW.pushed_at FROM repositories r WHERE r.id = NEW.repository_id AND r.kind = 'HOSTED'
    ON CONFLICT (namespace_id, version_id) DO UPDATE SET pushed_at = excluded.pushed_at;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER mark_unread_insert AFTER INSERT ON versions FOR EACH ROW
WHEN (NEW.media_type = '' AND current_setting('purser.records_requirements', true) IS DISTINCT FROM 'on') EXECUTE FUNCTION mark_unread();
CREATE TRIGGER mark_unread_update AFTER UPDATE OF pushed_at ON versions FOR EACH ROW
WHEN (NEW.pushed_at > OLD.pushed_at AND NEW.media_type = '' AND current_setting('purser.records_requirements', true) IS DISTINCT FROM 'on')
EXECUTE FUNCTION mark_unread();

ALTER TABLE operation_entries
    -- Set where the rule that chose the item takes it whatever depends on it.
    ADD COLUMN ignores_dependents boolean NOT NULL DEFAULT false,
    -- The repository of the dependent that it stays for, and the message for those who may read that.
    ADD COLUMN required_in        bigint NOT NULL DEFAULT 0,
    ADD COLUMN required_by        text NOT NULL DEFAULT '';
CREATE INDEX operation_entries_required ON operation_entries (operation_id, id) WHERE required_in <> 0 AND outcome IS NULL;
