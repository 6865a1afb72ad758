-- name: SealOf :one
SELECT seal FROM file_seals WHERE repository_id = @repository_id AND package = @package AND version = @version AND name = @name;

-- name: CreateSeal :exec
INSERT INTO file_seals (repository_id, namespace_id, package, version, name, seal)
VALUES (@repository_id, @namespace_id, @package, @version, @name, @seal) ON CONFLICT DO NOTHING;
