package cleanup_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/cleanup"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/testkit/yard"
)

// dependingYard has a format whose metadata lists requirements, as in "a@1.* b@2.0". The other ranges are #tag, =key, 1.0/build and ?.
func dependingYard(t *testing.T) *yard.Yard {
	y := yard.New(t)
	y.Catalog.Register(catalog.FormatRules{
		Format: y.Repository.Format, Deprecation: &catalog.Deprecation{},
		Describe: func(metadata []byte) catalog.Details {
			_, deprecated, _ := strings.Cut(string(metadata), "!")
			return catalog.Details{Deprecated: deprecated}
		},
		Dependencies: &catalog.DependencyRules{
			Reread:       func(_ string, metadata, _ []byte) []catalog.Requirement { return requirementsIn(string(metadata)) },
			RereadSuffix: "pom",
			ParseRange: func(text string) catalog.Range {
				if prefix, ok := strings.CutSuffix(text, "*"); ok {
					return catalog.Range{Fit: func(c *catalog.Candidate) catalog.Fit { return catalog.AdmittedIf(strings.HasPrefix(c.Name, prefix)) }}
				} else if key, ok := strings.CutPrefix(text, "="); ok {
					return catalog.Range{KeyPrefix: []byte(key), Fit: func(*catalog.Candidate) catalog.Fit { return catalog.Admitted }}
				} else if tag, ok := strings.CutPrefix(text, "#"); ok {
					return catalog.Range{Tag: tag}
				}
				pin, build, _ := strings.Cut(strings.Trim(text, "?"), "/")
				return catalog.Range{Pin: pin, Build: build}
			},
		},
	})
	return y
}

func requirementsIn(text string) (all []catalog.Requirement) {
	for each := range strings.FieldsSeq(text) {
		if name, wanted, ok := strings.Cut(each, "@"); ok {
			all = append(all, catalog.Requirement{Name: name, Range: wanted})
		}
	}
	return all
}

// release publishes each of lines such as "c 1.0 a@1.*".
func release(y *yard.Yard, lines ...string) {
	for _, line := range lines {
		words := strings.Fields(line)
		publication := y.FilePublication(words[0], words[1], "jar", line)
		version := publication.Version
		version.SortKey = []byte(words[1])
		version.Metadata, version.Requirements, version.Prerelease = []byte(line), requirementsIn(line), strings.Contains(words[1], "-")
		testkit.Check(y.T, y.Publish(y.Repository, publication))
	}
}

func beside(y *yard.Yard, name string, format catalog.Format) *yard.Yard {
	other := *y
	other.Repository = y.NewRepository(catalog.NewRepository{Name: name, Format: format})
	return &other
}

func newestOnly() *cleanup.Rule { return &cleanup.Rule{KeepNewest: new(1)} }

// expectLeft runs rules, and checks that their preview said the same.
func expectLeft(y *yard.Yard, want string, rules ...*cleanup.Rule) *operations.Operation {
	y.T.Helper()
	preview := previewRules(y, rules...)
	run := y.Finish(y.Cleanup.StartCleanup(y.T.Context(), testkit.Actor(), y.Repository, rules, false))
	if foretold, got := y.Outcomes(preview), y.Outcomes(run); foretold != got || *preview.ReclaimableBytes != *run.ReclaimableBytes {
		y.T.Errorf("the preview said %q and %d bytes, the run %q and %d", foretold, *preview.ReclaimableBytes, got, *run.ReclaimableBytes)
	}
	if run.State != operations.Succeeded || run.AppliedCount+run.SkippedCount != *run.TotalCount {
		y.T.Errorf("the run is %s, with %d applied and %d skipped of %d", run.State, run.AppliedCount, run.SkippedCount, *run.TotalCount)
	}
	expectVersions(y, want)
	return run
}

func expectVersions(y *yard.Yard, want string) {
	y.T.Helper()
	got := strings.Join(y.Texts(`SELECT p.name || v.name FROM versions v JOIN packages p ON p.id = v.package_id
		WHERE v.repository_id = $1 AND coalesce(v.deleted_at, p.deleted_at) IS NULL ORDER BY 1`, y.Repository.ID), " ")
	if got != want {
		y.T.Errorf("left %q, want %q", got, want)
	}
}

