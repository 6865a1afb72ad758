package postgres_test

import (
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/migrations"
)

func TestMigratingOnAServerThatSomeoneElseManages(t *testing.T) {
	t.Parallel()
	server, err := postgres.StartPrivate(t.Context(), postgres.PrivateConfig{Dir: t.TempDir(), Disposable: true})
	must(t, err)
	t.Cleanup(func() { must(t, server.Stop()) })
	admin := open(t, server.URLFor("postgres", "postgres"))
	migrate := func() error {
		return postgres.Migrate(t.Context(), open(t, server.URLFor("purser", "postgres")), migrations.FS)
	}

	const grant = `GRANT CREATE, USAGE ON SCHEMA public TO "purser"`
	wantOneLine(t, migrate(), grant)
	execute(t, admin, grant)
	wantOneLine(t, migrate(), "CREATE EXTENSION pg_trgm")
	for statement := range strings.SplitSeq("CREATE SCHEMA extensions; CREATE EXTENSION pg_trgm SCHEMA extensions; GRANT USAGE ON SCHEMA extensions TO purser", ";") {
		execute(t, admin, statement)
	}
	must(t, migrate())
	wantValue(t, admin, "SELECT count(*) FROM pg_tables WHERE schemaname = 'extensions'", 0)
}
