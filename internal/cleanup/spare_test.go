package cleanup_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/cleanup"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/testkit/yard"
	"github.com/purser-registry/purser/internal/trash"
)

func filtered(kind catalog.ItemKind, pkg string, filter catalog.Filter) cleanup.Deletion {
	return cleanup.Deletion{Kind: kind, Package: pkg, Filter: &filter}
}

func savePolicy(y *yard.Yard, rules ...*cleanup.Rule) {
	y.T.Helper()
	testkit.Check(y.T, y.Cleanup.SetPolicy(y.T.Context(), testkit.Actor(), y.Namespace, y.Repository, &cleanup.Policy{Rules: rules, Interval: days(1)}, nil))
}

func apply(y *yard.Yard, preview *operations.Operation) *operations.Operation {
	y.T.Helper()
	return y.Finish(y.Cleanup.StartApply(y.T.Context(), testkit.Actor(), preview))
}

func TestAFilterSparesTheSignaturesOfWhatStays(t *testing.T) {
	y := yard.New(t)
	pushImage(y, "live")
	y.Push("sbom-sig", yard.Manifest{Subject: "live-sbom"})
	y.Push("old", yard.Manifest{})
	y.Push("old-sbom", yard.Manifest{Subject: "old"})
	op := y.Delete(filtered(catalog.VersionKind, yard.Image, catalog.Filter{Tagged: new(false)}))
	y.Expect(op, "live-amd:BLOCKED(live) live-arm:BLOCKED(live) live-sbom:BLOCKED old-sbom:APPLIED old:APPLIED sbom-sig:BLOCKED")
	y.ExpectMessage(op, "which stays")
	y.Expect(y.Delete(filtered(catalog.VersionKind, yard.Image, catalog.Filter{Name: new("*.sig")})), "live-sig:BLOCKED")
	y.Expect(y.Delete(filtered(catalog.TagKind, yard.Image, catalog.Filter{Name: new("*.sig")})), "live.sig:BLOCKED")
	y.Expect(y.Delete(yard.Manifests("live-sig", "sbom-sig")), "live-sig:APPLIED sbom-sig:APPLIED")
}

func TestAnImmutableImageKeepsItsSignatures(t *testing.T) {
	y := yard.New(t)
	pushImage(y, "v1")
	pushImage(y, "dev")
	testkit.Must(y.Catalog.UpdateRepository(t.Context(), testkit.Actor(), y.Repository, func(s *catalog.RepositorySettings) { s.ImmutableTags = []string{"latest, v*"} }))(t)
	y.Expect(y.Delete(yard.Manifests("v1-sig", "v1-sbom", "dev-sig")), "dev-sig:APPLIED v1-sbom:BLOCKED v1-sig:BLOCKED")
	y.Expect(y.Delete(cleanup.Deletion{Kind: catalog.TagKind, Package: yard.Image, Names: []string{"v1.sig"}}), "v1.sig:BLOCKED")
	err := y.Catalog.Write(t.Context(), testkit.Actor(), y.Repository.Target(yard.Image), func(tx *catalog.Tx) error {
		return trash.In(tx).Version(t.Context(), yard.DigestOf("v1-sbom"))
	})
	if !fault.Is(err, fault.Conflict) {
		t.Errorf("a client's delete got %v", err)
	}
	y.Push("v1-sig2", yard.Manifest{AttachedTo: "v1"})
	y.Delete(yard.Manifests())
	y.ExpectLive(yard.Image, "v1-amd v1-arm v1-sbom v1-sig2=v1.sig v1=v1")
}

func TestARuleThatOnlyKeepsDeletesNothing(t *testing.T) {
	y := yard.New(t)
	putVersions(y, "lib", "1", "2", "3")
	passDays(y, 2)
	y.Expect(cleanUp(y, &cleanup.Rule{Keep: []string{"1"}}, &cleanup.Rule{Packages: "lib", Keep: []string{"2"}}), "")
	y.Expect(cleanUp(y, &cleanup.Rule{Packages: "app, lib", Keep: []string{"{1, 4},2"}}, &cleanup.Rule{OlderThan: days(1)}), "3:APPLIED")
}

