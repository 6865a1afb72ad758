package cleanup_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/cleanup"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/testkit"
)

// pushTree pushes outer → inner → amd, arm. All images share the layer b.
func (y *yard) pushTree() {
	y.push("amd", manifest{layers: []string{"b", "1"}})
	y.push("arm", manifest{layers: []string{"b", "2"}})
	y.push("inner", manifest{children: []string{"amd", "arm"}})
	y.push("outer", manifest{children: []string{"inner"}, tag: "v1"})
}

func cascading(deletion cleanup.Deletion) cleanup.Deletion {
	deletion.Cascade = true
	return deletion
}

func TestAnIndexAndItsChildrenGoTogether(t *testing.T) {
	y := newYard(t)
	y.pushTree()
	y.labels[digestOf("never")] = "never"
	op := y.delete(manifests("amd", "inner", "never", "arm", "outer", "amd"))
	y.expect(op, "amd:APPLIED arm:APPLIED inner:APPLIED never:NOT_FOUND outer:APPLIED")
	y.expectLive(image, "")
	if events := y.Count(`SELECT count(*) FROM audit_events WHERE action = 'version.delete' AND actor = 'admin'`); events != 4 {
		t.Errorf("%d audit events, want one for each applied entry", events)
	}
	y.expect(y.delete(manifests()), "")
	y.expectFrees(op, 3*layerSize+int64(len("amdarminnerouter")))
	y.expectNothingLeft()
}

func TestAListedManifestIsBlockedAndSoAreItsChildren(t *testing.T) {
	y := newYard(t)
	y.pushTree()
	op := y.delete(manifests("amd", "inner"))
	y.expect(op, "amd:BLOCKED(inner) inner:BLOCKED(outer)")
	y.expectLive(image, "amd arm inner outer=v1")
	y.expectFrees(op, 0)
}

func TestImmutableTagsBlock(t *testing.T) {
	y := newYard(t)
	y.pushTree()
	y.push("sig", manifest{attachedTo: "outer"})
	y.push("loose", manifest{tag: "dev"})
	testkit.Must(y.Catalog.UpdateRepository(t.Context(), testkit.Actor(), y.repository, func(s *catalog.RepositorySettings) {
		s.ImmutableTags = []string{"v*", "*.sig"}
	}))(t)
	y.expect(y.delete(packages()), "image:BLOCKED")
	y.expect(y.delete(cleanup.Deletion{Kind: catalog.TagKind, Package: image, All: true}), "dev:APPLIED outer.sig:BLOCKED v1:BLOCKED")
	op := y.delete(manifests())
	y.expect(op, "amd:BLOCKED(inner) arm:BLOCKED(inner) inner:BLOCKED(outer) loose:APPLIED outer:BLOCKED sig:BLOCKED")
	y.expectMessage(op, "immutable tag v1")
}

func TestCascadeTakesOnlyWhatNothingElseNeeds(t *testing.T) {
	y := newYard(t)
	y.push("own", manifest{layers: []string{"1"}})
	y.push("shared", manifest{layers: []string{"2"}})
	y.push("tagged", manifest{tag: "keep"})
	y.push("index", manifest{children: []string{"own", "shared", "tagged"}, tag: "v1"})
	y.push("other", manifest{children: []string{"shared"}})
	y.push("sbom", manifest{subject: "index"})
	y.push("sbom-sig", manifest{attachedTo: "sbom"})
	y.push("own-sig", manifest{subject: "own"})
	y.push("shared-sig", manifest{subject: "shared"})
	y.push("tagged-note", manifest{subject: "index", tag: "note"})
	op := y.delete(cascading(manifests("index")))
	y.expect(op, "index:APPLIED own-sig:APPLIED own:APPLIED sbom-sig:APPLIED sbom:APPLIED")
	y.expectLive(image, "other shared shared-sig tagged-note=note tagged=keep")
	y.undo(op)
	y.expectLive(image, "index=v1 other own own-sig sbom sbom-sig=sbom.sig shared shared-sig tagged-note=note tagged=keep")

	y.push("outer", manifest{children: []string{"index"}})
	y.expect(y.delete(cascading(manifests("index"))), "index:BLOCKED(outer) own-sig:BLOCKED own:BLOCKED(index) sbom-sig:BLOCKED sbom:BLOCKED")
}

func TestAPreviewSaysThatAFilterMatchedAReferrer(t *testing.T) {
	y := newYard(t)
	y.push("release", manifest{tag: "v1"})
	y.push("sbom", manifest{subject: "release"})
	y.push("old", manifest{})
	op := y.preview(cleanup.Deletion{Kind: catalog.VersionKind, Package: image, Filter: &catalog.Filter{Tagged: new(false)}})
	got := y.strings(`SELECT reason FROM operation_entries WHERE operation_id = $1 ORDER BY reason`, op.ID)
	if want := []string{"", "refers to " + digestOf("release")}; !slices.Equal(got, want) {
		t.Errorf("the reasons are %q, want %q", got, want)
	}
}

