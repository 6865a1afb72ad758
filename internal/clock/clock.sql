-- name: Read :one
SELECT seen_at, jumped_from, jumped_to, now()::timestamptz AS now FROM clock;

-- name: Advance :exec
UPDATE clock SET seen_at = now(), jumped_from = coalesce(jumped_from, sqlc.narg(jumped_from)), jumped_to = coalesce(jumped_to, sqlc.narg(jumped_to));

-- name: Accept :exec
UPDATE clock SET jumped_from = NULL, jumped_to = NULL;
