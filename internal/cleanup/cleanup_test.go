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
)

func days(n int) *time.Duration { return new(time.Duration(n) * 24 * time.Hour) }

// passDays moves every push and download into the past.
func (y *yard) passDays(n int) {
	y.exec(`
		WITH v AS (UPDATE versions SET created_at = created_at - $1::interval, pushed_at = pushed_at - $1::interval, last_downloaded_at = last_downloaded_at - $1::interval,
			untagged_at = untagged_at - $1::interval),
		p AS (UPDATE packages SET last_downloaded_at = last_downloaded_at - $1::interval)
		UPDATE files SET pushed_at = pushed_at - $1::interval`, *days(n))
}

func (y *yard) download(name string) {
	y.exec(`UPDATE versions SET last_downloaded_at = clock_timestamp() WHERE name IN ($1, $2)`, name, digestOf(name))
}

func (y *yard) previewRules(rules ...*cleanup.Rule) *operations.Operation {
	y.T.Helper()
	return y.Finish(y.Cleanup.StartCleanup(y.T.Context(), testkit.Actor(), y.repository, rules, true))
}

// cleanUp also checks that the preview foretells the run, entry by entry, and that a second run finds nothing.
func (y *yard) cleanUp(rules ...*cleanup.Rule) *operations.Operation {
	y.T.Helper()
	preview := y.previewRules(rules...)
	rows, _ := y.Pool.Query(y.T.Context(), `SELECT id FROM operation_entries WHERE operation_id = $1`, preview.ID)
	var parts int64
	for _, id := range testkit.Must(pgx.CollectRows(rows, pgx.RowTo[int64]))(y.T) {
		parts += testkit.Must(y.Cleanup.Frees(y.T.Context(), []int64{id}, []int64{preview.ID}))(y.T)[id]
	}
	run := y.Finish(y.Cleanup.StartCleanup(y.T.Context(), testkit.Actor(), y.repository, rules, false))
	if foretold, got := y.outcomes(preview), y.outcomes(run); foretold != got || *preview.ReclaimableBytes != *run.ReclaimableBytes || parts != *run.ReclaimableBytes {
		y.T.Errorf("the preview said %q and %d bytes, %d by its entries; the run %q and %d", foretold, *preview.ReclaimableBytes, parts, got, *run.ReclaimableBytes)
	}
	if again := y.outcomes(y.previewRules(rules...)); again != "" {
		y.T.Errorf("a second run would take %q", again)
	}
	return run
}

func (y *yard) putVersions(pkg string, names ...string) {
	for _, name := range names {
		y.put(pkg, name, "jar", pkg+name)
	}
}

func TestARuleTakesWhatMeetsEveryCondition(t *testing.T) {
	y := newYard(t)
	y.putVersions("lib", "1.0", "1.1", "1.2", "2.0")
	y.put("lib", "1.3", "jar", "tagged", "lts")
	y.putVersions("other", "1.0")
	y.passDays(40)
	y.download("1.1")
	y.putVersions("lib", "1.4")
	op := y.cleanUp(&cleanup.Rule{Packages: "l*", Versions: "1.*", NotDownloadedFor: days(30), Keep: []string{"1.2"}})
	y.expect(op, "1.0:APPLIED")
	y.expectLive("lib", "1.1 1.2 1.3=lts 1.4 2.0")
	y.expectFrees(op, int64(len("lib1.0")))
}

func TestKeepingBeatsDeletingAcrossRules(t *testing.T) {
	y := newYard(t)
	y.putVersions("a", "1", "2", "3", "4")
	y.putVersions("b", "1", "2", "3", "4")
	y.passDays(2)
	y.cleanUp(&cleanup.Rule{OlderThan: days(1)}, &cleanup.Rule{KeepNewest: new(2), OlderThan: days(9)}, &cleanup.Rule{Packages: "b", Versions: "none", Keep: []string{"1"}})
	y.expectLive("a", "3 4")
	y.expectLive("b", "1 3 4")
}

