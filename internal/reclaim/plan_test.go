package reclaim_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/cleanup"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/reclaim"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/testkit/yard"
)

func TestStepsGoFromTheSafestAndStopAtTheTarget(t *testing.T) {
	y := yard.New(t)
	stock(y)
	const changes = `SELECT (SELECT count(*) FROM files) + (SELECT count(*) FROM blobs) + (SELECT count(*) FROM audit_events) + (SELECT count(*) FROM reclaim_candidates)`
	before := y.Count(changes)
	for target, steps := range map[int64]int{1: 1, 100: 1, 101: 2, 700: 3, 701: 4, 1501: 5, 6300: 6} {
		op := plan(y, target)
		expectFigures(y, op, strings.Join(strings.Fields(stocked)[:steps], " "))
		if report := testkit.Must(reclaim.ReportOf(op))(t); report.ShortfallBytes != 0 || report.Rest != nil || report.StoredBytes != y.Stored() {
			t.Errorf("a plan for %d bytes reports %+v", target, report)
		}
	}
	op := plan(y, 10_000)
	if y.Count(changes) != before {
		t.Error("a plan changed something")
	}
	report := testkit.Must(reclaim.ReportOf(op))(t)
	if report.ShortfallBytes != 3700 || len(report.Rest) != 1 || report.Rest[0].Repository != y.Repository.Path() || report.Rest[0].SizeBytes != 6406 {
		t.Errorf("a plan that falls short reports %+v", report)
	}
	expectKept(y, op)
	y.ExpectLive("lib", "release")
	got := y.Texts(`SELECT DISTINCT action FROM audit_events WHERE id >= (SELECT max(id) FROM audit_events WHERE action = 'operation.start') ORDER BY 1`)
	if want := "blob.delete file.delete file.purge operation.start version.delete version.evict version.purge"; strings.Join(got, " ") != want {
		t.Errorf("the audit log has %q, want %q", got, want)
	}
}

func TestTheLeastRecentlyUsedGoFirstAcrossPages(t *testing.T) {
	y := yard.New(t)
	y.SeedVersions(1, operations.PageSize+100)
	y.Exec(`UPDATE versions SET prerelease = true, last_downloaded_at = now() - interval '100 days' - name::int * interval '1 minute'`)
	op := plan(y, 64*(operations.PageSize+36)+1)
	if least := y.Count(`SELECT min(name::int) FROM operation_entries WHERE operation_id = $1`, op.ID); least != 64 || op.AppliedCount != operations.PageSize+37 {
		t.Errorf("it took %d versions, from number %d", op.AppliedCount, least)
	}
}

func TestNothingInUseIsProposed(t *testing.T) {
	y := yard.New(t)
	cache := cacheBeside(y)
	y.PushTree()
	y.Push("sbom", yard.Manifest{Subject: "amd"})
	y.Push("signature", yard.Manifest{AttachedTo: "outer"})
	for _, label := range []string{"idle", "pulled", "pinned", "resigned", "platform"} {
		y.Push(label, yard.Manifest{})
	}
	y.Push("pulled by platform", yard.Manifest{Children: []string{"platform"}})
	for _, name := range []string{"old", "fetched", "kept-1"} {
		putPrerelease(y, name, name)
	}
	putPrerelease(y, "tagged", "tagged", "next")
	y.Put("lib", "release", "jar", "release")
	putPrerelease(y, "twin of a release", "release")
	putBuild(y, "a", "first")
	for _, name := range []string{"stale", "warm", "withdrawn"} {
		cache.Put(name, name, "jar", name)
		putDocument(cache, name, "list of "+name)
	}
	cache.Push("mirrored", yard.Manifest{Tag: "v1"})
	y.Exec(`UPDATE versions SET withdrawn_at = now() WHERE name = 'withdrawn'`)
	passDays(y, 91)
	download(y, "pulled")
	download(y, "platform")
	download(y, "fetched")
	download(cache, "warm")
	y.Push("new signature", yard.Manifest{Subject: "resigned"})
	putPrerelease(y, "young", "young")
	putBuild(y, "b", "second")
	policy := &cleanup.Policy{Rules: []*cleanup.Rule{{Keep: []string{"kept-*", yard.DigestOf("pinned")}}}}
	testkit.Check(t, y.Cleanup.SetPolicy(t.Context(), testkit.Actor(), y.Repository.Namespace, nil, policy, nil))

	y.Expect(plan(y, everything), "idle:APPLIED list:APPLIED mirrored:APPLIED old:APPLIED stale:APPLIED")
	y.Exec(`UPDATE repositories SET immutable_tags = '{v*}' WHERE id = $1`, cache.Repository.ID)
	testkit.Check(t, y.Hold(yard.Image, "a layer of a running push"))
	y.Expect(plan(y, everything), "list:APPLIED old:APPLIED stale:APPLIED")
	y.SetState(catalog.Frozen)
	frozen := plan(y, everything)
	if y.Expect(frozen, ""); testkit.Must(reclaim.ReportOf(frozen))(t).Rest[0].Reason != "its namespace is frozen" {
		t.Error("the plan does not say that the namespace is frozen")
	}
}

