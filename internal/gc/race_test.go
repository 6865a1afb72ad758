package gc_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/testkit/yard"
)

// The first transaction to attach a file, write the books or tell the caches stops at its commit,
// with all its locks, until the test lets go of the barrier.
const barrier = `
	CREATE FUNCTION barrier() RETURNS trigger LANGUAGE plpgsql AS $$
	BEGIN
		IF pg_try_advisory_xact_lock(1, 1) THEN PERFORM pg_advisory_xact_lock_shared(1, 2); END IF;
		RETURN NULL;
	END $$;
	CREATE CONSTRAINT TRIGGER barrier AFTER INSERT ON ledger INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION barrier();
	CREATE CONSTRAINT TRIGGER barrier AFTER INSERT ON files INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION barrier();
	CREATE CONSTRAINT TRIGGER barrier AFTER INSERT ON changes INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION barrier()`

// race runs first up to its commit, then second until it ends or waits for first, and then both to their ends.
func race(y *yard.Yard, first, second func() error) (firstErr, secondErr error) {
	y.T.Helper()
	y.Exec(barrier)
	gate := testkit.Must(y.Pool.Begin(y.T.Context()))(y.T)
	testkit.Must(gate.Exec(y.T.Context(), `SELECT pg_advisory_xact_lock(1, 2)`))(y.T)
	start := func(run func() error, waiting int64) chan error {
		ended := make(chan error, 1)
		go func() { ended <- run() }()
		for len(ended) == 0 && y.Count(`SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`) < waiting {
		}
		return ended
	}
	firstEnded := start(first, 1)
	if len(firstEnded) > 0 {
		y.T.Fatalf("the first did not reach the barrier: %v", errors.Join(<-firstEnded, gate.Rollback(y.T.Context())))
	}
	secondEnded := start(second, 2)
	testkit.Check(y.T, gate.Rollback(y.T.Context()))
	return <-firstEnded, <-secondEnded
}

// bothWays runs a race with each side ahead. setUp returns the sides, and what to check of the
// second side's error.
func bothWays(t *testing.T, setUp func(y *yard.Yard) (ours, theirs func() error, check func(oursFirst bool, theirsErr error))) {
	t.Parallel()
	for name, oursFirst := range map[string]bool{"ahead": true, "behind": false} {
		t.Run(name, func(t *testing.T) {
			y := yard.New(t)
			ours, theirs, check := setUp(y)
			var oursErr, theirsErr error
			if oursFirst {
				oursErr, theirsErr = race(y, ours, theirs)
			} else {
				theirsErr, oursErr = race(y, theirs, ours)
			}
			testkit.Check(t, oursErr)
			check(oursFirst, theirsErr)
			y.CheckBooks()
		})
	}
}

func running(y *yard.Yard, op *operations.Operation) func() error {
	return func() (err error) {
		for more := true; more; {
			more, err = y.Operations.Advance(y.T.Context(), op.ID)
		}
		return err
	}
}

func collecting(y *yard.Yard) func() error {
	return running(y, testkit.Must(y.GC.StartCollect(y.T.Context(), testkit.Actor(), y.Namespace))(y.T))
}

func findLayer(y *yard.Yard, pkg, fill string) (*catalog.File, error) {
	return y.Catalog.Blob(y.T.Context(), y.Repository.Target(pkg), yard.DigestOf(yard.Layer(fill)))
}

// expectLayer checks, after another collection, that the layer x is either whole or wholly gone.
func expectLayer(y *yard.Yard, pkg string, present bool) {
	y.T.Helper()
	y.Collect()
	file, err := findLayer(y, pkg, "x")
	if !present {
		if !fault.Is(err, fault.NotFound) || y.StoredFiles() != 0 {
			y.T.Errorf("got %v and %d files, want the layer gone", err, y.StoredFiles())
		}
		return
	}
	testkit.Check(y.T, err)
	if got := testkit.Must(y.Blobs.ReadAll(y.T.Context(), &file.Blob))(y.T); string(got) != yard.Layer("x") || y.StoredFiles() != 1 {
		y.T.Errorf("the layer has %d bytes, in %d files", len(got), y.StoredFiles())
	}
}

func lapsedHold(y *yard.Yard, fill string) {
	testkit.Check(y.T, y.Hold(yard.Image, yard.Layer(fill)))
	y.Age("1 hour")
}

func TestCollectionAgainstUpload(t *testing.T) {
	bothWays(t, func(y *yard.Yard) (ours, theirs func() error, check func(bool, error)) {
		y.Put("lib", "1", "jar", yard.Layer("x"))
		y.Purge(y.Delete(yard.Packages()))
		return collecting(y), func() error { return y.Hold(yard.Image, yard.Layer("x")) }, func(_ bool, err error) {
			testkit.Check(y.T, err)
			expectLayer(y, yard.Image, true)
		}
	})
}