func TestARuleSparesWhatSurvivorsRequire(t *testing.T) {
	t.Parallel()
	for name, each := range map[string]struct{ published, left string }{
		"the highest in the range": {"a 1.0, a 1.1, a 2.0, c 1 a@1.*", "a1.1 a2.0 c1"},
		"each range":               {"a 1.0, a 1.1, a 1.2, a 2.0, c 1 a@1.*, d 1 a@1.0 a@0.*", "a1.0 a1.2 a2.0 c1 d1"},
		"only under a key":         {"a 1.0, a 2.0, a 2.1, a 3.0, a 4.0, a 5.0, c 1 a@=2 a@=0 a@=4.0.1 a@=6", "a2.1 a5.0 c1"},
		"transitively":             {"a 1, a 2, b 1 a@1, b 2, m 1 b@1, m 2, c 1 m@1", "a1 a2 b1 b2 c1 m1 m2"},
		"not for what goes":        {"a 1, a 2, c 1 a@1, c 2", "a2 c2"},
		"a cycle that goes":        {"a 1 b@1, a 2, b 1 a@1, b 2", "a2 b2"},
		"a cycle that is needed":   {"a 1 b@1, a 2, b 1 a@1, b 2, c 1 b@1", "a1 a2 b1 b2 c1"},
		"its own package":          {"a 0, a 1 a@1, a 2 a@1, a 3 a@2", "a1 a2 a3"},
		"an unreadable range":      {"a 1, a 2, a 3, c 1 a@?", "a1 a2 a3 c1"},
		"past a deprecation":       {"a 1.0, a 1.1, a 1.2 !bad, a 1.3 !bad, a 2, c 1 a@1.*", "a1.1 a1.3 a2 c1"},
		"past a prerelease":        {"a 1.0, a 1.1, a 1.2-a, a 1.2-b, a 2, c 1 a@1.*", "a1.1 a1.2-b a2 c1"},
		"what cannot be stored":    {"a 1, a 2, c 1 a\x00@1 " + strings.Repeat("n", 3000) + "@1 a@" + strings.Repeat("9", 3000), "a2 c1"},
	} {
		t.Run(name, func(t *testing.T) {
			y := dependingYard(t)
			release(y, strings.Split(each.published, ", ")...)
			expectLeft(y, each.left, newestOnly())
		})
	}
}

func TestOnlyLiveDependentsOfTheNamespaceAndFormatCount(t *testing.T) {
	y := dependingYard(t)
	release(y, "a 1.0", "a 2.0", "a 3.0", "a 4.0", "a 5.0", "a 6.0", "a 7.0", "trashed 1 a@2.0", "gone 1 a@3.0")
	y.Delete(yard.Versions("trashed", "1"))
	y.Delete(yard.Packages("gone"))
	release(y.In("elsewhere"), "c 1 a@4.0")
	release(beside(y, "other-format", "OTHER"), "c 1 a@5.0")
	closed := beside(y, "closed", y.Repository.Format)
	release(closed, "c 1 a@6.0")
	testkit.Must(y.Catalog.DeleteRepository(t.Context(), testkit.Actor(), closed.Repository, true))(t)
	// A client may see only one of the two repositories.
	release(beside(y, "two", y.Repository.Format), "a 1.9", "c 1 a@1.*")

	run := expectLeft(y, "a1.0 a7.0", newestOnly())
	if got := y.Texts(`SELECT required_by FROM operation_entries WHERE operation_id = $1 AND outcome = 'BLOCKED'`, run.ID); fmt.Sprint(got) != "[c 1 needs it: it asks for 1.*]" {
		t.Errorf("it says %q", got)
	}
}

func TestARuleOptsOutOnlyForWhatItChooses(t *testing.T) {
	y := dependingYard(t)
	release(y, "a 1", "a 2", "b 1", "b 2", "c 1 a@1 b@1")
	rules := []*cleanup.Rule{newestOnly(), {Packages: "b", KeepNewest: new(1), IgnoreDependents: true}}
	y.Undo(expectLeft(y, "a1 a2 b2 c1", rules...))
	y.Finish(y.Cleanup.StartApply(t.Context(), testkit.Actor(), previewRules(y, rules...)))
	expectVersions(y, "a1 a2 b2 c1")
}