func TestTheNewestAreCountedAcrossPages(t *testing.T) {
	y := newYard(t)
	y.seedVersions(3, 1500)
	y.Finish(y.Cleanup.StartCleanup(t.Context(), testkit.Actor(), y.repository, []*cleanup.Rule{{KeepNewest: new(1490)}}, false))
	if got := y.strings(`SELECT count(*) || ' ' || max(name::int) FROM tombstones GROUP BY package_id`); fmt.Sprint(got) != "[10 10 10 10 10 10]" {
		t.Errorf("the count and the highest of what went are %q, want the first ten of each package", got)
	}
}

// pushImage pushes an index of two platforms, with a signature and an SBOM of one platform.
func (y *yard) pushImage(name string) {
	y.push(name+"-amd", manifest{layers: []string{"b"}})
	y.push(name+"-arm", manifest{layers: []string{"b"}})
	y.push(name, manifest{children: []string{name + "-amd", name + "-arm"}, tag: name})
	y.push(name+"-sig", manifest{attachedTo: name})
	y.push(name+"-sbom", manifest{subject: name + "-arm"})
}

func whole(name string) string {
	return strings.ReplaceAll("N-amd N-arm N-sbom N-sig=N.sig N=N", "N", name)
}

func TestAnImageIsKeptOrDeletedAsOne(t *testing.T) {
	y := newYard(t)
	for _, name := range []string{"idle", "pulled", "pinned", "v1"} {
		y.pushImage(name)
	}
	testkit.Must(y.Catalog.UpdateRepository(t.Context(), testkit.Actor(), y.repository, func(s *catalog.RepositorySettings) { s.ImmutableTags = []string{"v*"} }))(t)
	y.passDays(40)
	y.download("pulled-sbom")
	op := y.cleanUp(&cleanup.Rule{NotDownloadedFor: days(30), Keep: []string{digestOf("pinned-amd")}})
	y.expect(op, "idle-amd:APPLIED idle-arm:APPLIED idle-sbom:APPLIED idle-sig:APPLIED idle:APPLIED")
	y.expectLive(image, whole("pinned")+" "+whole("pulled")+" "+whole("v1"))
}

func TestADigestIsKeptOnlyByAPatternForDigestsInItsPackage(t *testing.T) {
	y := newYard(t)
	for _, name := range []string{"stable", "nightly", "pinned"} {
		y.push(name, manifest{tag: name})
	}
	y.passDays(2)
	y.expect(y.cleanUp(
		&cleanup.Rule{OlderThan: days(1), Keep: []string{"s*", digestOf("pinned")}},
		&cleanup.Rule{Packages: "other", OlderThan: days(1), Keep: []string{"sha256:*"}},
	), "nightly:APPLIED")
}

func TestAManifestGoesOnlyIfEachOfItsTagsWould(t *testing.T) {
	y := newYard(t)
	for label, names := range map[string]string{"released": "pr-1 v1", "both": "pr-2 dev-2", "platform": "pr-3"} {
		for name := range strings.FieldsSeq(names) {
			y.push(label, manifest{tag: name})
		}
	}
	y.push("index", manifest{children: []string{"platform"}, tag: "v3"})
	y.push("untagged", manifest{})
	y.passDays(1)
	y.expect(y.cleanUp(&cleanup.Rule{Versions: "pr-*"}, &cleanup.Rule{Versions: "dev-*"}), "both:APPLIED")
}

func TestUntaggedManifestsWaitForTheirIndex(t *testing.T) {
	y := newYard(t)
	y.pushImage("live")
	y.push("orphan", manifest{})
	y.push("orphan-sig", manifest{subject: "gone"})
	y.push("reused", manifest{})
	y.push("replaced", manifest{children: []string{"reused"}})
	y.passDays(1)
	y.push("ahead", manifest{})
	y.push("reused", manifest{})
	y.putVersions("lib", "1")
	y.expect(y.cleanUp(&cleanup.Rule{Tagged: new(false)}), "orphan-sig:APPLIED orphan:APPLIED")
}

func TestApplyingAPreviewSparesWhatHasBeenUsedSince(t *testing.T) {
	y := newYard(t)
	for _, name := range []string{"idle", "pulled", "signed"} {
		y.pushImage(name)
	}
	y.putVersions("lib", "1", "2", "3")
	y.put("lib", "4", "jar", "4", "next")
	untagging := y.delete(libTags("next"))
	y.passDays(40)
	preview := y.previewRules(&cleanup.Rule{NotDownloadedFor: days(30)})
	y.download("pulled-amd")
	y.download("2")
	y.push("late-sig", manifest{subject: "signed"})
	y.undo(untagging)
	y.Finish(y.Cleanup.StartApply(t.Context(), testkit.Actor(), preview))
	y.expectLive(image, "late-sig "+whole("pulled")+" "+whole("signed"))
	y.expectLive("lib", "2 4=next")
}

