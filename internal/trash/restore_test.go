package trash_test

import (
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/testkit/yard"
)

func TestUndoBringsEverythingBack(t *testing.T) {
	y := yard.New(t)
	y.PushTree()
	op := y.Delete(yard.Manifests())
	y.Collect()
	undo := y.Undo(op)
	y.Expect(undo, "amd:APPLIED arm:APPLIED inner:APPLIED outer:APPLIED")
	y.ExpectLive(yard.Image, "amd arm inner outer=v1")

	y.Delete(yard.Manifests("outer"))
	if again := y.Undo(op); again.ID != undo.ID {
		t.Errorf("a second undo started operation %d", again.ID)
	}
	y.ExpectLive(yard.Image, "amd arm inner")
}

func TestRestoringAnIndexBringsItsChildren(t *testing.T) {
	y := yard.New(t)
	y.PushTree()
	y.Delete(yard.Manifests())
	y.Expect(y.Restore("inner", "amd"), "amd:APPLIED inner:APPLIED")
	y.ExpectLive(yard.Image, "amd arm inner")
}

func TestATagGivenAwayStaysWhereItIs(t *testing.T) {
	y := yard.New(t)
	y.Put("lib", "1", "tgz", "one", "latest", "lts")
	op := y.Delete(yard.Versions("lib"))
	y.Put("lib", "2", "tgz", "two", "latest")
	y.ExpectMessage(y.Undo(op), "the tag latest has since been given to something else")
	y.ExpectLive("lib", "1=lts 2=latest")
}

func TestANameThatHasBeenTakenIsAConflict(t *testing.T) {
	y := yard.New(t)
	y.Put("lib", "1", "jar", "first")
	y.Delete(yard.Versions("lib"))
	y.Put("lib", "1", "jar", "second", "next")
	y.Put("lib", "1", "pom", "old")
	y.DeletePOM()
	y.Put("lib", "1", "pom", "new")
	y.Delete(yard.LibTags("next"))
	y.Put("lib", "2", "jar", "third", "next")
	y.Expect(y.Restore("1", "pom", "next"), "1:CONFLICT next:CONFLICT pom:CONFLICT")

	y.Delete(yard.Versions("lib", "1"))
	y.Expect(y.Restore("1"), "1:APPLIED 1:CONFLICT")
	if got := y.Texts(`SELECT f.name FROM files f JOIN versions v ON v.id = f.version_id WHERE v.name = '1' AND v.deleted_at IS NULL AND f.deleted_at IS NULL`); len(got) != 2 {
		t.Errorf("version 1 has %q, want the files of the one that had the name last", got)
	}
}

func TestARestoreUnderATrashedAncestorIsBlocked(t *testing.T) {
	y := yard.New(t)
	y.Put("lib", "1", "jar", "jar", "stable")
	y.Put("lib", "1", "pom", "pom")
	y.Put("lib", "2", "jar", "two")
	y.DeletePOM()
	y.Delete(yard.LibTags("stable"))
	y.Delete(yard.Versions("lib", "1"))
	y.Expect(y.Restore("pom", "stable"), "pom:BLOCKED stable:BLOCKED")
	y.Delete(yard.Packages())
	y.Expect(y.Restore("1"), "1:BLOCKED")
	testkit.Must(y.Catalog.DeleteRepository(t.Context(), testkit.Actor(), y.Repository, false))(t)
	op := y.Restore("lib")
	y.Expect(op, "lib:BLOCKED")
	y.ExpectMessage(op, "repository acme/one is in the trash")

	y.Expect(y.Restore("pom", "stable", "1", "lib", "one"), "1:APPLIED lib:APPLIED one:APPLIED pom:APPLIED stable:APPLIED")
	y.ExpectLive("lib", "1=stable 2")
}

func TestARestoredPackageMergesIntoItsSuccessor(t *testing.T) {
	y := yard.New(t)
	y.Put("lib", "1", "tgz", yard.Layer("1"), "lts")
	y.Put("lib", "2", "tgz", yard.Layer("2"), "beta")
	y.Put("lib", "3", "tgz", yard.Layer("3"), "latest")
	op := y.Delete(yard.Packages())
	y.Put("lib", "2", "tgz", yard.Layer("1"), "latest")
	undone := y.Undo(op)
	y.Expect(undone, "lib:APPLIED")
	y.ExpectMessage(undone, "published anew: 2")
	y.ExpectMessage(undone, "the tag latest")
	y.ExpectLive("lib", "1=lts 2=latest 3")

	y.Delete(yard.Versions("lib", "1", "3"))
	op = y.Delete(yard.Packages())
	y.Put("lib", "2", "tgz", "once more")
	y.Expect(y.Undo(op), "lib:CONFLICT")
	y.Delete(yard.Packages())
	y.Empty()
	y.Collect()
	y.ExpectNothingLeft()
}