func TestAFilterSparesAndANameDoesNot(t *testing.T) {
	y := dependingYard(t)
	release(y, "lib-a 1", "lib-a 2", "lib-a 3", "lib-b 1 lib-a@1", "lib-c 1 lib-d@1", "lib-d 1", "app 1 lib-b@1 lib-a@#next")
	y.Put("lib-a", "4", "jar", "4", "next", "old")
	y.Expect(y.Delete(cleanup.Deletion{Kind: catalog.PackageKind, Filter: &catalog.Filter{Name: new("lib-*")}}), "lib-a:BLOCKED lib-b:BLOCKED lib-c:APPLIED lib-d:APPLIED")
	everything := cleanup.Deletion{Kind: catalog.TagKind, Package: "lib-a", Filter: &catalog.Filter{Name: new("*")}}
	y.Expect(y.Delete(everything), "next:BLOCKED old:APPLIED")
	everything.Kind = catalog.VersionKind
	y.Expect(y.Delete(everything), "1:BLOCKED 2:APPLIED 3:APPLIED 4:BLOCKED")
	y.Expect(y.Delete(yard.Versions("lib-a", "1")), "1:APPLIED")
	everything.IgnoreDependents = true
	y.Expect(y.Delete(everything), "4:APPLIED")
}

func TestAPinnedBuildIsKept(t *testing.T) {
	y := dependingYard(t)
	for _, build := range []string{"1", "2", "3"} {
		publication := y.FilePublication("a", "1-SNAPSHOT", "build"+build, build)
		publication.Version.Prerelease, publication.Files[0].Build = true, build
		testkit.Check(t, y.Publish(y.Repository, publication))
	}
	release(y, "c 1 a@1-SNAPSHOT/1", "d 1 a@1-SNAPSHOT")
	y.Expect(expectLeft(y, "a1-SNAPSHOT c1 d1", &cleanup.Rule{KeepBuilds: new(1)}), "build1:BLOCKED build2:APPLIED")
}

func TestApplyingSparesWhatHasBecomeRequired(t *testing.T) {
	y := dependingYard(t)
	release(y, "a 1", "a 2", "b 1 a@1", "b 2", "d 1", "d 2", "e 1 d@1", "e 2", "f 1", "f 2")
	passDays(y, 2)
	preview := previewRules(y, &cleanup.Rule{KeepNewest: new(1), NotDownloadedFor: days(1)})
	release(y, "c 1 b@1")
	y.Exec(`UPDATE versions SET last_downloaded_at = clock_timestamp() WHERE package_id = (SELECT id FROM packages WHERE name = 'e')`)
	y.Finish(y.Cleanup.StartApply(t.Context(), testkit.Actor(), preview))
	expectVersions(y, "a1 a2 b1 b2 c1 d1 d2 e1 e2 f2")
}

func TestADependentThatArrivesDuringARunCounts(t *testing.T) {
	y := dependingYard(t)
	release(y, "a 1", "a 2")
	run := testkit.Must(y.Cleanup.StartCleanup(t.Context(), testkit.Actor(), y.Repository, []*cleanup.Rule{newestOnly()}, false))(t)
	for run.TotalCount == nil {
		testkit.Must(y.Operations.Advance(t.Context(), run.ID))(t)
		run = testkit.Must(y.Operations.Get(t.Context(), run.ID))(t)
	}
	release(y, "c 1 a@1")
	y.Expect(y.Finish(run, nil), "1:BLOCKED")
}

