-- +goose Up
SELECT lock_for_migration('versions');

-- What the manifests that an index lists, at any depth, add to its own size_bytes.
ALTER TABLE versions ADD COLUMN listed_bytes bigint NOT NULL DEFAULT 0;

-- +goose StatementBegin
CREATE FUNCTION size_of_listed(root bigint) RETURNS bigint LANGUAGE plpgsql STABLE
SET enable_seqscan = off SET jit = off AS $$
BEGIN
    RETURN (
        WITH RECURSIVE below (id) AS (
            SELECT e.child_id FROM edges e WHERE e.parent_id = root
            UNION
            SELECT unnest(ARRAY(SELECT e.child_id FROM edges e WHERE e.parent_id = below.id)) FROM below
        ), reached (blob_id) AS (
            SELECT unnest(ARRAY(SELECT f.blob_id FROM files f WHERE f.version_id = below.id AND f.deleted_at IS NULL)) FROM below
            EXCEPT
            SELECT f.blob_id FROM files f WHERE f.version_id = root AND f.deleted_at IS NULL
        )
        SELECT coalesce(sum((SELECT b.size_bytes FROM blobs b WHERE b.id = reached.blob_id)), 0) FROM reached);
END $$;
-- +goose StatementEnd

UPDATE versions SET listed_bytes = size_of_listed(id) WHERE id IN (SELECT parent_id FROM edges);

CREATE INDEX versions_by_total_size ON versions (package_id, (size_bytes + listed_bytes), id);
DROP INDEX versions_by_size;