func (y *yard) putBuild(version, build string, extensions ...string) {
	for _, extension := range extensions {
		publication := y.filePublication("lib", version+"-SNAPSHOT", version+"-"+build+"."+extension, version+build+extension)
		publication.Version.Prerelease, publication.Version.ReleaseName, publication.Files[0].Build = true, version, build
		publication.Files[0].Variant = extension
		testkit.Check(y.T, y.Publish(y.repository, publication))
	}
}

func TestSnapshotsLoseOldBuildsAndGoAfterTheirRelease(t *testing.T) {
	y := newYard(t)
	for _, version := range []string{"1", "2", "3"} {
		for _, build := range []string{"a", "b"} {
			y.putBuild(version, build, "jar", "pom")
		}
	}
	y.putVersions("lib", "1")
	y.passDays(10)
	y.putVersions("lib", "2")
	y.putBuild("3", "c", "jar")
	op := y.cleanUp(&cleanup.Rule{KeepBuilds: new(1)}, &cleanup.Rule{ReleasedFor: days(7)})
	y.expect(op, "1-SNAPSHOT:APPLIED 2-a.jar:APPLIED 2-a.pom:APPLIED 3-a.jar:APPLIED 3-a.pom:APPLIED")
	y.expect(y.undo(op), y.outcomes(op))
	y.expectFrees(y.cleanUp(&cleanup.Rule{KeepBuilds: new(1)}, &cleanup.Rule{ReleasedFor: days(7)}), 8*int64(len("1ajar")))
}

func TestACacheEvictsWithoutTheTrash(t *testing.T) {
	y := newYard(t)
	for _, pkg := range []string{"a", "b", "c", "d"} {
		document := catalog.NewFile{Name: pkg + ".json", Upload: y.Upload([]byte(pkg))}
		testkit.Check(t, y.Publish(y.repository, catalog.Publication{Package: pkg, Files: []catalog.NewFile{document}}))
		y.put(pkg, pkg+"1", "tgz", layer(pkg))
		y.passDays(10)
	}
	y.download("b1")
	y.becomeCache()

	op := y.cleanUp(&cleanup.Rule{NotDownloadedFor: days(25)})
	y.expect(op, "a.json:APPLIED a1:APPLIED")
	if _, err := y.Trash.StartOnDelete(t.Context(), testkit.Actor(), operations.Restore, op); !fault.Is(err, fault.Invalid) {
		t.Errorf("undoing an eviction: %v", err)
	}
	y.expect(y.cleanUp(&cleanup.Rule{BeyondSizeBytes: new(int64(2*layerSize + 100))}), "c.json:APPLIED c1:APPLIED")
	if size, trash := y.Counters(y.repository).SizeBytes, y.Count(`SELECT count(*) FROM tombstones`); size != 2*layerSize+2 || trash != 0 {
		t.Errorf("it holds %d bytes, with %d tombstones", size, trash)
	}
}

