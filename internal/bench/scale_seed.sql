-- Writes the rows that publishing the packages of the table "wanted" would have left in a new
-- installation. A package's versions are spread over the past year, so its rows lie far apart.
-- Every file is small enough to live in its blob's row. About one version in 200 is in the trash.

CREATE EXTENSION pgcrypto;

-- Checked once at the end, rather than row by row.
CREATE TEMP TABLE foreign_keys AS
SELECT oid, conrelid::regclass AS owner, conname, pg_get_constraintdef(oid) AS definition FROM pg_constraint WHERE contype = 'f';
DO $$ DECLARE k record; BEGIN
    FOR k IN SELECT * FROM foreign_keys LOOP EXECUTE format('ALTER TABLE %s DROP CONSTRAINT %I', k.owner, k.conname); END LOOP;
END $$;
ALTER TABLE files DISABLE TRIGGER USER;
SET purser.records_requirements = on;

CREATE FUNCTION pg_temp.digest_of(content bytea) RETURNS text LANGUAGE sql IMMUTABLE RETURN 'sha256:' || encode(sha256(content), 'hex');
CREATE FUNCTION pg_temp.bytes(content text) RETURNS bytea LANGUAGE sql STABLE RETURN convert_to(content, 'UTF8');
CREATE FUNCTION pg_temp.maven_key(number integer) RETURNS bytea LANGUAGE sql STABLE
RETURN '\x0f'::bytea || int2send(length(number::text)::smallint) || pg_temp.bytes(number::text);
CREATE FUNCTION pg_temp.descriptor(media_type text, content bytea) RETURNS text LANGUAGE sql STABLE
RETURN format('{"mediaType":"%s","digest":"%s","size":%s}', media_type, pg_temp.digest_of(content), length(content));

-- All the images of a package have one of these as their first layer.
CREATE TEMP TABLE bases AS SELECT id, pg_temp.bytes(repeat('base ' || id, 100)) AS content FROM generate_series(1, 20) id;

CREATE TEMP TABLE pushes AS
WITH timed AS (
    SELECT w.id AS package_id, w.format, w.name AS package, w.description, w.keywords, r.namespace_id, r.id AS repository_id,
           'default/' || r.name AS scope, n, n = w.versions - 1 AS newest, 1 + n / 100 AS major, 1 + n / 10 % 10 AS minor, 1 + n % 10 AS patch,
           now() - interval '360 days' * (1 - (n + w.id * 0.6180339 % 1) / w.versions)::float AS at
    FROM wanted w JOIN repositories r ON r.format = w.format, generate_series(0, w.versions - 1) n
), numbered AS (
    SELECT row_number() OVER (ORDER BY at, package_id) AS id, concat_ws('.', major, minor, patch) AS number, * FROM timed
)
SELECT numbered.*, 1 + package_id % 20 AS base_id,
       CASE WHEN id % 200 = 0 AND NOT newest AND (package_id > 3 OR n >= 100) THEN greatest(at, now() - interval '1 day') END AS deleted_at,
       CASE WHEN id % 3 > 0 THEN at + (now() - at) * (id * 0.7548776 % 1)::float END AS downloaded_at,
       pg_temp.bytes(package || ' ' || number || repeat('.', (id * 7919 % 100)::integer)) AS archive
FROM numbered;

-- A version's own files. Their IDs, which are their blobs' too, leave room for the bases.
CREATE TEMP TABLE parts AS
SELECT 20 + 4 * p.id + part.slot AS id, p.id AS version_id, p.namespace_id, p.repository_id, p.package_id, p.format, p.at,
       part.name, part.role, part.media_type, part.content
FROM pushes p, LATERAL (
    SELECT 0, regexp_replace(p.package, '.*/', '') || '-' || p.number || '.tgz', 'tarball', 'application/octet-stream', p.archive WHERE p.format = 'NPM'
    UNION ALL
    SELECT 0, split_part(p.package, ':', 2) || '-' || p.number || '.jar', '', 'application/java-archive', p.archive WHERE p.format = 'MAVEN'
    UNION ALL
    SELECT 1, split_part(p.package, ':', 2) || '-' || p.number || '.pom', '', 'text/plain', pg_temp.bytes(format(
        '<project><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version><description>%s</description></project>',
        split_part(p.package, ':', 1), split_part(p.package, ':', 2), p.number, p.description))
    WHERE p.format = 'MAVEN'
    UNION ALL
    SELECT image.* FROM (
        SELECT pg_temp.bytes(format('{"architecture":"amd64","os":"linux","comment":"%s"}', p.id)) AS config,
               'application/vnd.oci.image.config.v1+json' AS config_type, 'application/vnd.oci.image.layer.v1.tar+gzip' AS layer_type,
               'application/vnd.oci.image.manifest.v1+json' AS manifest_type
        WHERE p.format = 'OCI' OFFSET 0
    ) i, LATERAL (VALUES
        (0, pg_temp.digest_of(p.archive), 'layer', layer_type, p.archive),
        (1, pg_temp.digest_of(config), 'config', config_type, config),
        (2, 'manifest', 'manifest', manifest_type, pg_temp.bytes(format('{"schemaVersion":2,"mediaType":"%s","config":%s,"layers":[%s,%s]}',
            manifest_type, pg_temp.descriptor(config_type, config),
            pg_temp.descriptor(layer_type, (SELECT b.content FROM bases b WHERE b.id = p.base_id)), pg_temp.descriptor(layer_type, p.archive))))
    ) image
) part (slot, name, role, media_type, content);