func TestMergingKeepsOneOfEachManifest(t *testing.T) {
	y := yard.New(t)
	y.PushTree()
	y.Push("amd", yard.Manifest{Layers: []string{"b", "1"}, Tag: "amd64"})
	testkit.Check(t, y.Hold(yard.Image, yard.Layer("h")))
	op := y.Delete(yard.Packages())
	y.Push("amd", yard.Manifest{Layers: []string{"b", "1"}, Tag: "new"})
	testkit.Check(t, y.Hold(yard.Image, yard.Layer("h")))
	y.Expect(y.Undo(op), "image:APPLIED")
	y.ExpectLive(yard.Image, "amd=amd64=new arm inner outer=v1")
	y.Expect(y.Delete(yard.Manifests("amd")), "amd:BLOCKED(inner)")
	if left := y.Count(`SELECT count(*) FROM tombstones`); left != 0 {
		t.Errorf("%d tombstones are left", left)
	}
}

func TestTwoTrashedPackagesOfOneNameBothComeBack(t *testing.T) {
	y := yard.New(t)
	for _, version := range []string{"1", "2"} {
		y.Put("lib", version, "tgz", version)
		y.Delete(yard.Packages())
	}
	y.Expect(y.Restore("lib"), "lib:APPLIED lib:APPLIED")
	y.ExpectLive("lib", "1 2")
}

func TestARepositoryKeepsItsNameUntilItIsPurged(t *testing.T) {
	y := yard.New(t)
	y.PushTree()
	y.Put("lib", "1", "jar", yard.Layer("j"))
	y.Put("lib", "2", "jar", yard.Layer("k"))
	y.Delete(yard.Versions("lib", "2"))
	if _, err := y.Catalog.DeleteRepository(t.Context(), testkit.Actor(), y.Repository, false); !fault.Is(err, fault.Conflict) {
		t.Fatalf("without force: %v", err)
	}
	id := testkit.Must(y.Catalog.DeleteRepository(t.Context(), testkit.Actor(), y.Repository, true))(t)
	if _, err := y.Catalog.Repository(t.Context(), "acme", "one"); !fault.Is(err, fault.NotFound) {
		t.Errorf("the deleted repository: %v", err)
	}
	again := catalog.NewRepository{Name: "one", Format: "TEST"}
	if _, err := y.Catalog.CreateRepository(t.Context(), testkit.Actor(), y.Namespace.ID, again); !fault.Is(err, fault.Conflict) {
		t.Errorf("taking its name: %v", err)
	}
	if got := testkit.Must(y.Trash.Reclaimable(t.Context(), []int64{id}))(t)[id]; got != y.Stored() {
		t.Errorf("it would free %d bytes, want %d", got, y.Stored())
	}

	purge := y.StartOn(operations.Purge, "one")
	for y.Count(`SELECT count(*) FROM packages`) == 2 {
		testkit.Must(y.Operations.Advance(t.Context(), purge.ID))(t)
		y.CheckBooks()
	}
	y.Expect(y.Restore("one"), "one:NOT_FOUND")
	y.Expect(y.Finish(purge, nil), "2:APPLIED one:APPLIED")
	y.Collect()
	y.ExpectNothingLeft()
	y.NewRepository(again)
}

func TestEachTombstoneSaysWhatItAloneFrees(t *testing.T) {
	y := yard.New(t)
	y.PushTree()
	y.Put("lib", "1", "jar", yard.Layer("j"), "stable")
	y.Put("lib", "1", "pom", "a pom")
	y.Put("app", "1", "jar", yard.Layer("j"))
	y.Put("app", "1", "war", yard.Layer("w"))
	y.Delete(yard.Manifests())
	y.DeletePOM()
	y.Delete(yard.LibTags("stable"))
	y.Delete(yard.Packages("app"))
	for name, want := range map[string]int64{yard.DigestOf("outer"): 5, yard.DigestOf("amd"): 0, "pom": 5, "stable": 0, "app": yard.LayerSize} {
		id := y.Count(`SELECT id FROM tombstones WHERE name = $1`, name)
		if got := testkit.Must(y.Trash.Reclaimable(t.Context(), []int64{id}))(t)[id]; got != want {
			t.Errorf("%s would free %d bytes, want %d", y.Label(name), got, want)
		}
	}
}
