package cleanup_test

import (
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/cleanup"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/trash"
)

func (y *yard) deletePOM() {
	y.T.Helper()
	file := testkit.Must(y.Catalog.File(y.T.Context(), y.repository.Target("lib"), catalog.FileRef{Version: "1", Name: "pom"}))(y.T)
	testkit.Check(y.T, y.Catalog.Write(y.T.Context(), testkit.Actor(), y.repository.Target("lib"), func(tx *catalog.Tx) error {
		return trash.In(tx).File(y.T.Context(), file)
	}))
}

func libTags(names ...string) cleanup.Deletion {
	return cleanup.Deletion{Kind: catalog.TagKind, Package: "lib", Names: names}
}

func TestUndoBringsEverythingBack(t *testing.T) {
	y := newYard(t)
	y.pushTree()
	op := y.delete(manifests())
	y.collect()
	y.expect(y.undo(op), "amd:APPLIED arm:APPLIED inner:APPLIED outer:APPLIED")
	y.expectLive(image, "amd arm inner outer=v1")

	y.delete(manifests("outer"))
	y.expect(y.undo(op), "amd:NOT_FOUND arm:NOT_FOUND inner:NOT_FOUND outer:NOT_FOUND")
	y.expectLive(image, "amd arm inner")
}

func TestRestoringAnIndexBringsItsChildren(t *testing.T) {
	y := newYard(t)
	y.pushTree()
	y.delete(manifests())
	y.expect(y.restore("inner", "amd"), "amd:APPLIED inner:APPLIED")
	y.expectLive(image, "amd arm inner")
}

func TestATagGivenAwayStaysWhereItIs(t *testing.T) {
	y := newYard(t)
	y.put("lib", "1", "tgz", "one", "latest", "lts")
	op := y.delete(versions("lib"))
	y.put("lib", "2", "tgz", "two", "latest")
	y.expectMessage(y.undo(op), "the tag latest has since been given to something else")
	y.expectLive("lib", "1=lts 2=latest")
}

func TestANameThatHasBeenTakenIsAConflict(t *testing.T) {
	y := newYard(t)
	y.put("lib", "1", "jar", "first")
	y.delete(versions("lib"))
	y.put("lib", "1", "jar", "second", "next")
	y.put("lib", "1", "pom", "old")
	y.deletePOM()
	y.put("lib", "1", "pom", "new")
	y.delete(libTags("next"))
	y.put("lib", "2", "jar", "third", "next")
	y.expect(y.restore("1", "pom", "next"), "1:CONFLICT next:CONFLICT pom:CONFLICT")

	y.delete(versions("lib", "1"))
	y.expect(y.restore("1"), "1:APPLIED 1:CONFLICT")
	if got := y.strings(`SELECT f.name FROM files f JOIN versions v ON v.id = f.version_id WHERE v.name = '1' AND v.deleted_at IS NULL AND f.deleted_at IS NULL`); len(got) != 2 {
		t.Errorf("version 1 has %q, want the files of the one that had the name last", got)
	}
}

func TestARestoreUnderATrashedAncestorIsBlocked(t *testing.T) {
	y := newYard(t)
	y.put("lib", "1", "jar", "jar", "stable")
	y.put("lib", "1", "pom", "pom")
	y.put("lib", "2", "jar", "two")
	y.deletePOM()
	y.delete(libTags("stable"))
	y.delete(versions("lib", "1"))
	y.expect(y.restore("pom", "stable"), "pom:BLOCKED stable:BLOCKED")
	y.delete(packages())
	y.expect(y.restore("1"), "1:BLOCKED")
	testkit.Must(y.Catalog.DeleteRepository(t.Context(), testkit.Actor(), y.repository, false))(t)
	op := y.restore("lib")
	y.expect(op, "lib:BLOCKED")
	y.expectMessage(op, "repository acme/one is in the trash")

	y.expect(y.restore("pom", "stable", "1", "lib", "one"), "1:APPLIED lib:APPLIED one:APPLIED pom:APPLIED stable:APPLIED")
	y.expectLive("lib", "1=stable 2")
}

