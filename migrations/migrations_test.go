package migrations_test

import (
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/migrations"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestARunThatWasHeldBackBeforeThereWasAColumnIsStillKnown(t *testing.T) {
	ctx, released := t.Context(), fstest.MapFS{}
	for _, name := range testkit.Must(fs.Glob(migrations.FS, "0000?_*.sql"))(t) {
		released[name] = &fstest.MapFile{Data: testkit.Must(migrations.FS.ReadFile(name))(t)}
	}
	pool := testkit.Must(postgres.Open(ctx, pgtest.EmptyURL(t)))(t)
	defer pool.Close()
	testkit.Check(t, postgres.Migrate(ctx, pool, released))
	testkit.Must(pool.Exec(ctx, `
		INSERT INTO namespaces (slug, trash_retention_seconds) VALUES ('acme', 0);
		INSERT INTO operations (namespace_id, request, created_from, kind, dry_run, created_by, description) VALUES
			(1, '{}', '', 'CLEANUP', true, '(system)', 'Scheduled cleanup of acme/one, held back: it would take more than 50% of the versions'),
			(1, '{}', '', 'CLEANUP', false, '(system)', 'Scheduled cleanup of acme/one'),
			(1, '{}', '', 'DELETE', true, 'admin', 'Delete version a, held back: b of lib in acme/one')`))(t)
	testkit.Check(t, postgres.Migrate(ctx, pool, migrations.FS))
	var got []string
	testkit.Check(t, pool.QueryRow(ctx, `SELECT array_agg(coalesce(held_back_from, 'no') ORDER BY id) FROM operations`).Scan(&got))
	if want := []string{"Scheduled cleanup of acme/one", "no", "no"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
