package cleanup_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/cleanup"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/testkit/yard"
)

func days(n int) *time.Duration { return new(time.Duration(n) * 24 * time.Hour) }

// passDays moves every push and download into the past.
func passDays(y *yard.Yard, n int) {
	y.Exec(`
		WITH v AS (UPDATE versions SET created_at = created_at - $1::interval, pushed_at = pushed_at - $1::interval, last_downloaded_at = last_downloaded_at - $1::interval,
			untagged_at = untagged_at - $1::interval),
		p AS (UPDATE packages SET last_downloaded_at = last_downloaded_at - $1::interval)
		UPDATE files SET pushed_at = pushed_at - $1::interval`, *days(n))
}

func download(y *yard.Yard, name string) {
	y.Exec(`UPDATE versions SET last_downloaded_at = clock_timestamp() WHERE name IN ($1, $2)`, name, yard.DigestOf(name))
}

func previewRules(y *yard.Yard, rules ...*cleanup.Rule) *operations.Operation {
	y.T.Helper()
	return y.Finish(y.Cleanup.StartCleanup(y.T.Context(), testkit.Actor(), y.Repository, rules, true))
}

// cleanUp also checks that the preview foretells the run, entry by entry, and that a second run finds nothing.
func cleanUp(y *yard.Yard, rules ...*cleanup.Rule) *operations.Operation {
	y.T.Helper()
	preview := previewRules(y, rules...)
	rows, _ := y.Pool.Query(y.T.Context(), `SELECT id FROM operation_entries WHERE operation_id = $1`, preview.ID)
	var parts int64
	for _, id := range testkit.Must(pgx.CollectRows(rows, pgx.RowTo[int64]))(y.T) {
		parts += testkit.Must(y.Cleanup.Frees(y.T.Context(), []int64{id}, []int64{preview.ID}))(y.T)[id]
	}
	run := y.Finish(y.Cleanup.StartCleanup(y.T.Context(), testkit.Actor(), y.Repository, rules, false))
	if foretold, got := y.Outcomes(preview), y.Outcomes(run); foretold != got || *preview.ReclaimableBytes != *run.ReclaimableBytes || parts != *run.ReclaimableBytes {
		y.T.Errorf("the preview said %q and %d bytes, %d by its entries; the run %q and %d", foretold, *preview.ReclaimableBytes, parts, got, *run.ReclaimableBytes)
	}
	if again := y.Outcomes(previewRules(y, rules...)); again != "" {
		y.T.Errorf("a second run would take %q", again)
	}
	return run
}

func putVersions(y *yard.Yard, pkg string, names ...string) {
	for _, name := range names {
		y.Put(pkg, name, "jar", pkg+name)
	}
}

func TestARuleTakesWhatMeetsEveryCondition(t *testing.T) {
	y := yard.New(t)
	putVersions(y, "lib", "1.0", "1.1", "1.2", "2.0")
	y.Put("lib", "1.3", "jar", "tagged", "lts")
	putVersions(y, "other", "1.0")
	passDays(y, 40)
	download(y, "1.1")
	putVersions(y, "lib", "1.4")
	op := cleanUp(y, &cleanup.Rule{Packages: "l*", Versions: "1.*", NotDownloadedFor: days(30), Keep: []string{"1.2"}})
	y.Expect(op, "1.0:APPLIED")
	y.ExpectLive("lib", "1.1 1.2 1.3=lts 1.4 2.0")
	y.ExpectFrees(op, int64(len("lib1.0")))
}

func TestKeepingBeatsDeletingAcrossRules(t *testing.T) {
	y := yard.New(t)
	putVersions(y, "a", "1", "2", "3", "4")
	putVersions(y, "b", "1", "2", "3", "4")
	passDays(y, 2)
	cleanUp(y, &cleanup.Rule{OlderThan: days(1)}, &cleanup.Rule{KeepNewest: new(2), OlderThan: days(9)}, &cleanup.Rule{Packages: "b", Versions: "none", Keep: []string{"1"}})
	y.ExpectLive("a", "3 4")
	y.ExpectLive("b", "1 3 4")
}

func TestTheNewestAreCountedAcrossPages(t *testing.T) {
	y := yard.New(t)
	y.SeedVersions(3, 1500)
	y.Finish(y.Cleanup.StartCleanup(t.Context(), testkit.Actor(), y.Repository, []*cleanup.Rule{{KeepNewest: new(1490)}}, false))
	if got := y.Texts(`SELECT count(*) || ' ' || max(name::int) FROM tombstones GROUP BY package_id`); fmt.Sprint(got) != "[10 10 10 10 10 10]" {
		t.Errorf("the count and the highest of what went are %q, want the first ten of each package", got)
	}
}