func TestARestoredPackageMergesIntoItsSuccessor(t *testing.T) {
	y := newYard(t)
	y.put("lib", "1", "tgz", layer("1"), "lts")
	y.put("lib", "2", "tgz", layer("2"), "beta")
	y.put("lib", "3", "tgz", layer("3"), "latest")
	op := y.delete(packages())
	y.put("lib", "2", "tgz", layer("1"), "latest")
	undone := y.undo(op)
	y.expect(undone, "lib:APPLIED")
	y.expectMessage(undone, "published anew: 2")
	y.expectMessage(undone, "the tag latest")
	y.expectLive("lib", "1=lts 2=latest 3")

	y.delete(versions("lib", "1", "3"))
	op = y.delete(packages())
	y.put("lib", "2", "tgz", "once more")
	y.expect(y.undo(op), "lib:CONFLICT")
	y.delete(packages())
	y.empty()
	y.collect()
	y.expectNothingLeft()
}

func TestMergingKeepsOneOfEachManifest(t *testing.T) {
	y := newYard(t)
	y.pushTree()
	y.push("amd", manifest{layers: []string{"b", "1"}, tag: "amd64"})
	testkit.Check(t, y.hold(image, layer("h")))
	op := y.delete(packages())
	y.push("amd", manifest{layers: []string{"b", "1"}, tag: "new"})
	testkit.Check(t, y.hold(image, layer("h")))
	y.expect(y.undo(op), "image:APPLIED")
	y.expectLive(image, "amd=amd64=new arm inner outer=v1")
	y.expect(y.delete(manifests("amd")), "amd:BLOCKED(inner)")
	if left := y.Count(`SELECT count(*) FROM tombstones`); left != 0 {
		t.Errorf("%d tombstones are left", left)
	}
}

func TestTwoTrashedPackagesOfOneNameBothComeBack(t *testing.T) {
	y := newYard(t)
	for _, version := range []string{"1", "2"} {
		y.put("lib", version, "tgz", version)
		y.delete(packages())
	}
	y.expect(y.restore("lib"), "lib:APPLIED lib:APPLIED")
	y.expectLive("lib", "1 2")
}

func TestARepositoryKeepsItsNameUntilItIsPurged(t *testing.T) {
	y := newYard(t)
	y.pushTree()
	y.put("lib", "1", "jar", layer("j"))
	y.put("lib", "2", "jar", layer("k"))
	y.delete(versions("lib", "2"))
	if _, err := y.Catalog.DeleteRepository(t.Context(), testkit.Actor(), y.repository, false); !fault.Is(err, fault.Conflict) {
		t.Fatalf("without force: %v", err)
	}
	id := testkit.Must(y.Catalog.DeleteRepository(t.Context(), testkit.Actor(), y.repository, true))(t)
	if _, err := y.Catalog.Repository(t.Context(), "acme", "one"); !fault.Is(err, fault.NotFound) {
		t.Errorf("the deleted repository: %v", err)
	}
	again := catalog.NewRepository{Name: "one", Format: "TEST"}
	if _, err := y.Catalog.CreateRepository(t.Context(), testkit.Actor(), y.Namespace.ID, again); !fault.Is(err, fault.Conflict) {
		t.Errorf("taking its name: %v", err)
	}
	if got := testkit.Must(y.Trash.Reclaimable(t.Context(), []int64{id}))(t)[id]; got != y.stored() {
		t.Errorf("it would free %d bytes, want %d", got, y.stored())
	}

	purge := y.startOn(operations.Purge, "one")
	for y.Count(`SELECT count(*) FROM packages`) == 2 {
		testkit.Must(y.Operations.Advance(t.Context(), purge.ID))(t)
		y.CheckBooks()
	}
	y.expect(y.restore("one"), "one:NOT_FOUND")
	y.expect(y.Finish(purge, nil), "one:APPLIED")
	y.collect()
	y.expectNothingLeft()
	y.NewRepository(again)
}

func TestEachTombstoneSaysWhatItAloneFrees(t *testing.T) {
	y := newYard(t)
	y.pushTree()
	y.put("lib", "1", "jar", layer("j"), "stable")
	y.put("lib", "1", "pom", "a pom")
	y.put("app", "1", "jar", layer("j"))
	y.put("app", "1", "war", layer("w"))
	y.delete(manifests())
	y.deletePOM()
	y.delete(libTags("stable"))
	y.delete(packages("app"))
	for name, want := range map[string]int64{digestOf("outer"): 5, digestOf("amd"): 0, "pom": 5, "stable": 0, "app": layerSize} {
		id := y.Count(`SELECT id FROM tombstones WHERE name = $1`, name)
		if got := testkit.Must(y.Trash.Reclaimable(t.Context(), []int64{id}))(t)[id]; got != want {
			t.Errorf("%s would free %d bytes, want %d", y.label(name), got, want)
		}
	}
}
