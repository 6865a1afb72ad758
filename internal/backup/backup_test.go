package backup_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/backup"
	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/lifecycle"
	"github.com/purser-registry/purser/internal/outbound"
	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/progress"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/webhooks"
	"github.com/purser-registry/purser/migrations"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// original is an installation with a backup folder.
type original struct {
	*testkit.Kit
	repository *catalog.Repository
	job        backup.Backup
}

func newOriginal(t *testing.T) original {
	t.Parallel()
	k := testkit.New(t)
	return original{k, k.NewRepository(catalog.NewRepository{Name: "one", Format: "TEST"}), backup.Backup{
		Pool: k.Pool, Storage: testkit.Must(blob.OpenDisk(k.BlobDir))(t), Folder: backup.Folder(t.TempDir()), Meter: &progress.Meter{},
	}}
}

func content(fill byte) []byte { return bytes.Repeat([]byte{fill}, blob.InlineLimit+1) }

func (o original) overwrite(name string, fill byte) {
	testkit.Check(o.T, o.Publish(o.repository, catalog.Publication{
		Package: "lib", Version: &catalog.NewVersion{Name: "1", SortKey: []byte("1")},
		Files: []catalog.NewFile{{Name: name, Overwrite: true, Upload: o.Upload(content(fill))}},
	}))
}

func (o original) collect() {
	o.Finish(o.Lifecycle.StartCollect(o.T.Context(), testkit.Actor(), o.Namespace))
}

func (o original) backUp() backup.Transfer {
	_, done, err := o.job.Run(o.T.Context())
	testkit.Check(o.T, err)
	return done
}

func (o original) saved(fill byte) string {
	name := fmt.Sprintf("%x", sha256.Sum256(content(fill)))
	return filepath.Join(string(o.job.Folder), "blobs", name[:2], name)
}

func (o original) newRestore() backup.Restore {
	pool := testkit.Must(postgres.Open(o.T.Context(), pgtest.EmptyURL(o.T)))(o.T)
	o.T.Cleanup(pool.Close)
	return backup.Restore{
		Pool: pool, Storage: testkit.Must(blob.OpenDisk(o.T.TempDir()))(o.T), Folder: o.job.Folder,
		Snapshot: testkit.Must(o.job.Folder.Open(""))(o.T), Migrations: migrations.FS, Key: "key", Meter: &progress.Meter{},
	}
}

func selectText(t *testing.T, pool *pgxpool.Pool, query string) (text string) {
	t.Helper()
	testkit.Check(t, pool.QueryRow(t.Context(), query).Scan(&text))
	return text
}

// pausing stops a backup between its rows and its blobs.
type pausing struct {
	blob.Storage
	reached func()
	resume  chan struct{}
}

func (p pausing) Size(ctx context.Context, key string) (int64, error) {
	p.reached()
	<-p.resume
	return p.Storage.Size(ctx, key)
}

func TestCollectedBytesWaitForABackup(t *testing.T) {
	o := newOriginal(t)
	o.overwrite("jar", 'a')
	reached, resume, ended := make(chan struct{}), make(chan struct{}), make(chan backup.Transfer, 1)
	paused := o.job
	paused.Storage = pausing{o.job.Storage, sync.OnceFunc(func() { close(reached) }), resume}
	go func() {
		_, done, err := paused.Run(t.Context())
		if err != nil {
			t.Error(err)
		}
		ended <- done
	}()
	select {
	case <-reached:
	case <-ended:
		t.FailNow()
	}
	o.overwrite("jar", 'b')
	o.collect()
	if rows, files := o.Count(`SELECT count(*) FROM blobs`), o.StoredFiles(); rows != 1 || files != 2 {
		t.Errorf("during the backup: %d blobs and %d files, want 1 and 2", rows, files)
	}
	close(resume)
	if done := <-ended; done.Copied != 1 || done.Damaged != 0 {
		t.Errorf("got %+v, want the collected blob copied", done)
	}
	testkit.Must(os.Stat(o.saved('a')))(t)
	if o.collect(); o.StoredFiles() != 1 {
		t.Error("the collected bytes outlast the backup")
	}

	o.job.Keep = 1
	o.backUp()
	testkit.Must(os.Stat(o.saved('b')))(t)
	if _, err := os.Stat(o.saved('a')); !errors.Is(err, fs.ErrNotExist) || len(testkit.Must(o.job.Folder.Snapshots())(t)) != 1 {
		t.Errorf("the first snapshot or its blob was kept: %v", err)
	}
}

