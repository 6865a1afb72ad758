package cleanup_test

import (
	"slices"
	"sync"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/cleanup"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/testkit/yard"
)

// atOnce makes a request on several connections, and requires that all get the same operation.
func atOnce(t *testing.T, request func() (*operations.Operation, error)) *operations.Operation {
	t.Helper()
	started, errs := make([]*operations.Operation, 6), make([]error, 6)
	var all sync.WaitGroup
	for i := range started {
		all.Go(func() { started[i], errs[i] = request() })
	}
	all.Wait()
	for i, each := range started {
		if testkit.Check(t, errs[i]); each.ID != started[0].ID {
			t.Fatalf("both %d and %d were started", started[0].ID, each.ID)
		}
	}
	return started[0]
}

func TestAskingAgainReturnsTheFirstOperation(t *testing.T) {
	y := yard.New(t)
	putVersions(y, "lib", "1", "2", "3")
	preview := y.Preview(yard.Versions("lib", "1", "2"))
	startApply := func() (*operations.Operation, error) {
		return y.Cleanup.StartApply(t.Context(), testkit.Actor(), preview)
	}

	cancelled := testkit.Must(y.Operations.Cancel(t.Context(), testkit.Actor(), atOnce(t, startApply)))(t)
	deleted := y.Finish(atOnce(t, startApply), nil)
	if again := apply(y, preview); deleted.ID == cancelled.ID || again.ID != deleted.ID {
		t.Errorf("%d was cancelled, and then came %d and %d", cancelled.ID, deleted.ID, again.ID)
	}

	y.Put("lib", "2", "jar", "anew")
	y.Expect(y.Finish(atOnce(t, func() (*operations.Operation, error) {
		return y.Trash.StartOnDelete(t.Context(), testkit.Actor(), operations.Restore, deleted, false)
	}), nil), "1:APPLIED 2:CONFLICT")
	y.Delete(yard.Versions("lib", "2"))
	rest := y.Undo(deleted)
	y.Expect(rest, "1:NOT_FOUND 2:APPLIED")
	if again := y.Undo(deleted); again.ID != rest.ID {
		t.Errorf("a finished undo was started again, as %d", again.ID)
	}
	if again := apply(y, preview); again.ID == deleted.ID {
		t.Error("an undone delete could not be applied again")
	}
}

