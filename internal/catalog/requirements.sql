-- name: AddRequirements :exec
INSERT INTO requirements (version_id, namespace_id, format, name, range)
SELECT @version_id, @namespace_id, @format, unnest(@names::text[]), unnest(@ranges::text[])
ON CONFLICT DO NOTHING;

-- name: DropRequirements :exec
DELETE FROM requirements WHERE version_id = @version_id;

-- name: DropUnreadMark :exec
DELETE FROM unread_versions WHERE namespace_id = @namespace_id AND version_id = @version_id;

-- name: RecordReadRequirements :exec
-- A version that has been pushed again meanwhile has another mark, or none. One that is being purged is passed over.
WITH held AS MATERIALIZED (
    SELECT v.id, v.namespace_id, read.pushed_at
    FROM (SELECT unnest(@ids::bigint[]) AS id, unnest(@pushed_at::timestamptz[]) AS pushed_at) read,
         LATERAL (SELECT w.id, w.namespace_id FROM versions w WHERE w.id = read.id FOR KEY SHARE SKIP LOCKED) v
), marks AS MATERIALIZED (
    SELECT u.namespace_id, u.version_id FROM held, LATERAL (
        SELECT x.namespace_id, x.version_id FROM unread_versions x
        WHERE x.namespace_id = held.namespace_id AND x.version_id = held.id AND x.pushed_at = held.pushed_at FOR UPDATE SKIP LOCKED
    ) u
), unmarked AS (
    DELETE FROM unread_versions u USING marks WHERE u.namespace_id = marks.namespace_id AND u.version_id = marks.version_id
)
INSERT INTO requirements (version_id, namespace_id, format, name, range)
SELECT marks.version_id, marks.namespace_id, found.format, found.name, found.range
FROM (SELECT unnest(@version_ids::bigint[]) AS version_id, unnest(@formats::text[]) AS format, unnest(@names::text[]) AS name, unnest(@ranges::text[]) AS range) found
JOIN marks ON marks.version_id = found.version_id
ORDER BY 1, 4, 5
ON CONFLICT DO NOTHING;
