package reclaim_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/cleanup"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/testkit/yard"
)

func TestApplyingSparesWhatChangedAndTakesNothingElse(t *testing.T) {
	y := yard.New(t)
	cache := stock(y)
	for _, name := range []string{"tagged", "kept", "idle"} {
		putPrerelease(y, name, name)
	}
	y.Put("lib", "again", "jar", "again")
	y.Delete(yard.Versions("lib", "again"))
	passDays(y, 100)
	op := plan(y, everything)

	y.Put("lib", "reborn", "jar", strings.Repeat("x", 100))
	testkit.Check(t, y.Hold("broken", strings.Repeat("x", 200)))
	download(cache, "cached")
	y.Restore("deleted", "again")
	y.Delete(yard.Versions("lib", "again"))
	download(y, "beta")
	putPrerelease(y, "tagged", "tagged", "next")
	policy := &cleanup.Policy{Rules: []*cleanup.Rule{{Keep: []string{"kept", "SNAPSHOT"}}}}
	testkit.Check(t, y.Cleanup.SetPolicy(t.Context(), testkit.Actor(), y.Repository.Namespace, y.Repository, policy, nil))
	y.Put("lib", "garbage", "jar", "garbage")
	y.Purge(y.Delete(yard.Versions("lib", "garbage")))

	before := y.Stored()
	done := apply(y, op)
	expectFigures(y, done, "UNUSED:1:4")
	if fall := before - y.Stored(); fall != 4 || done.SkippedCount != op.AppliedCount-1 {
		t.Errorf("it freed %d bytes with %s", fall, y.Outcomes(done))
	}
	for _, why := range []string{"pushed again", "used since", "restored or purged", "deleted again", "policy keeps"} {
		y.ExpectMessage(done, why)
	}
	if again := apply(y, op); again.ID != done.ID {
		t.Error("the plan was applied twice")
	}
	y.CheckBooks()
}

func TestTwoWorkersAndAFailureFreeExactlyWhatWasPromised(t *testing.T) {
	y := yard.New(t)
	cache := stock(y)
	cache.PushTree()
	testkit.Must(y.Catalog.DeleteRepository(t.Context(), testkit.Actor(), cache.Repository, true))(t)
	op, before := plan(y, everything), y.Stored()
	started := testkit.Must(y.Reclaim.StartApply(t.Context(), testkit.Actor(), op))(t)

	heal := y.FailOn("DELETE", "blobs", "OLD.storage_key IS NOT NULL", "57P01")
	var err error
	for more := true; more; {
		more, err = y.Operations.Advance(t.Context(), started.ID)
	}
	if err == nil {
		t.Fatal("it ended in spite of the failure")
	}
	y.CheckBooks()
	heal()
	// The sweep would purge the rest of the repository, and leave its blobs for the grace period.
	y.PurgeDue()
	var workers errgroup.Group
	for range 2 {
		workers.Go(func() (err error) {
			for more := true; more; {
				more, err = y.Operations.Advance(t.Context(), started.ID)
			}
			return err
		})
	}
	testkit.Check(t, workers.Wait())
	done := apply(y, op)
	if fall := before - y.Stored(); fall != *op.ReclaimableBytes || fall != *done.ReclaimableBytes || y.StoredFiles() != 0 {
		t.Errorf("%d bytes were promised, %d reported and %d freed, and %d files are left", *op.ReclaimableBytes, *done.ReclaimableBytes, fall, y.StoredFiles())
	}
	y.Expect(done, y.Outcomes(op))
}

func TestAPlanForTheServerSpansNamespacesAndPassesOverFrozenOnes(t *testing.T) {
	y := yard.New(t)
	other, frozen := y.In("other"), y.In("frozen")
	for _, each := range []*yard.Yard{y, other, frozen} {
		stock(each)
	}
	op := y.Finish(y.Reclaim.StartPlan(t.Context(), testkit.Actor(), nil, everything))
	expectFigures(y, op, "UNREFERENCED:3:300 LAPSED_PUSHES:3:600 CACHES:3:1200 TRASH:3:2400 OLD_BUILDS:6:4800 UNUSED:3:9600")
	frozen.SetState(catalog.Frozen)
	done := apply(y, op)
	expectFigures(y, done, "UNREFERENCED:2:200 LAPSED_PUSHES:2:400 CACHES:2:800 TRASH:2:1600 OLD_BUILDS:4:3200 UNUSED:2:6400")
	y.ExpectMessage(done, "frozen")
	frozen.SetState(catalog.Active)
	expectFigures(y, plan(frozen, everything), stocked)
	y.CheckBooks()
}

