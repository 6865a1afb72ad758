package capacity_test

import (
	"fmt"
	"testing"

	"github.com/purser-registry/purser/internal/capacity"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/jobs"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// stock gives the kit so many versions of 10 bytes, one in 200 of them in the trash, and more namespaces with a history.
func stock(k *testkit.Kit, versions, namespaces, days int) {
	repository := k.NewRepository(catalog.NewRepository{Name: "libs", Format: "TEST"})
	testkit.Must(k.Pool.Exec(k.T.Context(), fmt.Sprintf(`
		INSERT INTO packages (id, namespace_id, repository_id, name) OVERRIDING SYSTEM VALUE SELECT i, %[1]d, %[2]d, i FROM generate_series(0, %[3]d / 100) i;
		INSERT INTO blobs (id, namespace_id, size_bytes, sha256, content) OVERRIDING SYSTEM VALUE
		SELECT i, %[1]d, 10, sha256(int4send(i)), '' FROM generate_series(1, %[3]d) i;
		INSERT INTO versions (id, namespace_id, repository_id, package_id, name, sort_key, prerelease, release_name, media_type, artifact_type,
			subject_digest, platform, published_by, deleted_at) OVERRIDING SYSTEM VALUE
		SELECT i, %[1]d, %[2]d, i / 100, i, '', false, '', '', '', '', '', 'admin', CASE WHEN i %% 200 = 0 THEN now() END FROM generate_series(1, %[3]d) i;
		INSERT INTO files (namespace_id, repository_id, package_id, version_id, name, role, media_type, build, blob_id)
		SELECT %[1]d, %[2]d, i / 100, i, 'jar', '', '', '', i FROM generate_series(1, %[3]d) i;
		INSERT INTO tombstones (namespace_id, kind, repository_id, package_id, version_id, package_name, version_name, name, deleted_by, deleted_at, purge_at)
		SELECT namespace_id, 'VERSION', repository_id, package_id, id, package_id, '', name, 'admin', now(), now() FROM versions WHERE deleted_at IS NOT NULL;
		WITH made AS (INSERT INTO namespaces (slug, quota_bytes, trash_retention_seconds) SELECT 'n' || i, 1e9, 0 FROM generate_series(1, %[4]d) i RETURNING id)
		INSERT INTO namespace_totals (namespace_id) SELECT id FROM made;
		INSERT INTO storage_history SELECT id, current_date - ago, 0, 1e6 - ago, 0, 0 FROM generate_series(%[5]d, 0, -1) ago, namespaces;
		ANALYZE`, k.Namespace.ID, repository.ID, versions, namespaces, days)))(k.T)
}

func TestTheServersFiguresReadNeitherTheCatalogNorOldHistory(t *testing.T) {
	t.Parallel()
	k := testkit.New(t)
	const versions, namespaces = 10_000, 50
	stock(k, versions, namespaces-1, 365)
	pool := k.OneConnection()
	planner := capacity.New(pool, testkit.Must(jobs.New(pool, k.Logger))(t), nil)
	// Past the fifth run, after which PostgreSQL may keep one plan for all arguments.
	for range 8 {
		rows, most := k.RowsRead(pool, "^(blobs|files|versions|holds)", func() {
			if got := testkit.Must(planner.Contents(t.Context()))(t).TrashedBytes; got != versions/200*10 {
				t.Errorf("the trash holds %d bytes", got)
			}
		})
		if rows > versions/10 {
			t.Fatalf("the contents took %d rows, most of them from %s", rows, most)
		}
		rows, _ = k.RowsRead(pool, "^storage_history", func() {
			if got := testkit.Must(planner.Report(t.Context()))(t).StoredGrowthBytesPerDay; *got != namespaces {
				t.Errorf("the server grows by %d", *got)
			}
		})
		if rows > namespaces*30 {
			t.Fatalf("the trend took %d rows", rows)
		}
	}
}