func TestCascadeEndsOnACycle(t *testing.T) {
	y := newYard(t)
	y.push("a", manifest{attachedTo: "b"})
	y.push("b", manifest{attachedTo: "a"})
	y.push("c", manifest{})
	y.push("lists-its-subject", manifest{children: []string{"c"}, subject: "c"})
	y.expect(y.delete(cascading(manifests("a", "c"))), "a:APPLIED b:APPLIED c:BLOCKED(lists-its-subject) lists-its-subject:BLOCKED")
}

func TestALaterPushSurvivesWithWhatItNeeds(t *testing.T) {
	for _, listed := range []bool{false, true} {
		t.Run(fmt.Sprint("after listing ", listed), func(t *testing.T) {
			y := newYard(t)
			y.pushTree()
			y.push("again", manifest{})
			y.push("sig", manifest{subject: "outer"})
			op := y.accept(manifests())
			for listed && op.TotalCount == nil {
				testkit.Must(y.Operations.Advance(t.Context(), op.ID))(t)
				op = testkit.Must(y.Operations.Get(t.Context(), op.ID))(t)
			}
			y.push("again", manifest{})
			y.push("new", manifest{children: []string{"inner"}})
			y.Finish(op, nil)
			y.expectLive(image, "again amd arm inner new")
		})
	}
}

func TestApplyDeletesWhatThePreviewShowedAndNoMore(t *testing.T) {
	y := newYard(t)
	for _, version := range []string{"1", "2", "3", "4", "5"} {
		y.put("lib", version, "jar", version)
	}
	y.passDays(1)
	y.exec(`UPDATE versions SET last_downloaded_at = now() WHERE name = '5'`)
	preview := y.preview(cleanup.Deletion{Kind: catalog.VersionKind, Package: "lib", Filter: &catalog.Filter{NotDownloadedSince: new(time.Now().Add(-time.Hour))}})
	y.expect(preview, "1:APPLIED 2:APPLIED 3:APPLIED 4:APPLIED")

	y.put("lib", "2", "jar", "2")
	y.delete(versions("lib", "4"))
	y.put("lib", "4", "jar", "anew")
	y.exec(`UPDATE versions SET last_downloaded_at = CASE name WHEN '3' THEN now() END`)
	y.expect(y.Finish(y.Cleanup.StartApply(t.Context(), testkit.Actor(), preview)), "1:APPLIED 2:BLOCKED 3:BLOCKED 4:NOT_FOUND")
	y.expectLive("lib", "2 3 4 5")

	if _, err := y.Cleanup.StartApply(t.Context(), testkit.Actor(), y.delete(versions("lib", "5"))); !fault.Is(err, fault.Invalid) {
		t.Errorf("applying a real delete: %v", err)
	}
	if _, err := y.Trash.StartOnDelete(t.Context(), testkit.Actor(), operations.Restore, preview); !fault.Is(err, fault.Invalid) {
		t.Errorf("undoing a dry run: %v", err)
	}
}

func TestOtherTrashAndHoldsAreHolders(t *testing.T) {
	y := newYard(t)
	y.push("earlier", manifest{layers: []string{"t"}})
	y.delete(manifests("earlier"))
	testkit.Check(t, y.hold("elsewhere", layer("h")))
	y.put("lib", "1", "jar", layer("l"))
	y.push("m", manifest{layers: []string{"t", "h", "l", "o"}})
	y.expectFrees(y.delete(manifests("m")), layerSize+1)
}

func TestAChildOfATrashedIndexFreesNothingUntilThatGoes(t *testing.T) {
	y := newYard(t)
	y.pushTree()
	y.delete(manifests("outer"))
	op := y.delete(manifests())
	y.expectFrees(op, 0)
	y.expect(y.purge(op), "amd:BLOCKED(inner) arm:BLOCKED(inner) inner:BLOCKED(outer)")
	y.expect(y.restore("outer"), "outer:APPLIED")
	y.expectLive(image, "amd arm inner outer=v1")
}

func TestPackagesFreeWhatOnlyTheyHold(t *testing.T) {
	y := newYard(t)
	y.put("a", "1", "jar", layer("s"))
	y.put("a", "2", "jar", layer("a"))
	y.delete(versions("a", "2"))
	y.put("b", "1", "jar", layer("s"))
	y.put("b", "1", "pom", layer("k"))
	y.put("kept", "1", "jar", layer("k"))
	op := y.delete(packages("a", "b", "c"))
	y.expect(op, "a:APPLIED b:APPLIED c:NOT_FOUND")
	y.expectFrees(op, 2*layerSize)
	y.expectLive("kept", "1")
}