func TestASavedRuleThatCannotBeReadStopsItsPolicy(t *testing.T) {
	y := yard.New(t)
	putVersions(y, "lib", "1", "2")
	savePolicy(y, &cleanup.Rule{KeepNewest: new(0)})
	for _, rule := range []string{`"packages": "*", "keep": ["^1.*$"]`, `"packages": "app, lib", "keep": ["1"]`, `"packages": "*", "keep": ["lib:1"]`} {
		y.Exec(`UPDATE cleanup_policies SET rules = jsonb_build_array(rules->0, $1::text::jsonb)`, `{"versions": "*", `+rule+`}`)
		if op := y.Finish(y.Cleanup.StartCleanup(t.Context(), testkit.Actor(), y.Repository, nil, false)); op.State != operations.Failed || !strings.Contains(*op.Error, "rule 2") {
			t.Errorf("%s: the run is %s", rule, op.State)
		}
	}
	y.ExpectLive("lib", "1 2")
}

func TestKeepNewestSparesTheHighestRelease(t *testing.T) {
	y := yard.New(t)
	putVersions(y, "lib", "3.0", "2.1", "2.0", "1.1", "1.0")
	putBuild(y, "4.0", "a", "jar")
	y.Expect(previewRules(y, &cleanup.Rule{Versions: "{1,2}.*", KeepNewest: new(1)}), "1.1:APPLIED 2.0:APPLIED")
	for _, tag := range []string{"9999999", "v1.10", "v1.9", "v1.2", "latest"} {
		y.Push(tag, yard.Manifest{Tag: tag})
	}
	cleanUp(y, &cleanup.Rule{KeepNewest: new(2)})
	y.ExpectLive("lib", "1.0 3.0 4.0-SNAPSHOT")
	y.ExpectLive(yard.Image, "latest=latest v1.10=v1.10 v1.2=v1.2")
}

func TestKeepBuildsCountsEachClassifierApart(t *testing.T) {
	y := yard.New(t)
	putBuild(y, "1", "a", "pom", "windows")
	for _, build := range []string{"b", "c", "d"} {
		putBuild(y, "1", build, "pom", "linux")
	}
	y.Expect(cleanUp(y, &cleanup.Rule{KeepBuilds: new(2)}), "1-b.linux:APPLIED 1-b.pom:APPLIED")
}

func TestFiltersAndRulesAgreeOnUseAndAge(t *testing.T) {
	y := yard.New(t)
	for _, name := range []string{"idle", "moved", "untagged"} {
		y.Push(name, yard.Manifest{Tag: name})
	}
	y.Push("platform", yard.Manifest{})
	y.Push("pulled", yard.Manifest{Children: []string{"platform"}})
	passDays(y, 40)
	download(y, "platform")
	y.Push("new", yard.Manifest{Tag: "moved"})
	y.Delete(cleanup.Deletion{Kind: catalog.TagKind, Package: yard.Image, Names: []string{"untagged"}})
	monthAgo := new(time.Now().Add(-*days(30)))

	y.Expect(previewRules(y, &cleanup.Rule{NotDownloadedFor: days(30)}), "idle:APPLIED")
	y.Expect(y.Preview(filtered(catalog.VersionKind, yard.Image, catalog.Filter{NotDownloadedSince: monthAgo})), "idle:APPLIED")
	y.Expect(previewRules(y, &cleanup.Rule{OlderThan: days(30)}), "idle:APPLIED platform:APPLIED pulled:APPLIED")
	y.Expect(y.Preview(filtered(catalog.VersionKind, yard.Image, catalog.Filter{PushedBefore: monthAgo})), "idle:APPLIED platform:APPLIED pulled:APPLIED")
	y.Expect(y.Preview(filtered(catalog.TagKind, yard.Image, catalog.Filter{NotDownloadedSince: monthAgo})), "")
	y.Expect(y.Preview(filtered(catalog.PackageKind, "", catalog.Filter{NotDownloadedSince: monthAgo})), "")
}

func TestApplyingARunAsksThePolicyAgain(t *testing.T) {
	y := yard.New(t)
	putVersions(y, "lib", "1", "2", "3", "4")
	pushImage(y, "a")
	pushImage(y, "b")
	passDays(y, 2)
	old := &cleanup.Rule{OlderThan: days(1)}
	savePolicy(y, old)
	y.Exec(`UPDATE cleanup_policies SET updated_at = updated_at - interval '1 day'`)
	testkit.Must(y.Cleanup.StartDueCleanups(t.Context()))(t)
	held, adHoc := y.Finish(&operations.Operation{ID: y.Count(`SELECT max(id) FROM operations`)}, nil), previewRules(y, &cleanup.Rule{Versions: "{1,2}"})

	savePolicy(y, &cleanup.Rule{OlderThan: days(1), KeepNewest: new(1), Keep: []string{"1", yard.DigestOf("a-arm")}})
	y.Expect(apply(y, adHoc), "1:BLOCKED 2:APPLIED")
	y.ExpectMessage(apply(y, held), "no longer choose it")
	y.ExpectLive("lib", "1 4")
	y.ExpectLive(yard.Image, whole("a")+" "+whole("b"))

	savePolicy(y, old)
	preview := previewRules(y)
	savePolicy(y)
	if op := apply(y, preview); op.AppliedCount != 0 || op.SkippedCount != preview.AppliedCount {
		t.Errorf("without a policy: %s", y.Outcomes(op))
	}
}

