package postgres_test

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
)

const createNotes = "CREATE TABLE notes AS SELECT 1 AS n;"

func steps(statements ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for i, statement := range statements {
		files[fmt.Sprintf("%03d_step.sql", i+1)] = &fstest.MapFile{Data: []byte("-- +goose Up\n" + statement + "\n")}
	}
	return files
}

func TestNodesMigrateOnceBetweenThem(t *testing.T) {
	t.Parallel()
	url := pgtest.EmptyURL(t) + "&pool_max_conns=1"
	files := steps(createNotes, "UPDATE notes SET n = n + 1;", "-- +goose NO TRANSACTION\nCREATE INDEX CONCURRENTLY ON notes (n);")
	const nodes = 4
	results := make(chan error, nodes)
	for range nodes {
		pool := open(t, url)
		go func() { results <- postgres.Migrate(t.Context(), pool, files) }()
	}
	for range nodes {
		must(t, <-results)
	}
	pool := open(t, url)
	wantValue(t, pool, "SELECT n FROM notes", 2)
	wantValue(t, pool, "SELECT count(*) FROM river_job", 0)
}

func TestMigrateRefusesANewerDatabase(t *testing.T) {
	t.Parallel()
	pool := open(t, pgtest.EmptyURL(t))
	must(t, postgres.Migrate(t.Context(), pool, steps(createNotes, "SELECT 1;")))
	wantOneLine(t, postgres.Migrate(t.Context(), pool, steps(createNotes)), "its schema is at version 2 and")

	execute(t, pool, "INSERT INTO river_migration (line, version) VALUES ('main', 999)")
	wantOneLine(t, postgres.Migrate(t.Context(), pool, steps(createNotes, "SELECT 1;", "DELETE FROM notes;")), "its job queue at 999")
	wantValue(t, pool, "SELECT count(*) FROM notes", 1)
}

func TestFailedMigrationCanBeRetried(t *testing.T) {
	t.Parallel()
	pool := open(t, pgtest.EmptyURL(t))
	wantOneLine(t, postgres.Migrate(t.Context(), pool, steps(createNotes+"\nSELECT 1/0;")), "division by zero")
	must(t, postgres.Migrate(t.Context(), pool, steps(createNotes)))
}
