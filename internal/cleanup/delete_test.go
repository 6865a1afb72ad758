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
	"github.com/purser-registry/purser/internal/testkit/yard"
)

func TestAnIndexAndItsChildrenGoTogether(t *testing.T) {
	y := yard.New(t)
	y.PushTree()
	y.Labels[yard.DigestOf("never")] = "never"
	op := y.Delete(yard.Manifests("amd", "inner", "never", "arm", "outer", "amd"))
	y.Expect(op, "amd:APPLIED arm:APPLIED inner:APPLIED never:NOT_FOUND outer:APPLIED")
	y.ExpectLive(yard.Image, "")
	if events := y.Count(`SELECT count(*) FROM audit_events WHERE action = 'version.delete' AND actor = 'admin'`); events != 4 {
		t.Errorf("%d audit events, want one for each applied entry", events)
	}
	y.Expect(y.Delete(yard.Manifests()), "")
	y.ExpectFrees(op, 3*yard.LayerSize+int64(len("amdarminnerouter")))
	y.ExpectNothingLeft()
}

func TestAListedManifestIsBlockedAndSoAreItsChildren(t *testing.T) {
	y := yard.New(t)
	y.PushTree()
	op := y.Delete(yard.Manifests("amd", "inner"))
	y.Expect(op, "amd:BLOCKED(inner) inner:BLOCKED(outer)")
	y.ExpectLive(yard.Image, "amd arm inner outer=v1")
	y.ExpectFrees(op, 0)
}

func TestImmutableTagsBlock(t *testing.T) {
	y := yard.New(t)
	y.PushTree()
	y.Push("sig", yard.Manifest{AttachedTo: "outer"})
	y.Push("loose", yard.Manifest{Tag: "dev"})
	testkit.Must(y.Catalog.UpdateRepository(t.Context(), testkit.Actor(), y.Repository, func(s *catalog.RepositorySettings) {
		s.ImmutableTags = []string{"v*", "*.sig"}
	}))(t)
	y.Expect(y.Delete(yard.Packages()), "image:BLOCKED")
	y.Expect(y.Delete(cleanup.Deletion{Kind: catalog.TagKind, Package: yard.Image, All: true}), "dev:APPLIED outer.sig:BLOCKED v1:BLOCKED")
	op := y.Delete(yard.Manifests())
	y.Expect(op, "amd:BLOCKED(inner) arm:BLOCKED(inner) inner:BLOCKED(outer) loose:APPLIED outer:BLOCKED sig:BLOCKED")
	y.ExpectMessage(op, "immutable tag v1")
}

func TestCascadeTakesOnlyWhatNothingElseNeeds(t *testing.T) {
	y := yard.New(t)
	y.Push("own", yard.Manifest{Layers: []string{"1"}})
	y.Push("shared", yard.Manifest{Layers: []string{"2"}})
	y.Push("tagged", yard.Manifest{Tag: "keep"})
	y.Push("index", yard.Manifest{Children: []string{"own", "shared", "tagged"}, Tag: "v1"})
	y.Push("other", yard.Manifest{Children: []string{"shared"}})
	y.Push("sbom", yard.Manifest{Subject: "index"})
	y.Push("sbom-sig", yard.Manifest{AttachedTo: "sbom"})
	y.Push("own-sig", yard.Manifest{Subject: "own"})
	y.Push("shared-sig", yard.Manifest{Subject: "shared"})
	y.Push("tagged-note", yard.Manifest{Subject: "index", Tag: "note"})
	op := y.Delete(yard.Cascading(yard.Manifests("index")))
	y.Expect(op, "index:APPLIED own-sig:APPLIED own:APPLIED sbom-sig:APPLIED sbom:APPLIED")
	y.ExpectLive(yard.Image, "other shared shared-sig tagged-note=note tagged=keep")
	y.Undo(op)
	y.ExpectLive(yard.Image, "index=v1 other own own-sig sbom sbom-sig=sbom.sig shared shared-sig tagged-note=note tagged=keep")

	y.Push("outer", yard.Manifest{Children: []string{"index"}})
	y.Expect(y.Delete(yard.Cascading(yard.Manifests("index"))), "index:BLOCKED(outer) own-sig:BLOCKED own:BLOCKED(index) sbom-sig:BLOCKED sbom:BLOCKED")
}