func TestAPartIsAskedAboutOnceItsIndexHasGone(t *testing.T) {
	y := yard.New(t)
	pushImage(y, "a")
	passDays(y, 2)
	savePolicy(y, &cleanup.Rule{OlderThan: days(1)})
	preview := previewRules(y)
	y.Delete(yard.Manifests("a"))
	savePolicy(y, &cleanup.Rule{OlderThan: days(1), Keep: []string{yard.DigestOf("a-arm")}})
	if apply(y, preview); !slices.Contains(strings.Fields(y.Live(yard.Image)), "a-arm") {
		t.Errorf("only %q are left", y.Live(yard.Image))
	}
}

func TestASignatureThatWentAfterItsImageComesBackWithIt(t *testing.T) {
	y := yard.New(t)
	y.Push("app", yard.Manifest{})
	y.Push("sig", yard.Manifest{Subject: "app"})
	first := y.Delete(yard.Manifests("app"))
	y.Delete(yard.Manifests("sig"))
	y.Undo(first)
	y.ExpectLive(yard.Image, "app sig")

	pushImage(y, "other")
	if undo := y.Undo(y.Delete(yard.Manifests())); undo.SkippedCount != 0 {
		t.Errorf("a clean undo gives %s", y.Outcomes(undo))
	}
}

func TestAnImageComesBackWithTheSignaturesThatWentWithIt(t *testing.T) {
	y := yard.New(t)
	pushImage(y, "app")
	y.Push("revoked", yard.Manifest{Subject: "app"})
	y.Delete(yard.Manifests("revoked"))
	y.Delete(yard.Manifests())
	y.Expect(y.Restore("app"), "app:APPLIED")
	y.ExpectLive(yard.Image, whole("app"))
}

func TestAnUndoReturnsTheTagsOfADigestThatWasPushedAgain(t *testing.T) {
	y := yard.New(t)
	for _, tag := range []string{"1.0", "latest", "stable"} {
		y.Push("app", yard.Manifest{Tag: tag})
	}
	op := y.Delete(yard.Manifests())
	y.Push("app", yard.Manifest{Tag: "1.0"})
	y.Push("other", yard.Manifest{Tag: "latest"})
	y.ExpectLive(yard.Image, "app=1.0 other=latest")
	y.Expect(y.Undo(op), "app:NOT_FOUND latest:CONFLICT stable:APPLIED")
	y.ExpectLive(yard.Image, "app=1.0=stable other=latest")
}

func TestATwinGetsTheLayersThatItLacks(t *testing.T) {
	y := yard.New(t)
	y.Push("app", yard.Manifest{Layers: []string{"b", "f"}})
	op := y.Delete(yard.Packages())
	y.Push("app", yard.Manifest{Layers: []string{"b"}})
	y.Expect(y.Undo(op), "image:APPLIED")
	if y.Collect(); y.Count(`SELECT size_bytes FROM versions`) != 2*yard.LayerSize+int64(len("app")) || y.StoredFiles() != 2 {
		t.Error("the layer has gone")
	}
}

func TestEventsNameWhatWentWithAnItem(t *testing.T) {
	y := yard.New(t)
	y.Put("lib", "1", "tgz", "1", "lts", "old")
	y.Put("lib", "2", "tgz", "2", "latest")
	y.Undo(y.Delete(yard.Versions("lib", "1")))
	y.Undo(y.Delete(yard.Packages()))
	testkit.Must(y.Catalog.DeleteRepository(t.Context(), testkit.Actor(), y.Repository, true))(t)
	got := strings.Join(y.Texts(`SELECT concat_ws(' ', action, c->>'field', c->>'from', c->>'to') FROM audit_events, jsonb_array_elements(changes) c
		WHERE action ~ 'delete|restore' ORDER BY id, c->>'field'`), "\n")
	const want = `version.delete tags ["lts" "old"]
version.restore tags ["lts" "old"]
package.delete tags ["latest" "lts" "old"]
package.delete versions ["1" "2"]
package.restore tags ["latest" "lts" "old"]
package.restore versions ["1" "2"]
repository.delete packages ["lib"]`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}
