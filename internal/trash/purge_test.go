package trash_test

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/testkit/yard"
	"github.com/purser-registry/purser/internal/trash"
	"github.com/purser-registry/purser/internal/trash/trashdb"
)

func TestAFailingPurgeStarvesNoOtherAndIsTriedAgain(t *testing.T) {
	y := yard.New(t)
	y.PushTree()
	y.Push("x", yard.Manifest{})
	y.Put("lib", "1", "jar", "jar")
	y.Delete(yard.Manifests())
	y.Delete(yard.Versions("lib"))
	heal := y.FailOn("DELETE", "versions", fmt.Sprintf("OLD.name = '%s'", yard.DigestOf("inner")), "P0001")
	y.Age("7 days")
	y.PurgeDue()
	y.ExpectMetric(y.Trash, "purser_tombstones_failing", "gauge", 3)
	y.ExpectMetric(y.Trash, "purser_tombstones_due", "gauge", 3)
	y.CheckBooks()

	heal()
	y.Age("1 hour")
	y.ExpectSweep("purge acme", "collect acme")
	y.PurgeDue()
	y.Collect()
	y.ExpectNothingLeft()
}

func TestRetriesWaitForTombstonesThatHaveNotFailed(t *testing.T) {
	y := yard.New(t)
	y.Put("bad", "1", "jar", "1")
	y.Put("good", "2", "jar", "2")
	y.Delete(yard.Versions("bad"))
	y.Delete(yard.Versions("good"))
	y.FailOn("DELETE", "versions", "OLD.name = '1'", "P0001")
	// Each retry is due by the next chunk, as when very many tombstones fail.
	for range 2 {
		y.Age("7 days")
		testkit.Must(y.Trash.PurgeDue(t.Context(), y.Namespace.ID))(t)
	}
	if left := y.Texts(`SELECT package_name FROM tombstones`); !slices.Equal(left, []string{"bad"}) {
		t.Errorf("the trash holds %q, want only what cannot be purged", left)
	}
}

func TestAPurgeThatRunsOutOfTimeCountsAsFailing(t *testing.T) {
	y := yard.New(t)
	y.Put("slow", "1", "jar", "1")
	y.Delete(yard.Versions("slow"))
	y.Age("7 days")
	testkit.Check(t, y.Catalog.Write(t.Context(), testkit.Actor(), y.Repository.Target("slow"), func(*catalog.Tx) error {
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
		defer cancel()
		_, err := y.Trash.PurgeDue(ctx, y.Namespace.ID)
		return err
	}))
	y.ExpectMetric(y.Trash, "purser_tombstones_failing", "gauge", 1)
	y.Age("1 hour")
	y.PurgeDue()
	y.ExpectMetric(y.Trash, "purser_tombstones_due", "gauge", 0)
}

func TestEmptyingTheTrashSparesLaterDeletes(t *testing.T) {
	y := yard.New(t)
	y.Put("lib", "1", "jar", "1")
	y.Put("lib", "2", "jar", "2")
	y.Delete(yard.Versions("lib", "1"))
	op := testkit.Must(y.Trash.StartEmpty(t.Context(), testkit.Actor(), y.Namespace, y.Repository, trash.Filter{}, false))(t)
	later := y.Delete(yard.Versions("lib", "2"))
	y.Expect(y.Finish(op, nil), "1:APPLIED")
	y.Expect(y.Undo(later), "2:APPLIED")
}

func TestWhatATombstoneFreesIsFoundWithoutReadingOtherBlobs(t *testing.T) {
	y := yard.New(t)
	y.SeedVersions(20, 100)
	y.Exec(`INSERT INTO tombstones (namespace_id, kind, repository_id, package_id, version_id, package_name, version_name, name, deleted_by, deleted_at, purge_at)
		SELECT namespace_id, 'VERSION', repository_id, package_id, id, '', '', name, 'admin', now(), 'infinity' FROM versions LIMIT 10`)
	y.Exec(`ANALYZE`)
	tx := testkit.Must(y.Pool.Begin(t.Context()))(t)
	defer func() { _ = tx.Rollback(t.Context()) }()
	blobsRead := func() (rows int64) {
		testkit.Check(t, tx.QueryRow(t.Context(), `SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class WHERE relname ~ '^blobs'`).Scan(&rows))
		return rows
	}
	before := blobsRead()
	freed := testkit.Must(trashdb.New(tx).ReclaimableByTombstone(t.Context(), []int64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}))(t)
	if rows := blobsRead() - before; len(freed) != 10 || rows > 100 {
		t.Errorf("%d tombstones free something, by %d rows of blobs", len(freed), rows)
	}
}