func TestNothingGoesWhileRemovalsArePaused(t *testing.T) {
	y := yard.New(t)
	stock(y)
	op, before := plan(y, everything), y.Stored()
	y.Exec(`UPDATE clock SET jumped_from = now() - interval '1 year', jumped_to = now()`)
	_, planErr := y.Reclaim.StartPlan(t.Context(), testkit.Actor(), nil, 1)
	_, applyErr := y.Reclaim.StartApply(t.Context(), testkit.Actor(), op)
	if !fault.Is(planErr, fault.Conflict) || !fault.Is(applyErr, fault.Conflict) {
		t.Errorf("after a jump of the clock a plan gave %v, and applying one %v", planErr, applyErr)
	}
	y.Exec(`UPDATE clock SET jumped_from = NULL, jumped_to = NULL`)

	started := testkit.Must(y.Reclaim.StartApply(t.Context(), testkit.Actor(), op))(t)
	y.Exec(`UPDATE storage_owner SET doubt = 'of a test'`)
	for more := true; more; {
		more, _ = y.Operations.Advance(t.Context(), started.ID)
	}
	if waiting := testkit.Must(y.Operations.Get(t.Context(), started.ID))(t); waiting.FinishedAt != nil || y.Stored() != before {
		t.Errorf("in doubt it is %s, and has freed %d bytes", waiting.State, before-y.Stored())
	}
}

func TestANamespaceTakesItsPlansWithIt(t *testing.T) {
	y := yard.New(t)
	empty := y.NewNamespace("empty")
	testkit.Must(y.Reclaim.StartPlan(t.Context(), testkit.Actor(), empty, 1))(t)
	whole := testkit.Must(y.Reclaim.StartPlan(t.Context(), testkit.Actor(), nil, 1))(t)
	y.Exec(`INSERT INTO reclaim_candidates SELECT id, 1, 'BLOB', 1 FROM operations`)
	y.Exec(`INSERT INTO reclaim_blobs SELECT id, 1, 1 FROM operations`)
	y.Exec(`DELETE FROM namespaces WHERE id = $1`, empty.ID)
	if left := y.Texts(`SELECT id::text FROM operations UNION ALL SELECT operation_id::text FROM reclaim_candidates UNION ALL SELECT operation_id::text FROM reclaim_blobs`); len(left) != 3 || left[0] != fmt.Sprint(whole.ID) {
		t.Errorf("the operations and candidates of %q are left", left)
	}
}

func TestWhatTheSweepTookSinceThePlanIsStillFreed(t *testing.T) {
	y := yard.New(t)
	frozen := y.In("frozen")
	for _, each := range []*yard.Yard{frozen, y} {
		testkit.Check(t, each.Hold("broken", strings.Repeat("x", 200)))
		for name, size := range map[string]int{"deleted": 800, "reborn": 50, "left out": 7} {
			each.Put("lib", name, "jar", strings.Repeat("x", size))
			each.Delete(yard.Versions("lib", name))
		}
		passDays(each, 100)
	}
	op := without(y, y.Finish(y.Reclaim.StartPlan(t.Context(), testkit.Actor(), nil, everything)), nil, "left out")
	y.Exec(`UPDATE tombstones SET purge_at = now()`)
	for _, each := range []*yard.Yard{frozen, y} {
		each.PurgeDue()
		held := each.Count(`SELECT package_id FROM files WHERE repository_id = $1`, each.Repository.ID)
		testkit.Check(t, y.Catalog.WriteEvenIfTrashed(t.Context(), testkit.Actor(), each.Repository.Target("broken"), func(tx *catalog.Tx) error {
			return tx.EndLapsedHolds(t.Context(), held)
		}))
	}
	if left := y.Count(`SELECT count(*) FROM files`); left != 0 {
		t.Fatalf("the sweep left %d files", left)
	}
	y.Put("lib", "new", "jar", strings.Repeat("x", 50))
	frozen.SetState(catalog.Frozen)

	before := y.Stored()
	if done := apply(y, op); before-y.Stored() != 1000 || *done.ReclaimableBytes != 1000 {
		t.Errorf("it freed %d bytes and reports %d, want 1000", before-y.Stored(), *done.ReclaimableBytes)
	}
	y.CheckBooks()
}
