-- +goose Up
SELECT lock_for_migration('repositories, upstreams');

-- What a file's name stands for in a repository, for good. A seal outlasts a purge and an eviction.
CREATE TABLE file_seals (
    repository_id bigint NOT NULL,
    namespace_id  bigint NOT NULL,
    package       text COLLATE "C" NOT NULL,
    version       text COLLATE "C" NOT NULL,
    name          text COLLATE "C" NOT NULL,
    seal          text NOT NULL,
    PRIMARY KEY (repository_id, package, version, name),
    FOREIGN KEY (repository_id, namespace_id) REFERENCES repositories ON DELETE CASCADE
);

ALTER TABLE repositories ADD COLUMN write_once boolean NOT NULL DEFAULT false;
ALTER TABLE upstreams ADD COLUMN mutable_paths text[] NOT NULL DEFAULT '{}';
