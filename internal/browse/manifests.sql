-- name: Platforms :many
SELECT v.id, ARRAY(
    SELECT listed.platform FROM (
        -- A cache gets a manifest before its config, so only its index may have named its platform.
        SELECT coalesce(nullif(v.platform, ''), (SELECT up.platform FROM edges up WHERE up.child_id = v.id LIMIT 1)) AS platform, -1 AS position
        UNION ALL
        SELECT coalesce(nullif(e.platform, ''), (SELECT child.platform FROM versions child WHERE child.id = e.child_id)), e.position
        FROM edges e WHERE e.parent_id = v.id
    ) listed
    WHERE listed.platform <> '' GROUP BY listed.platform ORDER BY min(listed.position)
)::text[] AS platforms
FROM versions v WHERE v.id = ANY (@ids::bigint[]);

-- name: LayerTypes :many
SELECT v.id, layer.media_type FROM versions v, LATERAL (
    SELECT f.media_type FROM files f WHERE f.version_id = v.id AND f.role = 'layer' ORDER BY f.id + 0 LIMIT 1
) layer
WHERE v.id = ANY (@ids::bigint[]);

-- name: ManifestBodies :many
-- Past max_bytes in all, no content is returned. A manifest that is asked for twice counts twice.
SELECT wanted.id::bigint AS id, b.size_bytes, coalesce(b.storage_key, '')::text AS storage_key,
       (sum(b.size_bytes) OVER () > @max_bytes::bigint)::boolean AS too_large,
       (CASE WHEN sum(b.size_bytes) OVER () <= @max_bytes::bigint THEN b.content END)::bytea AS content
FROM unnest(@ids::bigint[]) AS wanted (id), LATERAL (
    SELECT s.size_bytes, s.storage_key, s.content FROM blobs s
    WHERE s.id = (SELECT f.blob_id FROM files f WHERE f.version_id = wanted.id AND f.role = 'manifest' LIMIT 1) AND s.damaged_at IS NULL OFFSET 0
) b;