func TestAPreviewSaysThatAFilterMatchedAReferrer(t *testing.T) {
	y := yard.New(t)
	y.Push("release", yard.Manifest{Tag: "v1"})
	y.Push("sbom", yard.Manifest{Subject: "release"})
	y.Push("old", yard.Manifest{})
	op := y.Preview(cleanup.Deletion{Kind: catalog.VersionKind, Package: yard.Image, Filter: &catalog.Filter{Tagged: new(false)}})
	got := y.Texts(`SELECT reason FROM operation_entries WHERE operation_id = $1 ORDER BY reason`, op.ID)
	if want := []string{"", "refers to " + yard.DigestOf("release")}; !slices.Equal(got, want) {
		t.Errorf("the reasons are %q, want %q", got, want)
	}
}

func TestCascadeEndsOnACycle(t *testing.T) {
	y := yard.New(t)
	y.Push("a", yard.Manifest{AttachedTo: "b"})
	y.Push("b", yard.Manifest{AttachedTo: "a"})
	y.Push("c", yard.Manifest{})
	y.Push("lists-its-subject", yard.Manifest{Children: []string{"c"}, Subject: "c"})
	y.Expect(y.Delete(yard.Cascading(yard.Manifests("a", "c"))), "a:APPLIED b:APPLIED c:BLOCKED(lists-its-subject) lists-its-subject:BLOCKED")
}

func TestALaterPushSurvivesWithWhatItNeeds(t *testing.T) {
	for _, listed := range []bool{false, true} {
		t.Run(fmt.Sprint("after listing ", listed), func(t *testing.T) {
			y := yard.New(t)
			y.PushTree()
			y.Push("again", yard.Manifest{})
			y.Push("sig", yard.Manifest{Subject: "outer"})
			op := y.Accept(yard.Manifests())
			for listed && op.TotalCount == nil {
				testkit.Must(y.Operations.Advance(t.Context(), op.ID))(t)
				op = testkit.Must(y.Operations.Get(t.Context(), op.ID))(t)
			}
			y.Push("again", yard.Manifest{})
			y.Push("new", yard.Manifest{Children: []string{"inner"}})
			y.Finish(op, nil)
			y.ExpectLive(yard.Image, "again amd arm inner new")
		})
	}
}

func TestApplyDeletesWhatThePreviewShowedAndNoMore(t *testing.T) {
	y := yard.New(t)
	for _, version := range []string{"1", "2", "3", "4", "5"} {
		y.Put("lib", version, "jar", version)
	}
	passDays(y, 1)
	y.Exec(`UPDATE versions SET last_downloaded_at = now() WHERE name = '5'`)
	preview := y.Preview(cleanup.Deletion{Kind: catalog.VersionKind, Package: "lib", Filter: &catalog.Filter{NotDownloadedSince: new(time.Now().Add(-time.Hour))}})
	y.Expect(preview, "1:APPLIED 2:APPLIED 3:APPLIED 4:APPLIED")

	y.Put("lib", "2", "jar", "2")
	y.Delete(yard.Versions("lib", "4"))
	y.Put("lib", "4", "jar", "anew")
	y.Exec(`UPDATE versions SET last_downloaded_at = CASE name WHEN '3' THEN now() END`)
	y.Expect(y.Finish(y.Cleanup.StartApply(t.Context(), testkit.Actor(), preview)), "1:APPLIED 2:BLOCKED 3:BLOCKED 4:NOT_FOUND")
	y.ExpectLive("lib", "2 3 4 5")

	if _, err := y.Cleanup.StartApply(t.Context(), testkit.Actor(), y.Delete(yard.Versions("lib", "5"))); !fault.Is(err, fault.Invalid) {
		t.Errorf("applying a real delete: %v", err)
	}
	if _, err := y.Trash.StartOnDelete(t.Context(), testkit.Actor(), operations.Restore, preview, false); !fault.Is(err, fault.Invalid) {
		t.Errorf("undoing a dry run: %v", err)
	}
}

func TestOtherTrashAndHoldsAreHolders(t *testing.T) {
	y := yard.New(t)
	y.Push("earlier", yard.Manifest{Layers: []string{"t"}})
	y.Delete(yard.Manifests("earlier"))
	testkit.Check(t, y.Hold("elsewhere", yard.Layer("h")))
	y.Put("lib", "1", "jar", yard.Layer("l"))
	y.Push("m", yard.Manifest{Layers: []string{"t", "h", "l", "o"}})
	y.ExpectFrees(y.Delete(yard.Manifests("m")), yard.LayerSize+1)
}

func TestAChildOfATrashedIndexFreesNothingUntilThatGoes(t *testing.T) {
	y := yard.New(t)
	y.PushTree()
	y.Delete(yard.Manifests("outer"))
	op := y.Delete(yard.Manifests())
	y.ExpectFrees(op, 0)
	y.Expect(y.Purge(op), "amd:BLOCKED(inner) arm:BLOCKED(inner) inner:BLOCKED(outer)")
	y.Expect(y.Restore("outer"), "outer:APPLIED")
	y.ExpectLive(yard.Image, "amd arm inner outer=v1")
}

