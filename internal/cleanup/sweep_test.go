package cleanup_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/testutil"
	"github.com/prometheus/common/expfmt"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/testkit"
)

// age moves every due time back, as if an interval had passed.
func (y *yard) age(interval string) {
	y.exec(`UPDATE tombstones SET purge_at = purge_at - $1::interval, retry_at = retry_at - $1::interval`, interval)
	y.exec(`UPDATE blobs SET unreferenced_at = unreferenced_at - $1::interval`, interval)
	y.exec(`UPDATE files SET held_until = held_until - $1::interval`, interval)
	y.exec(`UPDATE uploads SET expires_at = expires_at - $1::interval`, interval)
}

func (y *yard) purgeDue() {
	y.T.Helper()
	for testkit.Must(y.Trash.PurgeDue(y.T.Context(), y.repository.Namespace.ID))(y.T) {
	}
}

func (y *yard) collectDue() {
	y.T.Helper()
	for testkit.Must(y.GC.CollectDue(y.T.Context(), y.repository.Namespace.ID))(y.T) {
	}
}

func (y *yard) expectSweep(want ...string) {
	y.T.Helper()
	testkit.Check(y.T, y.GC.Sweep(y.T.Context()))
	got := y.strings(`
		SELECT j.kind || ' ' || n.slug FROM river_job j JOIN namespaces n ON n.id = (j.args->>'namespaceId')::bigint
		WHERE j.state = 'available' ORDER BY j.id`)
	if !slices.Equal(got, want) {
		y.T.Errorf("the sweep left the jobs %q, want %q", got, want)
	}
}

func (y *yard) expectMetric(from prometheus.Collector, name, kind string, value int64) {
	y.T.Helper()
	text := string(testkit.Must(testutil.CollectAndFormat(from, expfmt.TypeTextPlain, name))(y.T))
	if !strings.Contains(text, fmt.Sprintf("%s %s\n%s %d\n", name, kind, name, value)) {
		y.T.Errorf("got %q, want %d", text, value)
	}
}

func TestTheSweepEnqueuesOnePurgeForEachActiveNamespaceOldestFirst(t *testing.T) {
	y := newYard(t)
	older, frozen := y.in("older"), y.in("frozen")
	for _, each := range []*yard{frozen, older, y} {
		each.push("m", manifest{})
		each.delete(manifests())
	}
	frozen.setState(catalog.Frozen)
	y.expectSweep()
	y.age("7 days")
	y.expectMetric(y.Trash, "purser_tombstones_due", "gauge", 2)
	y.expectSweep("purge older", "purge acme")
	y.expectSweep("purge older", "purge acme")
	if _, err := y.Trash.PurgeDue(t.Context(), frozen.repository.Namespace.ID); !fault.Is(err, fault.ReadOnly) {
		t.Errorf("purging a frozen namespace: %v", err)
	}

	y.purgeDue()
	y.exec(`UPDATE river_job SET state = 'completed', finalized_at = now()`)
	frozen.setState(catalog.Active)
	y.expectSweep("purge frozen", "purge older")
}

func TestTheTrashIsPurgedAndCollectedWhenDue(t *testing.T) {
	y := newYard(t)
	y.pushTree()
	y.put("lib", "1", "jar", layer("j"), "stable")
	y.put("lib", "1", "pom", "pom")
	y.deletePOM()
	y.delete(libTags("stable"))
	y.delete(manifests())
	y.delete(packages())
	stored := y.stored()

	y.age("6 days")
	y.purgeDue()
	if left := y.Count(`SELECT count(*) FROM tombstones`); left != 7 {
		t.Errorf("%d tombstones are left before their time, want all 7", left)
	}
	y.age("1 day")
	y.purgeDue()
	y.collectDue()
	if y.stored() != stored {
		t.Error("blobs went within the grace period")
	}
	y.age("1 hour")
	y.expectSweep("collect acme")
	y.collectDue()
	y.expectNothingLeft()
	y.expectMetric(y.GC.CollectedBytes, "purser_collected_bytes_total", "counter", stored)
}

func TestAFailingPurgeStarvesNoOtherAndIsTriedAgain(t *testing.T) {
	y := newYard(t)
	y.pushTree()
	y.push("x", manifest{})
	y.put("lib", "1", "jar", "jar")
	y.delete(manifests())
	y.delete(versions("lib"))
	heal := y.failOn("DELETE", "versions", fmt.Sprintf("OLD.name = '%s'", digestOf("inner")), "P0001")
	y.age("7 days")
	y.purgeDue()
	y.expectMetric(y.Trash, "purser_tombstones_failing", "gauge", 3)
	y.expectMetric(y.Trash, "purser_tombstones_due", "gauge", 3)
	y.CheckBooks()

	heal()
	y.age("1 hour")
	y.expectSweep("purge acme", "collect acme")
	y.purgeDue()
	y.collect()
	y.expectNothingLeft()
}

func TestRetriesWaitForTombstonesThatHaveNotFailed(t *testing.T) {
	y := newYard(t)
	y.put("bad", "1", "jar", "1")
	y.put("good", "2", "jar", "2")
	y.delete(versions("bad"))
	y.delete(versions("good"))
	y.failOn("DELETE", "versions", "OLD.name = '1'", "P0001")
	// Each retry is due by the next chunk, as when very many tombstones fail.
	for range 2 {
		y.age("7 days")
		testkit.Must(y.Trash.PurgeDue(t.Context(), y.Namespace.ID))(t)
	}
	if left := y.strings(`SELECT package_name FROM tombstones`); !slices.Equal(left, []string{"bad"}) {
		t.Errorf("the trash holds %q, want only what cannot be purged", left)
	}
}