func TestAScheduledRunThatWouldTakeTooMuchStopsAsADryRun(t *testing.T) {
	y := newYard(t)
	exempt, frozen := y.NewRepository(catalog.NewRepository{Name: "exempt", Format: "TEST"}), y.in("frozen")
	policy := &cleanup.Policy{Rules: []*cleanup.Rule{{KeepNewest: new(2)}}, Interval: days(1), MaxSharePercent: 50}
	testkit.Check(t, y.Cleanup.SetPolicy(t.Context(), testkit.Actor(), y.Namespace, nil, policy))
	testkit.Check(t, y.Cleanup.SetPolicy(t.Context(), testkit.Actor(), y.Namespace, exempt, &cleanup.Policy{Interval: days(1)}))
	testkit.Check(t, y.Cleanup.SetPolicy(t.Context(), testkit.Actor(), frozen.repository.Namespace, nil, policy))
	frozen.setState(catalog.Frozen)
	tick := func(after string, want int64) *operations.Operation {
		t.Helper()
		y.exec(`WITH p AS (UPDATE cleanup_policies SET updated_at = updated_at - $1::interval) UPDATE cleanup_runs SET started_at = started_at - $1::interval`, after)
		testkit.Must(y.Cleanup.StartDueCleanups(t.Context()))(t)
		if got := y.Count(`SELECT count(*) FROM operations WHERE created_by = '(system)'`); got != want {
			t.Fatalf("%d runs have been started, want %d", got, want)
		}
		return &operations.Operation{ID: y.Count(`SELECT coalesce(max(id), 0) FROM operations`)}
	}

	y.putVersions("lib", "1", "2", "3", "4")
	tick("23 hours", 0)
	first := tick("1 hour", 1)
	tick("2 days", 1)
	y.expect(y.Finish(first, nil), "1:APPLIED 2:APPLIED")

	y.putVersions("lib", "5", "6", "7")
	held := y.Finish(tick("0", 2), nil)
	y.expectLive("lib", "3 4 5 6 7")
	if !held.DryRun || held.AppliedCount != 3 || !strings.Contains(held.Description, "more than 50%") {
		t.Errorf("got %+v", held)
	}
	if applied := y.apply(held); applied.Description != "Scheduled cleanup of acme/one" || applied.HeldBackFrom != nil {
		t.Errorf("applying it gave %+v", applied)
	}
	y.expectLive("lib", "6 7")
	tick("23 hours", 2)
}

func (y *yard) becomeCache() {
	y.exec(`UPDATE repositories SET kind = 'REMOTE'`)
	y.repository.Kind = catalog.Remote
}

func (y *yard) withdraw(pkg, version, tag string) {
	var id int64
	testkit.Check(y.T, y.Catalog.Write(y.T.Context(), testkit.Actor(), y.repository.Target(pkg), func(tx *catalog.Tx) error {
		found, err := tx.Version(y.T.Context(), version)
		id = found.ID
		return err
	}))
	testkit.Check(y.T, y.Catalog.MarkWithdrawn(y.T.Context(), id, tag, true))
}

func TestAnEvictionSparesWhatItsUpstreamHasWithdrawn(t *testing.T) {
	y := newYard(t)
	for _, pkg := range []string{"a", "b"} {
		document := catalog.NewFile{Name: pkg + ".json", Upload: y.Upload([]byte(pkg))}
		testkit.Check(t, y.Publish(y.repository, catalog.Publication{Package: pkg, Files: []catalog.NewFile{document}}))
		y.putVersions(pkg, pkg+"1", pkg+"2")
	}
	y.passDays(10)
	y.becomeCache()
	y.withdraw("a", "a1", "")

	preview := y.previewRules(&cleanup.Rule{NotDownloadedFor: days(5)})
	y.expect(preview, "a.json:BLOCKED a1:BLOCKED a2:APPLIED b.json:APPLIED b1:APPLIED b2:APPLIED")
	y.expectMessage(preview, "its upstream has withdrawn it")
	y.withdraw("b", "b2", "")
	y.expect(y.apply(preview), "a2:APPLIED b.json:BLOCKED b1:APPLIED b2:BLOCKED")
	y.expectLive("a", "a1")
	y.expect(y.delete(versions("a", "a1")), "a1:APPLIED")
}

func TestAnEvictionSparesAllOfAnImageWhoseTagIsWithdrawn(t *testing.T) {
	y := newYard(t)
	y.push("child", manifest{layers: []string{"a"}})
	y.push("index", manifest{tag: "gone", children: []string{"child"}})
	y.push("signature", manifest{subject: "index"})
	y.push("other", manifest{tag: "there", layers: []string{"a"}})
	y.passDays(10)
	y.becomeCache()
	y.withdraw(image, digestOf("index"), "gone")
	for _, dryRun := range []bool{true, false} {
		run := y.Finish(y.Cleanup.StartCleanup(t.Context(), testkit.Actor(), y.repository, []*cleanup.Rule{{BeyondSizeBytes: new(int64(0))}}, dryRun))
		y.expect(run, "child:BLOCKED(index) index:BLOCKED other:APPLIED signature:BLOCKED")
	}
	y.expectLive(image, "child index=gone signature")
}
