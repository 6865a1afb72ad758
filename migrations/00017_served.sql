-- +goose Up
-- What was sent through a repository's URL. No foreign keys, so that a purge leaves the bill.
CREATE TABLE served_by_repository (
    day date NOT NULL,
    namespace_id bigint NOT NULL,
    repository_id bigint NOT NULL,
    served_bytes bigint NOT NULL,
    downloads_count bigint NOT NULL,
    PRIMARY KEY (day, repository_id)
) WITH (fillfactor = 70);

-- The same, by package. The name is empty for what belongs to none, such as a search.
CREATE TABLE served_by_package (
    day date NOT NULL,
    namespace_id bigint NOT NULL,
    repository_id bigint NOT NULL,
    package text COLLATE "C" NOT NULL,
    served_bytes bigint NOT NULL,
    downloads_count bigint NOT NULL,
    PRIMARY KEY (repository_id, day, package)
) WITH (fillfactor = 85);

-- The last batch that each run of a node wrote, so that one whose commit went unanswered counts once.
CREATE TABLE served_batches (
    writer text PRIMARY KEY,
    batch bigint NOT NULL,
    day date NOT NULL
);
