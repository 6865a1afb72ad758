package catalog_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/trash"
)

func TestJarAndPOMCountAsOneArtifact(t *testing.T) {
	s := newShelf(t)
	s.put("lib", "1", "lib.jar", content('j', onDisk))
	s.put("lib", "1", "lib.pom", content('p', 100))
	s.expectCounters(1, onDisk+100, 1, onDisk+100)
	s.expectContent("lib", catalog.FileRef{Version: "1", Name: "lib.jar"}, content('j', onDisk))
	s.expectContent("lib", catalog.FileRef{Version: "1", Name: "lib.pom"}, content('p', 100))
}

func TestSecondVersionOverHeldBlobMovesCountsButNoBytes(t *testing.T) {
	s := newShelf(t)
	s.put("lib", "1", "lib.jar", content('j', onDisk))
	s.put("lib", "2", "lib.jar", content('j', onDisk))
	s.put("other", "1", "other.jar", content('j', onDisk))
	s.expectCounters(3, onDisk, 3, onDisk)
	if stored := s.StoredFiles(); stored != 1 {
		t.Errorf("%d files are stored, want 1", stored)
	}
}

func TestSecondRepositoryOverHeldBlobMovesItsSizeButNotTheNamespaces(t *testing.T) {
	one := newShelf(t)
	two := one.another("two", catalog.RepositorySettings{})
	one.put("lib", "1", "lib.jar", content('j', 500))
	two.expectCounters(0, 0, 1, 500)
	two.put("lib", "1", "lib.jar", content('j', 500))
	one.expectCounters(1, 500, 2, 500)
	two.expectCounters(1, 500, 2, 500)
}

func TestNamespacesShareNothing(t *testing.T) {
	s := newShelf(t)
	spec := catalog.NewRepository{Name: "one", Format: "TEST"}
	foreign := shelf{s.Kit, testkit.Must(s.Catalog.CreateRepository(t.Context(), testkit.Actor(), s.NewNamespace("other").ID, spec))(t)}
	s.put("lib", "1", "lib.jar", content('j', 500))
	err := s.Catalog.Mount(t.Context(), testkit.Actor(), foreign.repository, "lib", s.repository.Target("lib"), digestOf(content('j', 500)))
	expectFault(t, err, fault.NotFound)
	foreign.put("lib", "1", "lib.jar", content('j', 500))
	s.expectCounters(1, 500, 1, 500)
	foreign.expectCounters(1, 500, 1, 500)
}

func TestSnapshotOverwriteMovesTheDifference(t *testing.T) {
	s := newShelf(t)
	overwrite := func(content []byte) {
		t.Helper()
		publication := s.file("lib", "1-SNAPSHOT", "lib.jar", content)
		publication.Files[0].Overwrite = true
		testkit.Check(t, s.publish(publication))
		s.expectContent("lib", catalog.FileRef{Version: "1-SNAPSHOT", Name: "lib.jar"}, content)
	}
	overwrite(content('a', 100))
	overwrite(content('b', 130))
	// The namespace pays for the old blob until it is collected.
	s.expectCounters(1, 130, 1, 230)

	s.put("other", "1", "other.jar", content('b', 130))
	overwrite(content('c', 7))
	// Nothing is credited for a blob that is still reached.
	s.expectCounters(2, 137, 2, 237)

	overwrite(content('a', 100))
	s.expectCounters(2, 230, 2, 237)
}

