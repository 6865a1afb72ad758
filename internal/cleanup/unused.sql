-- name: VersionsOfTargets :many
SELECT wanted.id::bigint AS target_id, v.name, (v.media_type <> '')::boolean AS manifest, (SELECT p.name FROM packages p WHERE p.id = v.package_id)::text AS package,
       ARRAY(SELECT t.name FROM tags t WHERE t.version_id = v.id AND t.deleted_at IS NULL AND t.subject_digest = '')::text[] AS tags
FROM unnest(@ids::bigint[]) AS wanted (id)
JOIN LATERAL (
    SELECT w.id, w.name, w.media_type, w.package_id FROM versions w
    WHERE w.id = CASE WHEN @files::boolean THEN (SELECT f.version_id FROM files f WHERE f.id = wanted.id) ELSE wanted.id END OFFSET 0
) v ON true;
