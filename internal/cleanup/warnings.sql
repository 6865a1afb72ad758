-- name: OtherTags :many
SELECT t.version_id, (array_agg(t.name ORDER BY t.name))[:20]::text[] AS tags, count(*) AS count FROM tags t
WHERE t.version_id = ANY (@version_ids::bigint[]) AND t.deleted_at IS NULL AND t.subject_digest = '' AND t.name !~ @expected::text
  AND (SELECT v.media_type <> '' FROM versions v WHERE v.id = t.version_id)
GROUP BY t.version_id;

-- name: Detached :many
-- What some versions and tags are attached to, if that stays. Staying are versions whose entries are about to be blocked.
WITH attached AS (
    SELECT n.kept_id::bigint AS id, n.kept_id::bigint AS version_id, n.keeper_id::bigint AS subject_id FROM needed n
    WHERE n.kept_id = ANY (@version_ids::bigint[]) AND NOT n.listed
    UNION
    SELECT t.id, t.version_id, s.id
    FROM tags t, LATERAL (SELECT v.id FROM versions v WHERE v.package_id = t.package_id AND v.name = t.subject_digest OFFSET 0) s
    WHERE t.id = ANY (@tag_ids::bigint[]) AND t.subject_digest <> ''
      AND (SELECT own.subject_digest FROM versions own WHERE own.id = t.version_id) <> t.subject_digest
)
SELECT a.id::bigint AS id, subject.name AS subject,
       ARRAY(SELECT t.name FROM tags t WHERE t.version_id = a.subject_id AND t.deleted_at IS NULL ORDER BY t.name LIMIT 3)::text[] AS subject_tags,
       coalesce(signatures.own, false)::boolean AS signature, coalesce(signatures.other, false)::boolean AS still_signed
FROM attached a
JOIN LATERAL (SELECT v.name, v.deleted_at FROM versions v WHERE v.id = a.subject_id OFFSET 0) subject ON subject.deleted_at IS NULL
JOIN LATERAL (
    SELECT bool_or(r.id = a.version_id) AS own, bool_or(r.id <> a.version_id AND (r.id = ANY (@staying::bigint[]) OR NOT EXISTS (
        SELECT FROM operation_entries e
        WHERE e.operation_id = @operation_id AND e.target_id = r.id AND e.target_id <> 0 AND e.target_kind = 'VERSION'
          AND coalesce(e.outcome, 'APPLIED') = 'APPLIED' OFFSET 0))) AS other
    FROM needs n, LATERAL (SELECT v.id, v.artifact_type FROM versions v WHERE v.id = n.kept_id AND v.deleted_at IS NULL OFFSET 0) r
    WHERE n.keeper_id = a.subject_id AND NOT n.listed AND (r.artifact_type ~ 'cosign[.].*sig|sigstore|notary|signature' OR EXISTS (
        SELECT FROM tags t WHERE t.version_id = r.id AND t.deleted_at IS NULL AND t.subject_digest <> '' AND t.name LIKE '%.sig' OFFSET 0))
) signatures ON true
WHERE a.subject_id = ANY (@staying::bigint[]) OR NOT EXISTS (
    SELECT FROM operation_entries e
    WHERE e.operation_id = @operation_id AND e.target_id = a.subject_id AND e.target_id <> 0 AND e.target_kind = 'VERSION'
      AND coalesce(e.outcome, 'APPLIED') = 'APPLIED' OFFSET 0);