func TestRestoreResumesAndThenMigrates(t *testing.T) {
	o := newOriginal(t)
	o.overwrite("jar", 'a')
	o.overwrite("pom", 'b')
	o.backUp()

	restore, later := o.newRestore(), fstest.MapFS{"09999_later.sql": {Data: []byte("-- +goose Up\nALTER TABLE files RENAME build TO renamed;\n")}}
	for _, name := range testkit.Must(fs.Glob(migrations.FS, "*.sql"))(t) {
		later[name] = &fstest.MapFile{Data: testkit.Must(fs.ReadFile(migrations.FS, name))(t)}
	}
	restore.Migrations = later
	testkit.Check(t, os.WriteFile(o.saved('b'), content('x'), 0o600))
	if _, err := restore.Run(t.Context()); !errors.Is(err, backup.ErrDamaged) {
		t.Fatalf("got %v from a damaged backup", err)
	}
	testkit.Check(t, os.WriteFile(o.saved('b'), content('b'), 0o600))
	if done := testkit.Must(restore.Run(t.Context()))(t); done.Copied != 1 || done.Damaged != 0 {
		t.Errorf("got %+v, want only the second blob copied", done)
	}
	if got := selectText(t, restore.Pool, `SELECT count(renamed)::text FROM files`); got != "2" {
		t.Errorf("%s files were migrated, want 2", got)
	}
	testkit.CheckBooks(t, restore.Pool)
	for _, query := range []string{
		`SELECT string_agg(b::text, ' ' ORDER BY id) FROM blobs b`,
		`SELECT string_agg(conname || pg_get_constraintdef(oid), ' ' ORDER BY conname) FROM pg_constraint WHERE contype = 'f'`,
		`SELECT nextval('files_id_seq')::text`,
	} {
		if got, want := selectText(t, restore.Pool, query), selectText(t, o.Pool, query); got != want {
			t.Errorf("%s: got %s, want %s", query, got, want)
		}
	}
}

func TestARestoreLiftsTheMarkOfABlobThatTheBackupHasWhole(t *testing.T) {
	o := newOriginal(t)
	o.overwrite("jar", 'a')
	o.backUp()
	testkit.Check(t, os.RemoveAll(o.BlobDir))
	testkit.Must(o.Pool.Exec(t.Context(), `UPDATE blobs SET damaged_at = now()`))(t)
	o.backUp()
	restore := o.newRestore()
	testkit.Must(restore.Run(t.Context()))(t)
	if got := selectText(t, restore.Pool, `SELECT count(*) || ' ' || count(damaged_at) FROM blobs`); got != "1 0" {
		t.Errorf("blobs and damaged ones: %s, want 1 0", got)
	}
}

func TestSearchesWorkAfterARestoreIntoAnotherLocale(t *testing.T) {
	o := newOriginal(t)
	testkit.Check(t, o.Publish(o.repository, catalog.Publication{
		Package: "lib", Version: &catalog.NewVersion{Name: "1", SortKey: []byte("1")}, Listing: &catalog.Listing{Description: "Übersetzer"},
	}))
	o.backUp()
	restore := o.newRestore()
	restore.Pool = testkit.Must(postgres.Open(t.Context(), pgtest.EmptyURLIn(t, "C.UTF-8")))(t)
	t.Cleanup(restore.Pool.Close)
	testkit.Must(restore.Run(t.Context()))(t)
	if got := selectText(t, restore.Pool, `SELECT about FROM search_entries`); got != "übersetzer" {
		t.Errorf("searches would look in %q", got)
	}
}

func TestUpstreamsPoliciesAndWebhooksAreRestored(t *testing.T) {
	o, ctx := newOriginal(t), t.Context()
	upstream := &catalog.Upstream{URL: "https://registry.example.com", SealedSecret: o.Remotes.Seal("hunter2"), Deny: catalog.Patterns{List: []string{"{a,b}*"}}}
	cache := o.NewRepository(catalog.NewRepository{Name: "cache", Format: "TEST", Kind: catalog.Remote, RepositorySettings: catalog.RepositorySettings{Upstream: upstream}})
	o.NewRepository(catalog.NewRepository{Name: "all", Format: "TEST", Kind: catalog.Virtual, RepositorySettings: catalog.RepositorySettings{MemberNames: []string{"one", "cache"}}})
	policy := &lifecycle.Policy{Rules: []*lifecycle.Rule{{KeepNewest: new(2)}}, MaxSharePercent: 50}
	testkit.Check(t, o.Lifecycle.SetPolicy(ctx, testkit.Actor(), o.Namespace, cache, policy))
	hooks := webhooks.New(o.Pool, o.Jobs, "key", outbound.Policy{Allow: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}}, o.Logger)
	endpoint := httptest.NewServer(http.NotFoundHandler())
	defer endpoint.Close()
	_, _, err := hooks.Create(ctx, testkit.Actor(), access.InRepository(cache), webhooks.Settings{URL: endpoint.URL, Enabled: true})
	testkit.Check(t, err)
	testkit.Check(t, o.Publish(cache, catalog.Publication{
		Package: "app", Version: &catalog.NewVersion{Name: "1"}, Children: []catalog.Child{{Name: "unfetched"}},
		Files: []catalog.NewFile{{Name: "unfetched", Digest: fmt.Sprintf("sha256:%064d", 0)}},
	}))
	o.backUp()
	restore := o.newRestore()
	testkit.Must(restore.Run(ctx))(t)
	for _, table := range []string{"upstreams", "repository_members", "files", "edges", "cleanup_policies", "webhooks", "webhook_deliveries"} {
		query := `SELECT coalesce(string_agg(r::text, ' ' ORDER BY r::text), '') FROM ` + table + ` r`
		if got, want := selectText(t, restore.Pool, query), selectText(t, o.Pool, query); got != want || want == "" {
			t.Errorf("%s: got %q, want %q", table, got, want)
		}
	}
	testkit.CheckBooks(t, restore.Pool)
}