// pushImage pushes an index of two platforms, with a signature and an SBOM of one platform.
func pushImage(y *yard.Yard, name string) {
	y.Push(name+"-amd", yard.Manifest{Layers: []string{"b"}})
	y.Push(name+"-arm", yard.Manifest{Layers: []string{"b"}})
	y.Push(name, yard.Manifest{Children: []string{name + "-amd", name + "-arm"}, Tag: name})
	y.Push(name+"-sig", yard.Manifest{AttachedTo: name})
	y.Push(name+"-sbom", yard.Manifest{Subject: name + "-arm"})
}

func whole(name string) string {
	return strings.ReplaceAll("N-amd N-arm N-sbom N-sig=N.sig N=N", "N", name)
}

func TestAnImageIsKeptOrDeletedAsOne(t *testing.T) {
	y := yard.New(t)
	for _, name := range []string{"idle", "pulled", "pinned", "v1"} {
		pushImage(y, name)
	}
	testkit.Must(y.Catalog.UpdateRepository(t.Context(), testkit.Actor(), y.Repository, func(s *catalog.RepositorySettings) { s.ImmutableTags = []string{"v*"} }))(t)
	passDays(y, 40)
	download(y, "pulled-sbom")
	op := cleanUp(y, &cleanup.Rule{NotDownloadedFor: days(30), Keep: []string{yard.DigestOf("pinned-amd")}})
	y.Expect(op, "idle-amd:APPLIED idle-arm:APPLIED idle-sbom:APPLIED idle-sig:APPLIED idle:APPLIED")
	y.ExpectLive(yard.Image, whole("pinned")+" "+whole("pulled")+" "+whole("v1"))
}

func TestADigestIsKeptOnlyByAPatternForDigestsInItsPackage(t *testing.T) {
	y := yard.New(t)
	for _, name := range []string{"stable", "nightly", "pinned"} {
		y.Push(name, yard.Manifest{Tag: name})
	}
	passDays(y, 2)
	y.Expect(cleanUp(y,
		&cleanup.Rule{OlderThan: days(1), Keep: []string{"s*", yard.DigestOf("pinned")}},
		&cleanup.Rule{Packages: "other", OlderThan: days(1), Keep: []string{"sha256:*"}},
	), "nightly:APPLIED")
}

func TestAManifestGoesOnlyIfEachOfItsTagsWould(t *testing.T) {
	y := yard.New(t)
	for label, names := range map[string]string{"released": "pr-1 v1", "both": "pr-2 dev-2", "platform": "pr-3"} {
		for name := range strings.FieldsSeq(names) {
			y.Push(label, yard.Manifest{Tag: name})
		}
	}
	y.Push("index", yard.Manifest{Children: []string{"platform"}, Tag: "v3"})
	y.Push("untagged", yard.Manifest{})
	passDays(y, 1)
	y.Expect(cleanUp(y, &cleanup.Rule{Versions: "pr-*"}, &cleanup.Rule{Versions: "dev-*"}), "both:APPLIED")
}

func TestUntaggedManifestsWaitForTheirIndex(t *testing.T) {
	y := yard.New(t)
	pushImage(y, "live")
	y.Push("orphan", yard.Manifest{})
	y.Push("orphan-sig", yard.Manifest{Subject: "gone"})
	y.Push("reused", yard.Manifest{})
	y.Push("replaced", yard.Manifest{Children: []string{"reused"}})
	passDays(y, 1)
	y.Push("ahead", yard.Manifest{})
	y.Push("reused", yard.Manifest{})
	putVersions(y, "lib", "1")
	y.Expect(cleanUp(y, &cleanup.Rule{Tagged: new(false)}), "orphan-sig:APPLIED orphan:APPLIED")
}

func TestApplyingAPreviewSparesWhatHasBeenUsedSince(t *testing.T) {
	y := yard.New(t)
	for _, name := range []string{"idle", "pulled", "signed"} {
		pushImage(y, name)
	}
	putVersions(y, "lib", "1", "2", "3")
	y.Put("lib", "4", "jar", "4", "next")
	untagging := y.Delete(yard.LibTags("next"))
	passDays(y, 40)
	preview := previewRules(y, &cleanup.Rule{NotDownloadedFor: days(30)})
	download(y, "pulled-amd")
	download(y, "2")
	y.Push("late-sig", yard.Manifest{Subject: "signed"})
	y.Undo(untagging)
	y.Finish(y.Cleanup.StartApply(t.Context(), testkit.Actor(), preview))
	y.ExpectLive(yard.Image, "late-sig "+whole("pulled")+" "+whole("signed"))
	y.ExpectLive("lib", "2 4=next")
}