func TestPackagesFreeWhatOnlyTheyHold(t *testing.T) {
	y := yard.New(t)
	y.Put("a", "1", "jar", yard.Layer("s"))
	y.Put("a", "2", "jar", yard.Layer("a"))
	y.Delete(yard.Versions("a", "2"))
	y.Put("b", "1", "jar", yard.Layer("s"))
	y.Put("b", "1", "pom", yard.Layer("k"))
	y.Put("kept", "1", "jar", yard.Layer("k"))
	op := y.Delete(yard.Packages("a", "b", "c"))
	y.Expect(op, "a:APPLIED b:APPLIED c:NOT_FOUND")
	y.ExpectFrees(op, 2*yard.LayerSize)
	y.ExpectLive("kept", "1")
}

func TestAFailedEntryStopsNoOtherAndBlocksItsChildren(t *testing.T) {
	y := yard.New(t)
	y.PushTree()
	for _, label := range []string{"x", "y", "z"} {
		y.Push(label, yard.Manifest{})
	}
	y.FailOn("INSERT", "tombstones", fmt.Sprintf("NEW.name = '%s'", yard.DigestOf("outer")), "P0001")
	op := y.Finish(y.Accept(yard.Manifests()), nil)
	if got, want := y.Outcomes(op), "amd:BLOCKED(inner) arm:BLOCKED(inner) inner:BLOCKED(outer) outer:FAILED x:APPLIED y:APPLIED z:APPLIED"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if op.State != operations.Failed || op.FailedCount != 1 {
		t.Errorf("it is %s with %d failed", op.State, op.FailedCount)
	}
	y.CheckBooks()
}

func TestATransientErrorIsRetriedNotRecorded(t *testing.T) {
	y := yard.New(t)
	y.Push("m", yard.Manifest{})
	heal := y.FailOn("INSERT", "tombstones", "true", "40001")
	op := y.Accept(yard.Manifests())
	var err error
	for more := true; more; {
		more, err = y.Operations.Advance(t.Context(), op.ID)
	}
	if !fault.Is(err, fault.Unavailable) || y.Outcomes(op) != "m:PENDING" {
		t.Fatalf("got %v with %q", err, y.Outcomes(op))
	}
	heal()
	y.Expect(y.Finish(op, nil), "m:APPLIED")
}

func TestTwoWorkersApplyNoEntryTwice(t *testing.T) {
	y := yard.New(t)
	seed(y, 2100)
	op := y.Accept(yard.Manifests())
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
	if undone := y.Undo(op); undone.AppliedCount != 2100 {
		t.Errorf("%d restored and %d skipped", undone.AppliedCount, undone.SkippedCount)
	}
	y.CheckBooks()
	y.ExpectFrees(y.Delete(yard.Packages()), y.Stored())
	y.ExpectNothingLeft()
}

func TestCancelKeepsWhatWasAppliedAndCanBeUndone(t *testing.T) {
	y := yard.New(t)
	y.PushTree()
	op := y.Accept(yard.Manifests())
	for op.AppliedCount == 0 {
		testkit.Must(y.Operations.Advance(t.Context(), op.ID))(t)
		op = testkit.Must(y.Operations.Get(t.Context(), op.ID))(t)
	}
	if _, err := y.Trash.StartOnDelete(t.Context(), testkit.Actor(), operations.Restore, op, false); !fault.Is(err, fault.Conflict) {
		t.Errorf("undoing a running delete: %v", err)
	}
	op = y.Finish(y.Operations.Cancel(t.Context(), testkit.Actor(), op))
	y.ExpectLive(yard.Image, "amd arm inner")
	y.Expect(y.Undo(op), "outer:APPLIED")
	y.ExpectLive(yard.Image, "amd arm inner outer=v1")
}

func TestAFrozenNamespaceOnlyPreviews(t *testing.T) {
	y := yard.New(t)
	y.Push("m", yard.Manifest{})
	op := y.Accept(yard.Manifests())
	y.SetState(catalog.Frozen)
	if _, err := y.Cleanup.StartDelete(t.Context(), testkit.Actor(), y.Repository, yard.Manifests(), ""); !fault.Is(err, fault.ReadOnly) {
		t.Errorf("a delete got %v", err)
	}
	y.Expect(y.Preview(yard.Manifests()), "m:APPLIED")
	for more := true; more; {
		more, _ = y.Operations.Advance(t.Context(), op.ID)
	}
	y.ExpectLive(yard.Image, "m")
	y.SetState(catalog.Active)
	y.Expect(y.Finish(op, nil), "m:APPLIED")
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
