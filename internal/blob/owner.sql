-- name: InstallationID :one
SELECT id::text FROM storage_owner;

-- name: DatabaseIdentity :one
-- A dump changes the identity, and a physical clone does not. Any other server process has another start.
SELECT ((pg_control_system()).system_identifier || '/' || d.oid)::text AS identity,
       extract(epoch FROM pg_postmaster_start_time())::text AS server_start, pg_is_in_recovery() AS standby
FROM pg_catalog.pg_database d WHERE d.datname = current_database();

-- name: Ownership :one
SELECT id::text, claimed, tokens, doubt, (now() - minted_at)::interval AS token_age,
       (SELECT sum(found) FROM unnest(strays) found)::bigint AS strays,
       coalesce(pg_sequence_last_value(pg_get_serial_sequence('blobs', 'id')), 0)::bigint AS last_blob
FROM storage_owner;

-- name: LockOwnership :exec
SELECT FROM storage_owner FOR UPDATE;

-- name: MintToken :exec
-- Of the nodes that have just written a token, one mints the next. The older ones are for a write that lands late.
UPDATE storage_owner SET tokens = tokens[greatest(cardinality(tokens) - 62, 1):] || gen_random_uuid()::text, minted_at = now()
WHERE tokens[cardinality(tokens)] = @written::text;

-- name: RecordDoubt :exec
UPDATE storage_owner SET doubt = @doubt;

-- name: TakeStorage :one
-- No copy of the database can know a token that is made here.
UPDATE storage_owner SET claimed = true, doubt = '', minted_at = now(), tokens = tokens || gen_random_uuid()::text
RETURNING id::text, tokens[cardinality(tokens)]::text AS token;

-- name: SomeStorageKeys :many
SELECT storage_key::text FROM blobs WHERE storage_key IS NOT NULL LIMIT 20;

-- name: SetInstallationID :exec
UPDATE storage_owner SET id = sqlc.arg(id)::text::uuid;