func TestAPurgeThatRunsOutOfTimeCountsAsFailing(t *testing.T) {
	y := newYard(t)
	y.put("slow", "1", "jar", "1")
	y.delete(versions("slow"))
	y.age("7 days")
	testkit.Check(t, y.Catalog.Write(t.Context(), testkit.Actor(), y.repository.Target("slow"), func(*catalog.Tx) error {
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
		defer cancel()
		_, err := y.Trash.PurgeDue(ctx, y.Namespace.ID)
		return err
	}))
	y.expectMetric(y.Trash, "purser_tombstones_failing", "gauge", 1)
	y.age("1 hour")
	y.purgeDue()
	y.expectMetric(y.Trash, "purser_tombstones_due", "gauge", 0)
}

func TestAFileThatCannotBeRemovedHoldsUpNoOtherTidying(t *testing.T) {
	y := newYard(t)
	key := strings.Repeat("ab", 16)
	testkit.Check(t, os.MkdirAll(filepath.Join(y.BlobDir, "ab", key, "in the way"), 0o700))
	y.exec(`INSERT INTO discards (storage_key) VALUES ($1)`, key)
	y.preview(packages())
	y.exec(`UPDATE operations SET finished_at = finished_at - interval '31 days'`)
	var err error
	for more := true; more && err == nil; {
		more, err = y.GC.Tidy(t.Context())
	}
	if left := y.Count(`SELECT count(*) FROM operations`); left != 0 || err == nil {
		t.Errorf("%d old operations are left and the error is %v, want none and the file's", left, err)
	}
}

func TestEmptyingTheTrashSparesLaterDeletes(t *testing.T) {
	y := newYard(t)
	y.put("lib", "1", "jar", "1")
	y.put("lib", "2", "jar", "2")
	y.delete(versions("lib", "1"))
	op := testkit.Must(y.Trash.StartEmpty(t.Context(), testkit.Actor(), y.Namespace, y.repository))(t)
	later := y.delete(versions("lib", "2"))
	y.expect(y.Finish(op, nil), "1:APPLIED")
	y.expect(y.undo(later), "2:APPLIED")
}

func TestCollectionTakesLapsedHoldsAndAbandonedUploadsButNoStrays(t *testing.T) {
	y := newYard(t)
	testkit.Check(t, y.hold(image, layer("h")))
	y.Upload([]byte(layer("u")))
	stray, foreign := filepath.Join(y.BlobDir, "ab", strings.Repeat("ab", 16)), filepath.Join(y.BlobDir, "ab", "notes.txt")
	testkit.Check(t, os.WriteFile(stray, nil, 0o600))
	testkit.Check(t, os.WriteFile(foreign, nil, 0o600))
	y.collect()
	found := testkit.Must(y.Blobs.FindStrays(t.Context(), 0xab))(t)
	if len(found) != 1 || y.StoredFiles() != 4 || testkit.Must(y.Blobs.Status(t.Context()))(t).Strays != 1 {
		t.Errorf("%d files are left and the strays are %v, want all four and one", y.StoredFiles(), found)
	}
	testkit.Check(t, y.Blobs.RemoveStrays(t.Context(), 0xab, found))
	testkit.Check(t, os.Remove(foreign))

	y.age("1 hour")
	y.expectSweep("collect acme")
	if op := y.collect(); op.AppliedCount != 1 || *op.ReclaimableBytes != layerSize {
		t.Errorf("it collected %d blobs of %d bytes", op.AppliedCount, *op.ReclaimableBytes)
	}
	y.expectNothingLeft()
}

func TestAHoldThatCannotLapseHoldsUpNoCollection(t *testing.T) {
	y := newYard(t)
	testkit.Check(t, y.hold(image, layer("h")))
	y.put("lib", "1", "jar", layer("j"))
	y.purge(y.delete(versions("lib")))
	y.failOn("DELETE", "files", "true", "P0001")
	y.age("1 day")
	if _, err := y.GC.CollectDue(t.Context(), y.Namespace.ID); err == nil || y.stored() != layerSize {
		t.Errorf("%d bytes are stored and the error is %v, want only the hold and its error", y.stored(), err)
	}
}

func TestOldOperationsAreForgottenOnceTheirTrashHasGone(t *testing.T) {
	y := newYard(t)
	y.put("lib", "1", "jar", "1")
	op := y.delete(versions("lib"))
	y.exec(`UPDATE operations SET finished_at = finished_at - interval '31 days'`)
	for testkit.Must(y.GC.Tidy(t.Context()))(t) {
	}
	if left := y.Count(`SELECT count(*) FROM operations`); left != 1 {
		t.Errorf("%d operations are left, want the delete and not its dry run", left)
	}
	y.expect(y.undo(op), "1:APPLIED")
}

func TestACollectionInDoubtFailsAndTheSweepWaits(t *testing.T) {
	y := newYard(t)
	y.put("lib", "1", "jar", layer("j"))
	y.purge(y.delete(versions("lib")))
	y.exec(`UPDATE storage_owner SET doubt = 'of a test'`)
	if op := y.collect(); op.State != operations.Failed || !strings.Contains(*op.Error, "since of a test") || y.stored() != layerSize {
		t.Errorf("the collection is %s, and %d bytes are in the books", op.State, y.stored())
	}
	testkit.Must(y.GC.Tidy(t.Context()))(t)
	testkit.Check(t, y.Blobs.Adopt(t.Context()))
	y.collect()
	y.expectNothingLeft()
}