func TestReuploadConflictAndRollbackMoveNothing(t *testing.T) {
	s := newShelf(t)
	s.put("lib", "1", "lib.jar", content('a', onDisk))
	before := testkit.Must(s.Catalog.Version(t.Context(), s.repository.Target("lib"), "1"))(t)

	s.put("lib", "1", "lib.jar", content('a', onDisk))
	if after := testkit.Must(s.Catalog.Version(t.Context(), s.repository.Target("lib"), "1"))(t); !after.PushedAt.After(before.PushedAt) {
		t.Error("an identical push did not stamp the version")
	}
	expectFault(t, s.publish(s.file("lib", "1", "lib.jar", content('b', onDisk))), fault.Conflict, "lib.jar")

	doomed, failure := s.file("new", "1", "new.jar", content('c', onDisk)), errors.New("a later step failed")
	err := s.write("new", func(tx *catalog.Tx) error { return errors.Join(tx.Publish(t.Context(), doomed), failure) })
	s.Blobs.Discard(t.Context(), doomed.Files[0].Upload)
	if err == nil || err.Error() != failure.Error() {
		t.Fatalf("got %v, want %v", err, failure)
	}

	s.expectCounters(1, onDisk, 1, onDisk)
	s.expectContent("lib", catalog.FileRef{Version: "1", Name: "lib.jar"}, content('a', onDisk))
	if entries, uploads := s.Count(`SELECT count(*) FROM ledger`), s.Count(`SELECT count(*) FROM uploads`); entries != 1 || uploads != 0 || s.StoredFiles() != 1 {
		t.Errorf("%d ledger entries, %d uploads and %d files, want 1, 0 and 1", entries, uploads, s.StoredFiles())
	}
}

func TestUploadsRacingOnANewVersionCountItOnce(t *testing.T) {
	s := newShelf(t)
	testkit.Check(t, errors.Join(s.race(8, func(i int) catalog.Publication {
		return s.file("lib", "1", fmt.Sprint("file", i), content(byte(i), 10))
	})...))
	s.expectCounters(1, 80, 1, 80)
}

func TestPackagesRacingOnSharedBlobsChargeThemOnce(t *testing.T) {
	s := newShelf(t)
	two := s.another("two", catalog.RepositorySettings{})
	// For the second repository the blobs exist already, which takes another path to their locks.
	for round, target := range []shelf{s, two} {
		testkit.Check(t, errors.Join(target.race(8, func(i int) catalog.Publication {
			publication := s.file(fmt.Sprint("lib", i), "1", "first", content(byte(i%2), onDisk))
			publication.Files = append(publication.Files, catalog.NewFile{Name: "second", Upload: s.Upload(content(byte(1-i%2), onDisk))})
			return publication
		})...))
		target.expectCounters(8, 2*onDisk, int64(8*(round+1)), 2*onDisk)
	}
	if stored := s.StoredFiles(); stored != 2 {
		t.Errorf("%d files are stored, want 2", stored)
	}
}

func TestDeletesLowerOnlyTheArtifacts(t *testing.T) {
	s := newShelf(t)
	for i, version := range []string{"1", "2", "3"} {
		s.put("lib", version, "lib.jar", content(byte(i), 10))
	}
	s.trash("lib", "1")
	s.expectCounters(2, 30, 3, 30)
	expectFault(t, errorOf(s.find("lib", catalog.FileRef{Version: "1", Name: "lib.jar"})), fault.NotFound)

	testkit.Check(t, s.write("lib", func(tx *catalog.Tx) error { return trash.In(tx).Package(t.Context()) }))
	s.expectCounters(0, 30, 3, 30)
	expectFault(t, errorOf(s.find("lib", catalog.FileRef{Version: "2", Name: "lib.jar"})), fault.NotFound)

	// The names are free at once.
	s.put("lib", "2", "lib.jar", content('n', 5))
	s.expectCounters(1, 35, 4, 35)
}

func TestQuota(t *testing.T) {
	s := newShelf(t)
	s.updateNamespace(func(n *catalog.Namespace) { n.QuotaBytes = new(int64(350)) })
	var accepted []int
	for i, err := range s.race(8, func(i int) catalog.Publication {
		return s.file(fmt.Sprint("lib", i), "1", "jar", content(byte(i), 100))
	}) {
		if err == nil {
			accepted = append(accepted, i)
		} else {
			expectFault(t, err, fault.QuotaExceeded, "350 bytes", "uses 300 bytes", "adds 100 bytes", "give back 0 bytes")
		}
	}
	s.expectCounters(3, 300, 3, 300)

	s.put("exact", "1", "jar", content('x', 50))
	s.updateNamespace(func(n *catalog.Namespace) { n.QuotaBytes = new(int64(1)) })
	s.put("held", "1", "jar", content(byte(accepted[0]), 100))
	s.trash("held", "1")
	s.trash("exact", "1")
	expectFault(t, s.publish(s.file("more", "1", "jar", content('m', 1))), fault.QuotaExceeded, "give back 50 bytes")
	s.expectCounters(3, 350, 5, 350)
}