func TestADeleteWarnsOfWhatElseItDoes(t *testing.T) {
	y := yard.New(t)
	for _, tag := range []string{"pr-1", "main", "prod"} {
		y.Push("app", yard.Manifest{Tag: tag})
	}
	y.Push("other", yard.Manifest{Tag: "pr-2"})
	y.Push("sbom", yard.Manifest{Subject: "other"})
	y.Push("signature", yard.Manifest{AttachedTo: "other"})
	expect := func(deletion cleanup.Deletion, want ...string) {
		t.Helper()
		got := y.Texts(`SELECT message FROM operation_entries WHERE operation_id = $1 AND outcome = 'APPLIED' AND message <> '' ORDER BY 1`, y.Preview(deletion).ID)
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	const outside = "it also takes tags outside the filter pr-*: main, prod"
	expect(cleanup.Deletion{Kind: catalog.VersionKind, Package: yard.Image, Filter: &catalog.Filter{Name: new("pr-*")}, Cascade: true}, outside)
	ticked := yard.Manifests("app")
	expect(ticked)
	ticked.ExpectedTags = new("pr-*")
	expect(ticked, outside)

	const subject = "the image tagged pr-2 stays, and "
	expect(yard.Manifests("signature", "sbom"), subject+"becomes unsigned", subject+"loses this attachment")
	expect(cleanup.Deletion{Kind: catalog.TagKind, Package: yard.Image, Names: []string{"other.sig"}}, subject+"becomes unsigned")
	expect(yard.Manifests("signature", "other"))
	y.Exec(`UPDATE versions SET artifact_type = 'application/vnd.cncf.notary.signature' WHERE subject_digest <> ''`)
	expect(yard.Manifests("signature"), subject+"loses one of its signatures")
	expect(yard.Manifests("signature", "sbom"), subject+"becomes unsigned", subject+"becomes unsigned")
}

func TestWhatIsLeftOutStaysWhole(t *testing.T) {
	y := yard.New(t)
	y.PushTree()
	y.Push("signed", yard.Manifest{Tag: "v2"})
	y.Push("signature", yard.Manifest{Subject: "signed"})
	deletion := yard.Cascading(yard.Manifests())
	deletion.Except = yard.DigestsOf("signed", "arm")
	y.Expect(y.Delete(deletion), "amd:APPLIED arm:BLOCKED inner:APPLIED outer:APPLIED signature:BLOCKED")
}

func TestReturningToTheDefaultWaitsAFullInterval(t *testing.T) {
	y := yard.New(t)
	policy := &cleanup.Policy{Rules: []*cleanup.Rule{{KeepNewest: new(1)}}, Interval: days(1)}
	testkit.Check(t, y.Cleanup.SetPolicy(t.Context(), testkit.Actor(), y.Namespace, nil, policy, nil))
	testkit.Check(t, y.Cleanup.SetPolicy(t.Context(), testkit.Actor(), y.Namespace, y.Repository, &cleanup.Policy{}, nil))
	y.Exec(`UPDATE cleanup_policies SET updated_at = now() - interval '1 year'`)
	testkit.Check(t, y.Cleanup.SetPolicy(t.Context(), testkit.Actor(), y.Namespace, y.Repository, nil, nil))
	for runs, passed := range []string{"23 hours", "1 hour"} {
		y.Exec(`UPDATE cleanup_runs SET started_at = started_at - $1::interval`, passed)
		testkit.Must(y.Cleanup.StartDueCleanups(t.Context()))(t)
		if got := y.Count(`SELECT count(*) FROM operations`); got != int64(runs) {
			t.Errorf("after %s more, %d runs have been started", passed, got)
		}
	}
}

func TestOfSavesAtOneRevisionOneSucceeds(t *testing.T) {
	y := yard.New(t)
	errs := make([]error, 6)
	var all sync.WaitGroup
	for i := range errs {
		all.Go(func() {
			errs[i] = y.Cleanup.SetPolicy(t.Context(), testkit.Actor(), y.Namespace, y.Repository, &cleanup.Policy{}, new(int64(0)))
		})
	}
	all.Wait()
	if others := slices.DeleteFunc(errs, func(err error) bool { return fault.Is(err, fault.Conflict) }); len(others) != 1 || others[0] != nil {
		t.Errorf("beside the conflicts, got %v", others)
	}
}

func TestADefaultIsPreviewedOverAllThatItCovers(t *testing.T) {
	y := yard.New(t)
	y.Push("amd", yard.Manifest{})
	y.Push("old", yard.Manifest{Children: []string{"amd"}, Tag: "a"})
	y.Push("new", yard.Manifest{Tag: "b"})
	for _, name := range []string{"second", "third", "exempt"} {
		y.Repository = y.NewRepository(catalog.NewRepository{Name: name, Format: "TEST"})
		y.Put("lib", "1-"+name, "jar", map[bool]string{false: "shared", true: "own"}[name == "exempt"])
		y.Put("lib", "2", "jar", "kept")
	}
	testkit.Check(t, y.Cleanup.SetPolicy(t.Context(), testkit.Actor(), y.Namespace, y.Repository, &cleanup.Policy{}, nil))
	preview := y.Finish(y.Cleanup.StartDefaultPreview(t.Context(), testkit.Actor(), y.Namespace, []*cleanup.Rule{{KeepNewest: new(1)}}))
	y.Expect(preview, "1-second:APPLIED 1-third:APPLIED amd:APPLIED old:APPLIED")
	if want := len("shared" + "amd" + "old"); *preview.ReclaimableBytes != int64(want) {
		t.Errorf("it frees %d bytes, want %d", *preview.ReclaimableBytes, want)
	}
	if _, err := y.Cleanup.StartApply(t.Context(), testkit.Actor(), preview); !fault.Is(err, fault.Invalid) {
		t.Errorf("applying it gave %v", err)
	}
}