func TestADependentThatIsSparedLateKeepsWhatItNeeds(t *testing.T) {
	t.Parallel()
	for name, each := range map[string]struct{ published, left string }{
		"before its turn":      {"a 1, a 2, c 1 a@1, c 2", "a1 a2 c1 c2"},
		"in the same chunk":    {"c 0.1, c 0.2 c@0.1, c 0.3, c 1 c@0.2, c 2", "c0.1 c0.2 c1 c2"},
		"through a later one":  {"c 1 z@1, c 2, d 1, d 2, z 1 d@1, z 2", "c1 c2 d1 d2 z1 z2"},
		"through a former one": {"a 1 b@1, a 2, b 1, b 2, c 1 a@1, c 2", "a1 a2 b1 b2 c1 c2"},
	} {
		t.Run(name, func(t *testing.T) {
			y := dependingYard(t)
			release(y, strings.Split(each.published, ", ")...)
			passDays(y, 2)
			rules := []*cleanup.Rule{{KeepNewest: new(1), NotDownloadedFor: days(1)}}
			run := testkit.Must(y.Cleanup.StartCleanup(t.Context(), testkit.Actor(), y.Repository, rules, false))(t)
			for run.TotalCount == nil {
				testkit.Must(y.Operations.Advance(t.Context(), run.ID))(t)
				run = testkit.Must(y.Operations.Get(t.Context(), run.ID))(t)
			}
			y.Exec(`UPDATE versions SET last_downloaded_at = clock_timestamp() WHERE name = '1' AND package_id = (SELECT id FROM packages WHERE name = 'c')`)
			if run = y.Finish(run, nil); run.AppliedCount+run.SkippedCount != *run.TotalCount {
				t.Errorf("%d applied and %d skipped of %d", run.AppliedCount, run.SkippedCount, *run.TotalCount)
			}
			expectVersions(y, each.left)
		})
	}
}

func TestARuleThatOptsOutLeavesTheNextMatchProtected(t *testing.T) {
	y := dependingYard(t)
	release(y, "a 1.0", "a 1.1", "a 1.2", "a 2.0", "c 1 a@1.*")
	rules := []*cleanup.Rule{{Versions: "1.2", KeepNewest: new(0), IgnoreDependents: true}, newestOnly()}
	y.Undo(expectLeft(y, "a1.1 a2.0 c1", rules...))
	y.Finish(y.Cleanup.StartApply(t.Context(), testkit.Actor(), previewRules(y, rules...)))
	expectVersions(y, "a1.1 a2.0 c1")
}

func TestAnUnusedVersionDoesNotKeepItself(t *testing.T) {
	y := dependingYard(t)
	release(y, "c 1 b@1", "a 1 a@1", "b 1 b@1")
	tx := testkit.Must(y.Pool.Begin(t.Context()))(t)
	defer func() { _ = tx.Rollback(t.Context()) }()
	for pkg, want := range map[string]string{"a": "APPLIED ", "b": "BLOCKED c 1 needs it: it asks for 1"} {
		id := y.Count(`SELECT v.id FROM versions v JOIN packages p ON p.id = v.package_id WHERE p.name = $1`, pkg)
		entries := []operations.Entry{{RepositoryID: y.Repository.ID, Package: pkg, Name: "1", TargetKind: string(catalog.VersionKind), TargetID: id}}
		testkit.Check(t, y.Cleanup.JudgeUnused(t.Context(), tx, &operations.Operation{}, y.Repository, time.Now().Add(time.Hour), entries))
		if got := string(entries[0].Outcome) + " " + entries[0].RequiredBy; got != want {
			t.Errorf("%s is %q, want %q", pkg, got, want)
		}
	}
}

func TestAFileThatCannotBeFetchedHoldsUpNoOtherVersion(t *testing.T) {
	y := dependingYard(t)
	release(y, "c 1 a@1")
	y.Put("stuck", "1", "pom", yard.Layer("s"))
	release(y.In("later"), "d 1 a@1")
	key := y.Texts(`SELECT storage_key FROM blobs WHERE storage_key IS NOT NULL`)[0]
	// No file system takes this name. The metadata fills a batch.
	y.Exec(`UPDATE blobs SET storage_key = storage_key || repeat('a', 300) WHERE storage_key = $1`, key)
	y.Exec(`UPDATE versions SET metadata = convert_to(repeat(' ', 4 << 20), 'UTF8') WHERE package_id = (SELECT id FROM packages WHERE name = 'stuck')`)
	y.Exec(`DELETE FROM requirements; UPDATE versions SET pushed_at = pushed_at + interval '1 microsecond'`)
	var err error
	for more := true; more; {
		more, err = y.Dependents.Reread(t.Context(), 0)
	}
	if unread := y.Count(`SELECT count(*) FROM unread_versions`); unread != 1 || err == nil || !strings.Contains(err.Error(), "stuck 1") {
		t.Fatalf("%d versions are unread, with the error %v", unread, err)
	}
	y.Exec(`UPDATE blobs SET damaged_at = now() WHERE storage_key IS NOT NULL`)
	testkit.Must(y.Dependents.Reread(t.Context(), 0))(t)
	if unread := y.Count(`SELECT count(*) FROM unread_versions`); unread != 0 {
		t.Error("a file that is known to be damaged is waited for")
	}
}

