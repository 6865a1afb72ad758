package postgres_test

import (
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
)

func TestMain(m *testing.M) {
	if dir := os.Getenv(parentDirVariable); dir != "" {
		os.Exit(runParent(dir))
	}
	pgtest.Main(m)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, url string) *pgxpool.Pool {
	t.Helper()
	pool, err := postgres.Open(t.Context(), url)
	must(t, err)
	t.Cleanup(pool.Close)
	return pool
}

func execute(t *testing.T, pool *pgxpool.Pool, sql string) {
	t.Helper()
	_, err := pool.Exec(t.Context(), sql)
	must(t, err)
}

func wantValue[T comparable](t *testing.T, pool *pgxpool.Pool, sql string, want T) {
	t.Helper()
	var got T
	must(t, pool.QueryRow(t.Context(), sql).Scan(&got))
	if got != want {
		t.Errorf("%s = %v, want %v", sql, got, want)
	}
}

func wantOneLine(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "\n") {
		t.Fatalf("got error %v, want one line with %q", err, part)
	}
}