func putBuild(y *yard.Yard, version, build string, extensions ...string) {
	for _, extension := range extensions {
		publication := y.FilePublication("lib", version+"-SNAPSHOT", version+"-"+build+"."+extension, version+build+extension)
		publication.Version.Prerelease, publication.Version.ReleaseName, publication.Files[0].Build = true, version, build
		publication.Files[0].Variant = extension
		testkit.Check(y.T, y.Publish(y.Repository, publication))
	}
}

func TestSnapshotsLoseOldBuildsAndGoAfterTheirRelease(t *testing.T) {
	y := yard.New(t)
	for _, version := range []string{"1", "2", "3"} {
		for _, build := range []string{"a", "b"} {
			putBuild(y, version, build, "jar", "pom")
		}
	}
	putVersions(y, "lib", "1")
	passDays(y, 10)
	putVersions(y, "lib", "2")
	putBuild(y, "3", "c", "jar")
	op := cleanUp(y, &cleanup.Rule{KeepBuilds: new(1)}, &cleanup.Rule{ReleasedFor: days(7)})
	y.Expect(op, "1-SNAPSHOT:APPLIED 2-a.jar:APPLIED 2-a.pom:APPLIED 3-a.jar:APPLIED 3-a.pom:APPLIED")
	y.Expect(y.Undo(op), y.Outcomes(op))
	y.ExpectFrees(cleanUp(y, &cleanup.Rule{KeepBuilds: new(1)}, &cleanup.Rule{ReleasedFor: days(7)}), 8*int64(len("1ajar")))
}

func TestACacheEvictsWithoutTheTrash(t *testing.T) {
	y := yard.New(t)
	for _, pkg := range []string{"a", "b", "c", "d"} {
		document := catalog.NewFile{Name: pkg + ".json", Upload: y.Upload([]byte(pkg))}
		testkit.Check(t, y.Publish(y.Repository, catalog.Publication{Package: pkg, Files: []catalog.NewFile{document}}))
		y.Put(pkg, pkg+"1", "tgz", yard.Layer(pkg))
		passDays(y, 10)
	}
	download(y, "b1")
	becomeCache(y)

	op := cleanUp(y, &cleanup.Rule{NotDownloadedFor: days(25)})
	y.Expect(op, "a.json:APPLIED a1:APPLIED")
	if _, err := y.Trash.StartOnDelete(t.Context(), testkit.Actor(), operations.Restore, op, false); !fault.Is(err, fault.Invalid) {
		t.Errorf("undoing an eviction: %v", err)
	}
	y.Expect(cleanUp(y, &cleanup.Rule{BeyondSizeBytes: new(int64(2*yard.LayerSize + 100))}), "c.json:APPLIED c1:APPLIED")
	if size, trash := y.Counters(y.Repository).SizeBytes, y.Count(`SELECT count(*) FROM tombstones`); size != 2*yard.LayerSize+2 || trash != 0 {
		t.Errorf("it holds %d bytes, with %d tombstones", size, trash)
	}
}

func TestAScheduledRunThatWouldTakeTooMuchStopsAsADryRun(t *testing.T) {
	y := yard.New(t)
	exempt, frozen := y.NewRepository(catalog.NewRepository{Name: "exempt", Format: "TEST"}), y.In("frozen")
	policy := &cleanup.Policy{Rules: []*cleanup.Rule{{KeepNewest: new(2)}}, Interval: days(1), MaxSharePercent: 50}
	testkit.Check(t, y.Cleanup.SetPolicy(t.Context(), testkit.Actor(), y.Namespace, nil, policy, nil))
	testkit.Check(t, y.Cleanup.SetPolicy(t.Context(), testkit.Actor(), y.Namespace, exempt, &cleanup.Policy{Interval: days(1)}, nil))
	testkit.Check(t, y.Cleanup.SetPolicy(t.Context(), testkit.Actor(), frozen.Repository.Namespace, nil, policy, nil))
	frozen.SetState(catalog.Frozen)
	tick := func(after string, want int64) *operations.Operation {
		t.Helper()
		y.Exec(`WITH p AS (UPDATE cleanup_policies SET updated_at = updated_at - $1::interval) UPDATE cleanup_runs SET started_at = started_at - $1::interval`, after)
		testkit.Must(y.Cleanup.StartDueCleanups(t.Context()))(t)
		if got := y.Count(`SELECT count(*) FROM operations WHERE created_by = '(system)'`); got != want {
			t.Fatalf("%d runs have been started, want %d", got, want)
		}
		return &operations.Operation{ID: y.Count(`SELECT coalesce(max(id), 0) FROM operations`)}
	}

	putVersions(y, "lib", "1", "2", "3", "4")
	tick("23 hours", 0)
	first := tick("1 hour", 1)
	tick("2 days", 1)
	y.Expect(y.Finish(first, nil), "1:APPLIED 2:APPLIED")

	putVersions(y, "lib", "5", "6", "7")
	held := y.Finish(tick("0", 2), nil)
	y.ExpectLive("lib", "3 4 5 6 7")
	if !held.DryRun || held.AppliedCount != 3 || !strings.Contains(held.Description, "more than 50%") {
		t.Errorf("got %+v", held)
	}
	if applied := apply(y, held); applied.Description != "Scheduled cleanup of acme/one" || applied.HeldBackFrom != nil {
		t.Errorf("applying it gave %+v", applied)
	}
	y.ExpectLive("lib", "6 7")
	tick("23 hours", 2)
}

