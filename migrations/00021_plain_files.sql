-- +goose Up
SELECT lock_for_migration('repositories, upstreams');

ALTER TABLE repositories ADD COLUMN write_once boolean NOT NULL DEFAULT false;
ALTER TABLE upstreams ADD COLUMN mutable_paths text[] NOT NULL DEFAULT '{}';