func TestAFailedEntryStopsNoOtherAndBlocksItsChildren(t *testing.T) {
	y := newYard(t)
	y.pushTree()
	for _, label := range []string{"x", "y", "z"} {
		y.push(label, manifest{})
	}
	y.failOn("INSERT", "tombstones", fmt.Sprintf("NEW.name = '%s'", digestOf("outer")), "P0001")
	op := y.Finish(y.accept(manifests()), nil)
	if got, want := y.outcomes(op), "amd:BLOCKED(inner) arm:BLOCKED(inner) inner:BLOCKED(outer) outer:FAILED x:APPLIED y:APPLIED z:APPLIED"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if op.State != operations.Failed || op.FailedCount != 1 {
		t.Errorf("it is %s with %d failed", op.State, op.FailedCount)
	}
	y.CheckBooks()
}

func TestATransientErrorIsRetriedNotRecorded(t *testing.T) {
	y := newYard(t)
	y.push("m", manifest{})
	heal := y.failOn("INSERT", "tombstones", "true", "40001")
	op := y.accept(manifests())
	var err error
	for more := true; more; {
		more, err = y.Operations.Advance(t.Context(), op.ID)
	}
	if !fault.Is(err, fault.Unavailable) || y.outcomes(op) != "m:PENDING" {
		t.Fatalf("got %v with %q", err, y.outcomes(op))
	}
	heal()
	y.expect(y.Finish(op, nil), "m:APPLIED")
}

func TestTwoWorkersApplyNoEntryTwice(t *testing.T) {
	y := newYard(t)
	y.seed(2100)
	op := y.accept(manifests())
	failures := make(chan error)
	for range 2 {
		go func() {
			var err error
			for more := true; more; {
				more, err = y.Operations.Advance(t.Context(), op.ID)
			}
			failures <- err
		}()
	}
	op = y.Finish(op, errors.Join(<-failures, <-failures))
	if events := y.Count(`SELECT count(*) FROM audit_events WHERE action = 'version.delete'`); op.AppliedCount != 2100 || *op.TotalCount != 2100 || events != 2100 {
		t.Errorf("%d of %d applied, with %d events", op.AppliedCount, *op.TotalCount, events)
	}
	if undone := y.undo(op); undone.AppliedCount != 2100 {
		t.Errorf("%d restored and %d skipped", undone.AppliedCount, undone.SkippedCount)
	}
	y.CheckBooks()
	y.expectFrees(y.delete(packages()), y.stored())
	y.expectNothingLeft()
}

func TestCancelKeepsWhatWasAppliedAndCanBeUndone(t *testing.T) {
	y := newYard(t)
	y.pushTree()
	op := y.accept(manifests())
	for op.AppliedCount == 0 {
		testkit.Must(y.Operations.Advance(t.Context(), op.ID))(t)
		op = testkit.Must(y.Operations.Get(t.Context(), op.ID))(t)
	}
	if _, err := y.Trash.StartOnDelete(t.Context(), testkit.Actor(), operations.Restore, op); !fault.Is(err, fault.Conflict) {
		t.Errorf("undoing a running delete: %v", err)
	}
	op = y.Finish(y.Operations.Cancel(t.Context(), testkit.Actor(), op))
	y.expectLive(image, "amd arm inner")
	y.expect(y.undo(op), "outer:APPLIED")
	y.expectLive(image, "amd arm inner outer=v1")
}

func TestAFrozenNamespaceOnlyPreviews(t *testing.T) {
	y := newYard(t)
	y.push("m", manifest{})
	op := y.accept(manifests())
	y.setState(catalog.Frozen)
	if _, err := y.Cleanup.StartDelete(t.Context(), testkit.Actor(), y.repository, manifests(), ""); !fault.Is(err, fault.ReadOnly) {
		t.Errorf("a delete got %v", err)
	}
	y.expect(y.preview(manifests()), "m:APPLIED")
	for more := true; more; {
		more, _ = y.Operations.Advance(t.Context(), op.ID)
	}
	y.expectLive(image, "m")
	y.setState(catalog.Active)
	y.expect(y.Finish(op, nil), "m:APPLIED")
}

func TestADeletionNamesWhatGoesInExactlyOneWay(t *testing.T) {
	t.Parallel()
	for name, deletion := range map[string]cleanup.Deletion{
		"nothing":        {},
		"no names":       {Names: []string{}},
		"too many names": {Names: slices.Repeat([]string{"a"}, 1001)},
		"names and all":  {Names: []string{"a"}, All: true},
		"empty filter":   {Filter: &catalog.Filter{}},
		"bad pattern":    {Filter: &catalog.Filter{Name: new("[")}},
		"NUL":            {Names: []string{"a\x00"}},
	} {
		if err := deletion.Validate("names"); !fault.Is(err, fault.Invalid) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