func TestASharedBlobCountsWithItsLastHolder(t *testing.T) {
	y := yard.New(t)
	cache := cacheBeside(y)
	shared := strings.Repeat("s", 1000)
	cache.Put("lib", "cached", "jar", shared)
	cache.Put("lib", "cached", "pom", "1234567")
	y.Put("lib", "deleted", "jar", shared)
	y.Put("lib", "deleted", "pom", "123")
	y.Delete(yard.Versions("lib", "deleted"))
	putPrerelease(y, "beta", shared)
	putPrerelease(y, "spare", "spare")
	passDays(y, 100)

	op := plan(y, 1000)
	expectFigures(y, op, "CACHES:1:7 TRASH:1:3 UNUSED:1:1000")
	// The prerelease would then free nothing, and nothing takes its place.
	expectFigures(y, without(y, op, []reclaim.StepKind{reclaim.Caches}), "TRASH:1:3")
	revised := without(y, op, nil, "beta")
	y.Expect(revised, "beta:BLOCKED cached:APPLIED deleted:APPLIED")
	expectKept(y, revised)
	y.ExpectLive("lib", "beta spare")

	for _, item := range []string{"", "VERSION:0", "VERSION:+1", "BLOB:99999", "\x00:1"} {
		if _, err := y.Reclaim.StartRevision(t.Context(), testkit.Actor(), op, nil, []string{item}); !fault.Is(err, fault.Invalid) {
			t.Errorf("leaving out %q gave %v", item, err)
		}
	}
}

func TestWhatIsLeftOutKeepsWhatItNeeds(t *testing.T) {
	y := yard.New(t)
	y.Push("common", yard.Manifest{Layers: []string{"c"}})
	y.Push("own", yard.Manifest{Layers: []string{"o"}})
	y.Push("one", yard.Manifest{Children: []string{"common", "own"}})
	y.Push("two", yard.Manifest{Children: []string{"common"}})
	y.Push("signature", yard.Manifest{AttachedTo: "two"})
	y.Put("lib", "inner", "jar", "inner")
	y.Put("lib", "other", "jar", "other")
	y.Delete(yard.Versions("lib", "inner"))
	y.Delete(yard.Packages("lib"))
	passDays(y, 100)

	op := plan(y, everything)
	y.Expect(op, "common:APPLIED inner:APPLIED lib:APPLIED one:APPLIED own:APPLIED signature:APPLIED two:APPLIED")
	revised := without(y, op, nil, "two", "inner")
	y.Expect(revised, "inner:BLOCKED one:APPLIED own:APPLIED two:BLOCKED")
	expectKept(y, revised)
	y.ExpectLive(yard.Image, "common signature=two.sig two")
	y.Expect(y.Restore("lib", "inner"), "inner:APPLIED lib:APPLIED")
}

func TestTrashThatWaitsIsTakenBeforeLiveContent(t *testing.T) {
	y := yard.New(t)
	bin := hostedBeside(y)
	bin.Put("lib", "first", "jar", "first")
	bin.Put("lib", "inside", "jar", "inside")
	bin.Push("image", yard.Manifest{})
	bin.Push("signature", yard.Manifest{Subject: "image"})
	bin.Delete(yard.Versions("lib", "first"))
	bin.Delete(yard.Manifests("signature"))
	bin.Delete(yard.Manifests("image"))
	testkit.Must(y.Catalog.DeleteRepository(t.Context(), testkit.Actor(), bin.Repository, true))(t)
	inTrash := y.Stored()
	putPrerelease(y, "beta", strings.Repeat("x", 10_000))
	passDays(y, 100)

	op := plan(y, inTrash)
	expectFigures(y, op, fmt.Sprint("TRASH:4:", inTrash))
	expectKept(y, op)
}

func TestLeavingOutAnyFileKeepsItsBuild(t *testing.T) {
	y := yard.New(t)
	for _, build := range []string{"a", "b", "c"} {
		putBuild(y, build, build)
	}
	passDays(y, 2)
	op := plan(y, everything)
	for _, file := range []string{"a.jar", "a.pom"} {
		taken := y.Texts(`SELECT name FROM operation_entries WHERE operation_id = $1 AND outcome = 'APPLIED' ORDER BY 1`, without(y, op, nil, file).ID)
		if got := strings.Join(taken, " "); got != "b.jar b.pom" {
			t.Errorf("without %s it takes %q", file, got)
		}
	}
}