func becomeCache(y *yard.Yard) {
	y.Exec(`UPDATE repositories SET kind = 'REMOTE'`)
	y.Repository.Kind = catalog.Remote
}

func withdraw(y *yard.Yard, pkg, version, tag string) {
	var id int64
	testkit.Check(y.T, y.Catalog.Write(y.T.Context(), testkit.Actor(), y.Repository.Target(pkg), func(tx *catalog.Tx) error {
		found, err := tx.Version(y.T.Context(), version)
		id = found.ID
		return err
	}))
	testkit.Check(y.T, y.Catalog.MarkWithdrawn(y.T.Context(), id, tag, true))
}

func TestAnEvictionSparesWhatItsUpstreamHasWithdrawn(t *testing.T) {
	y := yard.New(t)
	for _, pkg := range []string{"a", "b"} {
		document := catalog.NewFile{Name: pkg + ".json", Upload: y.Upload([]byte(pkg))}
		testkit.Check(t, y.Publish(y.Repository, catalog.Publication{Package: pkg, Files: []catalog.NewFile{document}}))
		putVersions(y, pkg, pkg+"1", pkg+"2")
	}
	passDays(y, 10)
	becomeCache(y)
	withdraw(y, "a", "a1", "")

	preview := previewRules(y, &cleanup.Rule{NotDownloadedFor: days(5)})
	y.Expect(preview, "a.json:BLOCKED a1:BLOCKED a2:APPLIED b.json:APPLIED b1:APPLIED b2:APPLIED")
	y.ExpectMessage(preview, "its upstream has withdrawn it")
	withdraw(y, "b", "b2", "")
	y.Expect(apply(y, preview), "a2:APPLIED b.json:BLOCKED b1:APPLIED b2:BLOCKED")
	y.ExpectLive("a", "a1")
	y.Expect(y.Delete(yard.Versions("a", "a1")), "a1:APPLIED")
}

func TestAnEvictionSparesAllOfAnImageWhoseTagIsWithdrawn(t *testing.T) {
	y := yard.New(t)
	y.Push("child", yard.Manifest{Layers: []string{"a"}})
	y.Push("index", yard.Manifest{Tag: "gone", Children: []string{"child"}})
	y.Push("signature", yard.Manifest{Subject: "index"})
	y.Push("other", yard.Manifest{Tag: "there", Layers: []string{"a"}})
	passDays(y, 10)
	becomeCache(y)
	withdraw(y, yard.Image, yard.DigestOf("index"), "gone")
	for _, dryRun := range []bool{true, false} {
		run := y.Finish(y.Cleanup.StartCleanup(t.Context(), testkit.Actor(), y.Repository, []*cleanup.Rule{{BeyondSizeBytes: new(int64(0))}}, dryRun))
		y.Expect(run, "child:BLOCKED(index) index:BLOCKED other:APPLIED signature:BLOCKED")
	}
	y.ExpectLive(yard.Image, "child index=gone signature")
}

func TestWhatAnEvictionSparesIsNotPartOfItsShare(t *testing.T) {
	t.Parallel()
	y := yard.On(testkit.New(t))
	pushImage(y, "gone")
	y.Push("other", yard.Manifest{Tag: "there"})
	passDays(y, 10)
	y.Push("fresh", yard.Manifest{Tag: "fresh"})
	becomeCache(y)
	withdraw(y, yard.Image, yard.DigestOf("gone"), "gone")
	policy := &cleanup.Policy{Rules: []*cleanup.Rule{{NotDownloadedFor: days(5)}}, Interval: days(1), MaxSharePercent: 50}
	testkit.Check(t, y.Cleanup.SetPolicy(t.Context(), testkit.Actor(), y.Namespace, y.Repository, policy, nil))
	y.Exec(`UPDATE cleanup_policies SET updated_at = now() - interval '3 days'`)
	before := y.Count(`SELECT count(*) FROM versions`)
	testkit.Must(y.Cleanup.StartDueCleanups(t.Context()))(t)
	if run := y.Finish(y.Operations.Get(t.Context(), y.Count(`SELECT max(id) FROM operations`))); y.Count(`SELECT count(*) FROM versions`) != before-1 {
		t.Errorf("%s: %v", run.Description, y.Outcomes(run))
	}
}