CREATE TEMP TABLE published AS
SELECT p.*, coalesce(own.digest, p.number) AS name, own.size_bytes AS own_bytes, coalesce(length(b.content), 0) AS base_bytes
FROM pushes p
JOIN (SELECT version_id, sum(length(content)) AS size_bytes, max(pg_temp.digest_of(content)) FILTER (WHERE role = 'manifest') AS digest
      FROM parts GROUP BY version_id) own ON own.version_id = p.id
LEFT JOIN bases b ON b.id = p.base_id AND p.format = 'OCI'
ORDER BY p.id;

INSERT INTO blobs (id, namespace_id, size_bytes, sha256, content) OVERRIDING SYSTEM VALUE
SELECT b.id, n.id, length(b.content), sha256(b.content), b.content FROM bases b, namespaces n
WHERE b.id IN (SELECT base_id FROM pushes WHERE format = 'OCI');

INSERT INTO blobs (id, namespace_id, size_bytes, sha256, sha512, sha1, md5, content, created_at) OVERRIDING SYSTEM VALUE
SELECT id, namespace_id, length(content), sha256(content), CASE WHEN format <> 'OCI' THEN sha512(content) END,
       CASE WHEN format <> 'OCI' THEN digest(content, 'sha1') END, CASE WHEN format = 'MAVEN' THEN digest(content, 'md5') END, content, at
FROM parts;

INSERT INTO packages (id, namespace_id, repository_id, name, description, keywords, live_versions, size_bytes, revision,
                      created_at, changed_at, pushed_at, last_downloaded_at) OVERRIDING SYSTEM VALUE
SELECT w.id, s.namespace_id, s.repository_id, w.name, w.description, w.keywords, s.live, s.size_bytes, w.versions, s.first, s.last, s.last, s.downloaded_at
FROM wanted w JOIN (
    SELECT package_id, namespace_id, repository_id, count(*) - count(deleted_at) AS live, sum(own_bytes) + max(base_bytes) AS size_bytes,
           min(at) AS first, max(at) AS last, max(downloaded_at) AS downloaded_at
    FROM published GROUP BY 1, 2, 3
) s ON s.package_id = w.id ORDER BY s.last;

INSERT INTO versions (id, namespace_id, repository_id, package_id, name, sort_key, prerelease, release_name, metadata, media_type, artifact_type,
                      subject_digest, platform, size_bytes, published_by, created_at, pushed_at, last_downloaded_at, deleted_at) OVERRIDING SYSTEM VALUE
SELECT id, namespace_id, repository_id, package_id, name,
       CASE format WHEN 'NPM' THEN int8send(major) || int8send(minor) || int8send(patch) || '\x03'
                   WHEN 'MAVEN' THEN pg_temp.maven_key(major) || pg_temp.maven_key(minor) || pg_temp.maven_key(patch) || '\x09' ELSE '' END,
       false, '',
       pg_temp.bytes(CASE format WHEN 'MAVEN' THEN format('{"description":"%s"}', description) WHEN 'NPM' THEN format(
           '{"name":"%s","version":"%s","description":"%s","keywords":%s,"dependencies":{"one":"^1.0.0"},"dist":{"shasum":"%s","integrity":"sha512-%s"},"_hasShrinkwrap":false}',
           package, number, description, to_json(keywords), encode(digest(archive, 'sha1'), 'hex'), replace(encode(sha512(archive), 'base64'), E'\n', '')) END),
       CASE format WHEN 'OCI' THEN 'application/vnd.oci.image.manifest.v1+json' ELSE '' END,
       CASE format WHEN 'OCI' THEN 'application/vnd.oci.image.config.v1+json' ELSE '' END,
       '', CASE format WHEN 'OCI' THEN 'linux/amd64' ELSE '' END, own_bytes + base_bytes, 'admin', at, at, downloaded_at, deleted_at
FROM published;

INSERT INTO files (id, namespace_id, repository_id, package_id, version_id, name, role, media_type, build, blob_id, pushed_at) OVERRIDING SYSTEM VALUE
SELECT f.id, p.namespace_id, p.repository_id, p.package_id, p.version_id, f.name, p.role, p.media_type, '', f.blob_id, p.at
FROM parts p, LATERAL (
    SELECT p.id - 1, pg_temp.digest_of(b.content), b.id FROM bases b WHERE p.role = 'layer' AND b.id = 1 + p.package_id % 20
    UNION ALL
    SELECT p.id, p.name, p.id
) f (id, name, blob_id);