func TestCollectionAgainstHead(t *testing.T) {
	bothWays(t, func(y *yard.Yard) (ours, theirs func() error, check func(bool, error)) {
		lapsedHold(y, "x")
		seen := testkit.Must(findLayer(y, yard.Image, "x"))(y.T)
		head := func() error {
			return y.Catalog.RenewHold(y.T.Context(), testkit.Actor(), y.Repository, yard.Image, seen)
		}
		return collecting(y), head, func(collectedFirst bool, err error) {
			if fault.Is(err, fault.NotFound) != collectedFirst {
				y.T.Errorf("the HEAD got %v", err)
			}
			expectLayer(y, yard.Image, err == nil)
		}
	})
}

func TestCollectionAgainstMount(t *testing.T) {
	bothWays(t, func(y *yard.Yard) (ours, theirs func() error, check func(bool, error)) {
		lapsedHold(y, "x")
		mount := func() error {
			return y.Catalog.Mount(y.T.Context(), testkit.Actor(), y.Repository, "other", y.Repository.Target(yard.Image), yard.DigestOf(yard.Layer("x")))
		}
		return collecting(y), mount, func(collectedFirst bool, err error) {
			if err != nil && (!collectedFirst || !fault.Is(err, fault.NotFound)) {
				y.T.Errorf("the mount got %v", err)
			}
			expectLayer(y, "other", err == nil)
		}
	})
}

func TestCollectionAgainstManifestPush(t *testing.T) {
	bothWays(t, func(y *yard.Yard) (ours, theirs func() error, check func(bool, error)) {
		lapsedHold(y, "x")
		publication := y.Publication("m", yard.Manifest{})
		publication.Files = append(publication.Files, catalog.NewFile{Name: "x", Role: catalog.RoleLayer, Digest: yard.DigestOf(yard.Layer("x"))})
		return collecting(y), func() error { return y.Publish(y.Repository, publication) }, func(collectedFirst bool, err error) {
			if _, missing := errors.AsType[*catalog.MissingError](err); missing != collectedFirst {
				y.T.Errorf("the push got %v", err)
			}
			expectLayer(y, yard.Image, err == nil)
		}
	})
}

func TestDeleteAgainstANewIndex(t *testing.T) {
	bothWays(t, func(y *yard.Yard) (ours, theirs func() error, check func(bool, error)) {
		y.Push("child", yard.Manifest{Layers: []string{"x"}})
		op, index := y.Accept(yard.Manifests("child")), y.Publication("index", yard.Manifest{Children: []string{"child"}})
		return running(y, op), func() error { return y.Publish(y.Repository, index) }, func(deletedFirst bool, err error) {
			testkit.Check(y.T, err)
			y.Expect(y.Finish(op, nil), map[bool]string{true: "child:APPLIED", false: "child:BLOCKED(index)"}[deletedFirst])
			y.Empty()
			y.Collect()
			y.ExpectLive(yard.Image, "child index")
		}
	})
}

func TestPurgeAgainstRestore(t *testing.T) {
	bothWays(t, func(y *yard.Yard) (ours, theirs func() error, check func(bool, error)) {
		y.Push("child", yard.Manifest{Layers: []string{"x"}})
		y.Push("index", yard.Manifest{Children: []string{"child"}, Tag: "v1"})
		y.Delete(yard.Manifests())
		purge, restore := y.StartOn(operations.Purge, "index", "child"), y.StartOn(operations.Restore, "index")
		return running(y, purge), running(y, restore), func(purgedFirst bool, err error) {
			y.Expect(y.Finish(restore, err), map[bool]string{true: "index:NOT_FOUND", false: "index:APPLIED"}[purgedFirst])
			expectLayer(y, yard.Image, !purgedFirst)
			y.ExpectLive(yard.Image, map[bool]string{false: "child index=v1"}[purgedFirst])
		}
	})
}

func TestPurgeAgainstRepublishingTheName(t *testing.T) {
	for _, deleted := range []string{"version", "package", "manifest"} {
		t.Run(deleted, func(t *testing.T) {
			bothWays(t, func(y *yard.Yard) (ours, theirs func() error, check func(bool, error)) {
				publication, deletion := func() catalog.Publication { return y.FilePublication(yard.Image, "1", "jar", yard.Layer("x")) }, yard.Versions(yard.Image)
				switch deleted {
				case "package":
					deletion = yard.Packages()
				case "manifest":
					publication = func() catalog.Publication { return y.Publication("1", yard.Manifest{Layers: []string{"x"}}) }
				}
				testkit.Check(y.T, y.Publish(y.Repository, publication()))
				purge, again := testkit.Must(y.Trash.StartOnDelete(y.T.Context(), testkit.Actor(), operations.Purge, y.Delete(deletion), false))(y.T), publication()
				return running(y, purge), func() error { return y.Publish(y.Repository, again) }, func(purgedFirst bool, err error) {
					revived := deleted == "manifest" && !purgedFirst
					if got := y.Outcomes(y.Finish(purge, err)); strings.HasSuffix(got, ":APPLIED") == revived {
						y.T.Errorf("the purge says %q", got)
					}
					expectLayer(y, yard.Image, true)
					y.ExpectLive(yard.Image, "1")
				}
			})
		})
	}
}
