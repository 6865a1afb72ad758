package gc_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/testkit/yard"
)

func collectDue(y *yard.Yard) {
	y.T.Helper()
	for testkit.Must(y.GC.CollectDue(y.T.Context(), y.Repository.Namespace.ID))(y.T) {
	}
}

func TestTheSweepEnqueuesOnePurgeForEachActiveNamespaceOldestFirst(t *testing.T) {
	y := yard.New(t)
	older, frozen := y.In("older"), y.In("frozen")
	for _, each := range []*yard.Yard{frozen, older, y} {
		each.Push("m", yard.Manifest{})
		each.Delete(yard.Manifests())
	}
	frozen.SetState(catalog.Frozen)
	y.ExpectSweep()
	y.Age("7 days")
	y.ExpectMetric(y.Trash, "purser_tombstones_due", "gauge", 2)
	y.ExpectSweep("purge older", "purge acme")
	y.ExpectSweep("purge older", "purge acme")
	if _, err := y.Trash.PurgeDue(t.Context(), frozen.Repository.Namespace.ID); !fault.Is(err, fault.ReadOnly) {
		t.Errorf("purging a frozen namespace: %v", err)
	}

	y.PurgeDue()
	y.Exec(`UPDATE river_job SET state = 'completed', finalized_at = now()`)
	frozen.SetState(catalog.Active)
	y.ExpectSweep("purge frozen", "purge older")
}

func TestTheTrashIsPurgedAndCollectedWhenDue(t *testing.T) {
	y := yard.New(t)
	y.PushTree()
	y.Put("lib", "1", "jar", yard.Layer("j"), "stable")
	y.Put("lib", "1", "pom", "pom")
	y.DeletePOM()
	y.Delete(yard.LibTags("stable"))
	y.Delete(yard.Manifests())
	y.Delete(yard.Packages())
	stored := y.Stored()

	y.Age("6 days")
	y.PurgeDue()
	if left := y.Count(`SELECT count(*) FROM tombstones`); left != 7 {
		t.Errorf("%d tombstones are left before their time, want all 7", left)
	}
	y.Age("1 day")
	y.PurgeDue()
	collectDue(y)
	if y.Stored() != stored {
		t.Error("blobs went within the grace period")
	}
	y.Age("1 hour")
	y.ExpectSweep("collect acme")
	collectDue(y)
	y.ExpectNothingLeft()
	y.ExpectMetric(y.GC.CollectedBytes, "purser_collected_bytes_total", "counter", stored)
}

func TestAFileThatCannotBeRemovedHoldsUpNoOtherTidying(t *testing.T) {
	y := yard.New(t)
	key := strings.Repeat("ab", 16)
	testkit.Check(t, os.MkdirAll(filepath.Join(y.BlobDir, "ab", key, "in the way"), 0o700))
	y.Exec(`INSERT INTO discards (storage_key) VALUES ($1)`, key)
	y.Preview(yard.Packages())
	y.Exec(`UPDATE operations SET finished_at = finished_at - interval '31 days'`)
	var err error
	for more := true; more && err == nil; {
		more, err = y.GC.Tidy(t.Context())
	}
	if left := y.Count(`SELECT count(*) FROM operations`); left != 0 || err == nil {
		t.Errorf("%d old operations are left and the error is %v, want none and the file's", left, err)
	}
}

func TestCollectionTakesLapsedHoldsAndAbandonedUploadsButNoStrays(t *testing.T) {
	y := yard.New(t)
	testkit.Check(t, y.Hold(yard.Image, yard.Layer("h")))
	y.Upload([]byte(yard.Layer("u")))
	stray, foreign := filepath.Join(y.BlobDir, "ab", strings.Repeat("ab", 16)), filepath.Join(y.BlobDir, "ab", "notes.txt")
	testkit.Check(t, os.WriteFile(stray, nil, 0o600))
	testkit.Check(t, os.WriteFile(foreign, nil, 0o600))
	y.Collect()
	found := testkit.Must(y.Blobs.FindStrays(t.Context(), 0xab))(t)
	if len(found) != 1 || y.StoredFiles() != 4 || testkit.Must(y.Blobs.Status(t.Context()))(t).Strays != 1 {
		t.Errorf("%d files are left and the strays are %v, want all four and one", y.StoredFiles(), found)
	}
	testkit.Check(t, y.Blobs.RemoveStrays(t.Context(), 0xab, found))
	testkit.Check(t, os.Remove(foreign))

	y.Age("1 hour")
	y.ExpectSweep("collect acme")
	if op := y.Collect(); op.AppliedCount != 1 || *op.ReclaimableBytes != yard.LayerSize {
		t.Errorf("it collected %d blobs of %d bytes", op.AppliedCount, *op.ReclaimableBytes)
	}
	y.ExpectNothingLeft()
}

func TestAHoldThatCannotLapseHoldsUpNoCollection(t *testing.T) {
	y := yard.New(t)
	testkit.Check(t, y.Hold(yard.Image, yard.Layer("h")))
	y.Put("lib", "1", "jar", yard.Layer("j"))
	y.Purge(y.Delete(yard.Versions("lib")))
	y.FailOn("DELETE", "files", "true", "P0001")
	y.Age("1 day")
	if _, err := y.GC.CollectDue(t.Context(), y.Namespace.ID); err == nil || y.Stored() != yard.LayerSize {
		t.Errorf("%d bytes are stored and the error is %v, want only the hold and its error", y.Stored(), err)
	}
}

func TestOldOperationsAreForgottenOnceTheirTrashHasGone(t *testing.T) {
	y := yard.New(t)
	y.Put("lib", "1", "jar", "1")
	op := y.Delete(yard.Versions("lib"))
	y.Exec(`UPDATE operations SET finished_at = finished_at - interval '31 days'`)
	for testkit.Must(y.GC.Tidy(t.Context()))(t) {
	}
	if left := y.Count(`SELECT count(*) FROM operations`); left != 1 {
		t.Errorf("%d operations are left, want the delete and not its dry run", left)
	}
	y.Expect(y.Undo(op), "1:APPLIED")
}

func TestACollectionInDoubtFailsAndTheSweepWaits(t *testing.T) {
	y := yard.New(t)
	y.Put("lib", "1", "jar", yard.Layer("j"))
	y.Purge(y.Delete(yard.Versions("lib")))
	y.Exec(`UPDATE storage_owner SET doubt = 'of a test'`)
	if op := y.Collect(); op.State != operations.Failed || !strings.Contains(*op.Error, "since of a test") || y.Stored() != yard.LayerSize {
		t.Errorf("the collection is %s, and %d bytes are in the books", op.State, y.Stored())
	}
	testkit.Must(y.GC.Tidy(t.Context()))(t)
	testkit.Check(t, y.Blobs.Adopt(t.Context()))
	y.Collect()
	y.ExpectNothingLeft()
}