INSERT INTO holder_changes (namespace_id, blob_id) SELECT namespace_id, id FROM blobs WHERE id IN (SELECT id FROM bases);

INSERT INTO listings (version_id, namespace_id, description, keywords)
SELECT id, namespace_id, description, keywords FROM published WHERE format <> 'OCI';

INSERT INTO requirements (version_id, namespace_id, format, name, range)
SELECT id, namespace_id, format, 'one', '^1.0.0' FROM published WHERE format = 'NPM';

INSERT INTO tags (namespace_id, repository_id, package_id, version_id, name, subject_digest, updated_at, pushed_at, deleted_at)
SELECT namespace_id, repository_id, package_id, id, CASE format WHEN 'OCI' THEN number ELSE 'latest' END, '', at, at, deleted_at
FROM published WHERE format = 'OCI' OR format = 'NPM' AND newest;

INSERT INTO tombstones (namespace_id, kind, repository_id, package_id, version_id, package_name, version_name, name, deleted_by, deleted_at, purge_at)
SELECT namespace_id, 'VERSION', repository_id, package_id, id, package, '', name, 'admin', deleted_at, deleted_at + interval '7 days'
FROM published WHERE deleted_at IS NOT NULL;

INSERT INTO audit_events (occurred_at, actor, address, action, namespace_id, repository_id, scope, package, name, changes)
SELECT e.at, 'admin', '127.0.0.1', e.action, p.namespace_id, p.repository_id, p.scope, p.package, e.name, e.changes
FROM published p, LATERAL (
    SELECT p.at, 'version.publish', p.name, NULL::jsonb
    UNION ALL
    SELECT p.at, 'tag.set', CASE p.format WHEN 'OCI' THEN p.number ELSE 'latest' END, format('[{"field":"version","to":"%s"}]', p.name)::jsonb
    WHERE p.format <> 'MAVEN'
    UNION ALL
    SELECT p.at, 'file.publish', format('%s/%s-%1$s.%3$s', p.number, split_part(p.package, ':', 2), kind), NULL
    FROM (VALUES ('jar'), ('pom')) file (kind) WHERE p.format = 'MAVEN'
    UNION ALL
    SELECT p.at, 'version.update', p.name, NULL WHERE p.format = 'MAVEN'
    UNION ALL
    SELECT p.deleted_at, 'version.delete', p.name, NULL WHERE p.deleted_at IS NOT NULL
) e (at, action, name, changes);

INSERT INTO operations (namespace_id, kind, state, dry_run, description, request, created_by, created_from, total_count, finished_at)
SELECT namespace_id, 'RECONCILE', 'SUCCEEDED', false, 'Check the counters against the rows', '{}', 'admin', '127.0.0.1', 0, clock_timestamp()
FROM published WHERE id % 100 = 0;

-- From the plan rather than from the rows, so that a reconciliation checks one against the other.
UPDATE repository_totals t SET artifacts_count = s.live, size_bytes = s.own_bytes + s.base_bytes, file_bytes = s.file_bytes
FROM (SELECT repository_id, count(*) - count(deleted_at) AS live, sum(own_bytes) AS own_bytes, sum(own_bytes + base_bytes) AS file_bytes,
             (SELECT coalesce(sum(length(content)), 0) FROM bases WHERE id IN (
                  SELECT base_id FROM pushes i WHERE i.format = 'OCI' AND i.repository_id = published.repository_id)) AS base_bytes
      FROM published GROUP BY repository_id) s
WHERE t.repository_id = s.repository_id;
WITH folded AS (DELETE FROM tallies RETURNING *)
UPDATE repository_totals t SET packages_count = (SELECT coalesce(sum(packages_count), 0) FROM folded WHERE folded.repository_id = t.repository_id);
UPDATE namespace_totals
SET components_count = (SELECT count(*) FROM pushes), deduplicated_size_bytes = (SELECT sum(size_bytes) FROM repository_totals), last_reconciled_at = now();

SELECT setval(pg_get_serial_sequence(name, 'id'), (SELECT max(id) FROM parts)) FROM unnest(ARRAY['blobs', 'files', 'versions', 'packages']) name;

ALTER TABLE files ENABLE TRIGGER USER;
RESET purser.records_requirements;
DO $$ DECLARE k record; BEGIN
    FOR k IN SELECT * FROM foreign_keys ORDER BY oid LOOP EXECUTE format('ALTER TABLE %s ADD CONSTRAINT %I %s', k.owner, k.conname, k.definition); END LOOP;
END $$;
DROP TABLE wanted, foreign_keys, bases, pushes, parts, published;
DROP EXTENSION pgcrypto;
