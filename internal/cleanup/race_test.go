package cleanup_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/testkit"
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
func (y *yard) race(first, second func() error) (firstErr, secondErr error) {
	y.T.Helper()
	y.exec(barrier)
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
func bothWays(t *testing.T, setUp func(y *yard) (ours, theirs func() error, check func(oursFirst bool, theirsErr error))) {
	t.Parallel()
	for name, oursFirst := range map[string]bool{"ahead": true, "behind": false} {
		t.Run(name, func(t *testing.T) {
			y := newYard(t)
			ours, theirs, check := setUp(y)
			var oursErr, theirsErr error
			if oursFirst {
				oursErr, theirsErr = y.race(ours, theirs)
			} else {
				theirsErr, oursErr = y.race(theirs, ours)
			}
			testkit.Check(t, oursErr)
			check(oursFirst, theirsErr)
			y.CheckBooks()
		})
	}
}

func (y *yard) running(op *operations.Operation) func() error {
	return func() (err error) {
		for more := true; more; {
			more, err = y.Operations.Advance(y.T.Context(), op.ID)
		}
		return err
	}
}

func (y *yard) collecting() func() error {
	return y.running(testkit.Must(y.GC.StartCollect(y.T.Context(), testkit.Actor(), y.Namespace))(y.T))
}

func (y *yard) findLayer(pkg, fill string) (*catalog.File, error) {
	return y.Catalog.Blob(y.T.Context(), y.repository.Target(pkg), digestOf(layer(fill)))
}

// expectLayer checks, after another collection, that the layer x is either whole or wholly gone.
func (y *yard) expectLayer(pkg string, present bool) {
	y.T.Helper()
	y.collect()
	file, err := y.findLayer(pkg, "x")
	if !present {
		if !fault.Is(err, fault.NotFound) || y.StoredFiles() != 0 {
			y.T.Errorf("got %v and %d files, want the layer gone", err, y.StoredFiles())
		}
		return
	}
	testkit.Check(y.T, err)
	if got := testkit.Must(y.Blobs.ReadAll(y.T.Context(), &file.Blob))(y.T); string(got) != layer("x") || y.StoredFiles() != 1 {
		y.T.Errorf("the layer has %d bytes, in %d files", len(got), y.StoredFiles())
	}
}

func (y *yard) lapsedHold(fill string) {
	testkit.Check(y.T, y.hold(image, layer(fill)))
	y.age("1 hour")
}

func TestCollectionAgainstUpload(t *testing.T) {
	bothWays(t, func(y *yard) (ours, theirs func() error, check func(bool, error)) {
		y.put("lib", "1", "jar", layer("x"))
		y.purge(y.delete(packages()))
		return y.collecting(), func() error { return y.hold(image, layer("x")) }, func(_ bool, err error) {
			testkit.Check(y.T, err)
			y.expectLayer(image, true)
		}
	})
}

func TestCollectionAgainstHead(t *testing.T) {
	bothWays(t, func(y *yard) (ours, theirs func() error, check func(bool, error)) {
		y.lapsedHold("x")
		seen := testkit.Must(y.findLayer(image, "x"))(y.T)
		head := func() error { return y.Catalog.RenewHold(y.T.Context(), testkit.Actor(), y.repository, image, seen) }
		return y.collecting(), head, func(collectedFirst bool, err error) {
			if fault.Is(err, fault.NotFound) != collectedFirst {
				y.T.Errorf("the HEAD got %v", err)
			}
			y.expectLayer(image, err == nil)
		}
	})
}

func TestCollectionAgainstMount(t *testing.T) {
	bothWays(t, func(y *yard) (ours, theirs func() error, check func(bool, error)) {
		y.lapsedHold("x")
		mount := func() error {
			return y.Catalog.Mount(y.T.Context(), testkit.Actor(), y.repository, "other", y.repository.Target(image), digestOf(layer("x")))
		}
		return y.collecting(), mount, func(collectedFirst bool, err error) {
			if err != nil && (!collectedFirst || !fault.Is(err, fault.NotFound)) {
				y.T.Errorf("the mount got %v", err)
			}
			y.expectLayer("other", err == nil)
		}
	})
}

func TestCollectionAgainstManifestPush(t *testing.T) {
	bothWays(t, func(y *yard) (ours, theirs func() error, check func(bool, error)) {
		y.lapsedHold("x")
		publication := y.publication("m", manifest{})
		publication.Files = append(publication.Files, catalog.NewFile{Name: "x", Role: catalog.RoleLayer, Digest: digestOf(layer("x"))})
		return y.collecting(), func() error { return y.Publish(y.repository, publication) }, func(collectedFirst bool, err error) {
			if _, missing := errors.AsType[*catalog.MissingError](err); missing != collectedFirst {
				y.T.Errorf("the push got %v", err)
			}
			y.expectLayer(image, err == nil)
		}
	})
}

func TestDeleteAgainstANewIndex(t *testing.T) {
	bothWays(t, func(y *yard) (ours, theirs func() error, check func(bool, error)) {
		y.push("child", manifest{layers: []string{"x"}})
		op, index := y.accept(manifests("child")), y.publication("index", manifest{children: []string{"child"}})
		return y.running(op), func() error { return y.Publish(y.repository, index) }, func(deletedFirst bool, err error) {
			testkit.Check(y.T, err)
			y.expect(y.Finish(op, nil), map[bool]string{true: "child:APPLIED", false: "child:BLOCKED(index)"}[deletedFirst])
			y.empty()
			y.collect()
			y.expectLive(image, "child index")
		}
	})
}

func TestPurgeAgainstRestore(t *testing.T) {
	bothWays(t, func(y *yard) (ours, theirs func() error, check func(bool, error)) {
		y.push("child", manifest{layers: []string{"x"}})
		y.push("index", manifest{children: []string{"child"}, tag: "v1"})
		y.delete(manifests())
		purge, restore := y.startOn(operations.Purge, "index", "child"), y.startOn(operations.Restore, "index")
		return y.running(purge), y.running(restore), func(purgedFirst bool, err error) {
			y.expect(y.Finish(restore, err), map[bool]string{true: "index:NOT_FOUND", false: "index:APPLIED"}[purgedFirst])
			y.expectLayer(image, !purgedFirst)
			y.expectLive(image, map[bool]string{false: "child index=v1"}[purgedFirst])
		}
	})
}

func TestPurgeAgainstRepublishingTheName(t *testing.T) {
	for _, deleted := range []string{"version", "package", "manifest"} {
		t.Run(deleted, func(t *testing.T) {
			bothWays(t, func(y *yard) (ours, theirs func() error, check func(bool, error)) {
				publication, deletion := func() catalog.Publication { return y.filePublication(image, "1", "jar", layer("x")) }, versions(image)
				switch deleted {
				case "package":
					deletion = packages()
				case "manifest":
					publication = func() catalog.Publication { return y.publication("1", manifest{layers: []string{"x"}}) }
				}
				testkit.Check(y.T, y.Publish(y.repository, publication()))
				purge, again := testkit.Must(y.Trash.StartOnDelete(y.T.Context(), testkit.Actor(), operations.Purge, y.delete(deletion)))(y.T), publication()
				return y.running(purge), func() error { return y.Publish(y.repository, again) }, func(purgedFirst bool, err error) {
					revived := deleted == "manifest" && !purgedFirst
					if got := y.outcomes(y.Finish(purge, err)); strings.HasSuffix(got, ":APPLIED") == revived {
						y.T.Errorf("the purge says %q", got)
					}
					y.expectLayer(image, true)
					y.expectLive(image, "1")
				}
			})
		})
	}
}