func TestALostFileIsReadFromItsVersionsMetadata(t *testing.T) {
	y := dependingYard(t)
	release(y, "a 1", "a 2", "a 3")
	for name, lose := range map[string]func(string) error{"1": os.Remove, "2": func(path string) error { return os.Truncate(path, 10) }} {
		publication := y.FilePublication("c"+name, "1", "pom", yard.Layer(name))
		publication.Version.Metadata = []byte("a@" + name)
		testkit.Check(t, y.Publish(y.Repository, publication))
		key := y.Texts(`SELECT storage_key FROM blobs ORDER BY id DESC LIMIT 1`)[0]
		testkit.Check(t, lose(filepath.Join(y.BlobDir, key[:2], key)))
	}
	y.Exec(`UPDATE versions SET pushed_at = pushed_at + interval '1 microsecond'`)
	expectLeft(y, "a1 a2 a3 c11 c21", newestOnly())
}

func TestWhatAnEarlierReleasePublishedIsReadFirst(t *testing.T) {
	y := dependingYard(t)
	release(y, "a 1", "a 2", "c 1 a@1")
	if unread := y.Count(`SELECT count(*) FROM unread_versions`); unread != 0 {
		t.Errorf("%d versions are unread after their publish", unread)
	}
	y.Exec(`DELETE FROM requirements; UPDATE versions SET pushed_at = pushed_at + interval '1 microsecond'`)
	expectLeft(y, "a1 a2 c1", newestOnly())
}

func TestWhatIsSparedDoesNotHoldARunBack(t *testing.T) {
	y := dependingYard(t)
	release(y, "a 1", "a 2", "a 3", "a 4", "a 5", "c 1 a@1 a@2 a@3")
	policy := &cleanup.Policy{Rules: []*cleanup.Rule{newestOnly()}, Interval: days(1), MaxSharePercent: 50}
	testkit.Check(t, y.Cleanup.SetPolicy(t.Context(), testkit.Actor(), y.Repository.Namespace, y.Repository, policy, nil))
	y.Exec(`UPDATE cleanup_policies SET updated_at = updated_at - interval '2 days'; UPDATE repositories SET created_at = created_at - interval '2 days'`)
	testkit.Must(y.Cleanup.StartDueCleanups(t.Context()))(t)
	y.Finish(y.Operations.Get(t.Context(), y.Count(`SELECT max(id) FROM operations`)))
	expectVersions(y, "a1 a2 a3 a5 c1")
}

// Each version of the three packages pins its twin in the package before, and only the newest ten of the last one are kept.
func TestThousandsOfDependentsAreFollowedAcrossPages(t *testing.T) {
	y := dependingYard(t)
	y.SeedVersions(3, 2500)
	y.Exec(`INSERT INTO requirements SELECT v.id, v.namespace_id, 'TEST', p.name, v.name FROM versions v JOIN packages p ON p.id = v.package_id - 1`)
	last := y.Texts(`SELECT name FROM packages ORDER BY id DESC`)[0]
	rules := []*cleanup.Rule{{KeepNewest: new(0)}, {Packages: last, KeepNewest: new(10)}}
	preview := previewRules(y, rules...)
	run := y.Finish(y.Cleanup.StartApply(t.Context(), testkit.Actor(), preview))
	if kept := y.Texts(`SELECT DISTINCT string_agg(name, ' ' ORDER BY name) FROM versions WHERE deleted_at IS NULL GROUP BY package_id`); len(kept) != 1 ||
		preview.SkippedCount < 20 || preview.SkippedCount > 22 || run.SkippedCount != 0 || run.AppliedCount != preview.AppliedCount {
		t.Errorf("the preview spared %d and the run %d, which left %.300q", preview.SkippedCount, run.SkippedCount, kept)
	}
}
