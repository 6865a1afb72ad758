package events_test

import (
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/trash"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// expectLog requires the events since the last call, one a line.
func expectLog(k *testkit.Kit, want ...string) {
	k.T.Helper()
	rows := testkit.Must(k.Pool.Query(k.T.Context(), `WITH e AS (DELETE FROM audit_events RETURNING *)
		SELECT concat_ws(' ', action, scope, nullif(package, ''), name,
			(SELECT string_agg(concat(c->>'field', ':', c->>'from', '>', c->>'to'), ' ') FROM jsonb_array_elements(changes) c))
		FROM e ORDER BY occurred_at, id`))(k.T)
	if got := strings.Join(testkit.Must(pgx.CollectRows(rows, pgx.RowTo[string]))(k.T), "\n"); got != strings.Join(want, "\n") {
		k.T.Errorf("got\n%s\nwant\n%s", got, strings.Join(want, "\n"))
	}
}

func TestEventsSayWhatChanged(t *testing.T) {
	t.Parallel()
	k, ctx := testkit.New(t), t.Context()
	expectLog(k, "token.create  admin token role:>ADMIN", "namespace.create acme acme state:>ACTIVE trashRetention:>7d")
	images := k.NewRepository(catalog.NewRepository{Name: "images", Format: "OCI"})
	testkit.Must(k.Catalog.UpdateRepository(ctx, testkit.Actor(), images, func(settings *catalog.RepositorySettings) {
		settings.Visibility, settings.ImmutableTags = catalog.Public, []string{"v*", "a"}
	}))(t)
	for _, quota := range []*int64{new(int64(1000)), nil} {
		testkit.Must(k.Catalog.UpdateNamespace(ctx, testkit.Actor(), k.Namespace.ID, func(n *catalog.Namespace) { n.QuotaBytes = quota }))(t)
	}
	expectLog(k,
		"repository.create acme/images images format:>OCI kind:>HOSTED versionPolicy:>ANY visibility:>PRIVATE",
		`repository.update acme/images images immutableTags:>["v*" "a"] visibility:PRIVATE>PUBLIC`,
		"namespace.update acme acme quotaBytes:>1000",
		"namespace.update acme acme quotaBytes:1000>")

	for _, name := range []string{"one", "two"} {
		version := &catalog.NewVersion{Name: name, Identity: catalog.ContentAddressed, SortKey: []byte{}}
		testkit.Check(t, k.Publish(images, catalog.Publication{Package: "app", Version: version, Tags: []catalog.NewTag{{Name: "edge"}}}))
	}
	expectLog(k,
		"version.publish acme/images app one", "tag.set acme/images app edge version:>one",
		"version.publish acme/images app two", "tag.set acme/images app edge version:one>two")

	grow := func(file, content string) error {
		return k.Publish(images, catalog.Publication{
			Package: "lib", Version: &catalog.NewVersion{Name: "1.0", SortKey: []byte{}},
			Files: []catalog.NewFile{{Name: file, Upload: k.Upload([]byte(content))}},
		})
	}
	testkit.Check(t, grow("jar", "a"))
	testkit.Check(t, grow("pom", "b"))
	if err := grow("jar", "other"); !fault.Is(err, fault.Conflict) {
		t.Fatalf("got %v, want a conflict", err)
	}
	expectLog(k, "version.publish acme/images lib 1.0", "file.publish acme/images lib 1.0/jar", "file.publish acme/images lib 1.0/pom")

	emptying := testkit.Must(k.Trash.StartEmpty(ctx, testkit.Actor(), k.Namespace, images, trash.Filter{}, false))(t)
	testkit.Must(k.Operations.Cancel(ctx, testkit.Actor(), emptying))(t)
	expectLog(k, "operation.start acme/images 1 description:>"+emptying.Description+" kind:>PURGE", "operation.cancel acme/images 1")
}

func TestRetentionTakesOnlyOldEvents(t *testing.T) {
	t.Parallel()
	k := testkit.New(t)
	testkit.Must(k.Pool.Exec(t.Context(), `INSERT INTO audit_events (occurred_at, actor, address, action, scope, package, name)
		SELECT now() - hours * interval '1 hour', '', '', 'session.start', '', '', hours::text FROM generate_series(1, 2500), unnest('{23, 25}'::int[]) hours`))(t)
	events.Retain(k.Pool, k.Jobs, 24*time.Hour, time.Hour)
	k.StartJobs()
	k.Await(`SELECT NOT EXISTS (SELECT FROM audit_events WHERE name = '25')`)
	if kept := k.Count(`SELECT count(*) FROM audit_events WHERE name = '23'`); kept != 2500 {
		t.Errorf("%d recent events are left of 2500", kept)
	}
}

func TestExpand(t *testing.T) {
	t.Parallel()
	got := testkit.Must(events.Expand([]string{"*.publish", "blob.*", "tag.set", "*.repair", "*.refresh"}))(t)
	if want := "version.publish file.publish blob.delete tag.set file.repair repository.refresh"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
	for _, pattern := range []string{"", "*", "*.*", "version", "version.pub*", "version.published", "versions.*", "tag.se?"} {
		if _, err := events.Expand([]string{pattern}); !fault.Is(err, fault.Invalid) {
			t.Errorf("%q: got %v", pattern, err)
		}
	}
}
