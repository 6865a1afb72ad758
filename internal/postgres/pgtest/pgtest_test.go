package pgtest_test

import (
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func hasTable(t *testing.T, pool *pgxpool.Pool, name string) (exists bool) {
	t.Helper()
	if err := pool.QueryRow(t.Context(), "SELECT to_regclass($1) IS NOT NULL", name).Scan(&exists); err != nil {
		t.Fatal(err)
	}
	return exists
}

func TestDatabasesAreMigratedAndSeparate(t *testing.T) {
	t.Parallel()
	first := pgtest.New(t)
	if _, err := first.Exec(t.Context(), "CREATE TABLE only_here ()"); err != nil {
		t.Fatal(err)
	}
	second := pgtest.New(t)
	if !hasTable(t, second, "river_job") || !hasTable(t, second, "goose_db_version") {
		t.Error("the database is not migrated")
	}
	if hasTable(t, second, "only_here") {
		t.Error("one database has another's table")
	}
}

func TestEmptyDatabaseIsNotMigrated(t *testing.T) {
	t.Parallel()
	pool, err := postgres.Open(t.Context(), pgtest.EmptyURL(t))
	if err != nil {
		t.Fatal(err)
	}
	defer pool.Close()
	if hasTable(t, pool, "river_job") {
		t.Error("the database is migrated")
	}
}
