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
	"github.com/purser-registry/purser/internal/trash"
)

func filtered(kind catalog.ItemKind, pkg string, filter catalog.Filter) cleanup.Deletion {
	return cleanup.Deletion{Kind: kind, Package: pkg, Filter: &filter}
}

func (y *yard) savePolicy(rules ...*cleanup.Rule) {
	y.T.Helper()
	testkit.Check(y.T, y.Cleanup.SetPolicy(y.T.Context(), testkit.Actor(), y.Namespace, y.repository, &cleanup.Policy{Rules: rules, Interval: days(1)}))
}

func (y *yard) apply(preview *operations.Operation) *operations.Operation {
	y.T.Helper()
	return y.Finish(y.Cleanup.StartApply(y.T.Context(), testkit.Actor(), preview))
}

func TestAFilterSparesTheSignaturesOfWhatStays(t *testing.T) {
	y := newYard(t)
	y.pushImage("live")
	y.push("sbom-sig", manifest{subject: "live-sbom"})
	y.push("old", manifest{})
	y.push("old-sbom", manifest{subject: "old"})
	op := y.delete(filtered(catalog.VersionKind, image, catalog.Filter{Tagged: new(false)}))
	y.expect(op, "live-amd:BLOCKED(live) live-arm:BLOCKED(live) live-sbom:BLOCKED old-sbom:APPLIED old:APPLIED sbom-sig:BLOCKED")
	y.expectMessage(op, "which stays")
	y.expect(y.delete(filtered(catalog.VersionKind, image, catalog.Filter{Name: new("*.sig")})), "live-sig:BLOCKED")
	y.expect(y.delete(filtered(catalog.TagKind, image, catalog.Filter{Name: new("*.sig")})), "live.sig:BLOCKED")
	y.expect(y.delete(manifests("live-sig", "sbom-sig")), "live-sig:APPLIED sbom-sig:APPLIED")
}

func TestAnImmutableImageKeepsItsSignatures(t *testing.T) {
	y := newYard(t)
	y.pushImage("v1")
	y.pushImage("dev")
	testkit.Must(y.Catalog.UpdateRepository(t.Context(), testkit.Actor(), y.repository, func(s *catalog.RepositorySettings) { s.ImmutableTags = []string{"latest, v*"} }))(t)
	y.expect(y.delete(manifests("v1-sig", "v1-sbom", "dev-sig")), "dev-sig:APPLIED v1-sbom:BLOCKED v1-sig:BLOCKED")
	y.expect(y.delete(cleanup.Deletion{Kind: catalog.TagKind, Package: image, Names: []string{"v1.sig"}}), "v1.sig:BLOCKED")
	err := y.Catalog.Write(t.Context(), testkit.Actor(), y.repository.Target(image), func(tx *catalog.Tx) error {
		return trash.In(tx).Version(t.Context(), digestOf("v1-sbom"))
	})
	if !fault.Is(err, fault.Conflict) {
		t.Errorf("a client's delete got %v", err)
	}
	y.push("v1-sig2", manifest{attachedTo: "v1"})
	y.delete(manifests())
	y.expectLive(image, "v1-amd v1-arm v1-sbom v1-sig2=v1.sig v1=v1")
}

func TestARuleThatOnlyKeepsDeletesNothing(t *testing.T) {
	y := newYard(t)
	y.putVersions("lib", "1", "2", "3")
	y.passDays(2)
	y.expect(y.cleanUp(&cleanup.Rule{Keep: []string{"1"}}, &cleanup.Rule{Packages: "lib", Keep: []string{"2"}}), "")
	y.expect(y.cleanUp(&cleanup.Rule{Packages: "app, lib", Keep: []string{"{1, 4},2"}}, &cleanup.Rule{OlderThan: days(1)}), "3:APPLIED")
}

func TestASavedRuleThatCannotBeReadStopsItsPolicy(t *testing.T) {
	y := newYard(t)
	y.putVersions("lib", "1", "2")
	y.savePolicy(&cleanup.Rule{KeepNewest: new(0)})
	for _, rule := range []string{`"packages": "*", "keep": ["^1.*$"]`, `"packages": "app, lib", "keep": ["1"]`, `"packages": "*", "keep": ["lib:1"]`} {
		y.exec(`UPDATE cleanup_policies SET rules = jsonb_build_array(rules->0, $1::text::jsonb)`, `{"versions": "*", `+rule+`}`)
		if op := y.Finish(y.Cleanup.StartCleanup(t.Context(), testkit.Actor(), y.repository, nil, false)); op.State != operations.Failed || !strings.Contains(*op.Error, "rule 2") {
			t.Errorf("%s: the run is %s", rule, op.State)
		}
	}
	y.expectLive("lib", "1 2")
}

func TestKeepNewestSparesTheHighestRelease(t *testing.T) {
	y := newYard(t)
	y.putVersions("lib", "3.0", "2.1", "2.0", "1.1", "1.0")
	y.putBuild("4.0", "a", "jar")
	y.expect(y.previewRules(&cleanup.Rule{Versions: "{1,2}.*", KeepNewest: new(1)}), "1.1:APPLIED 2.0:APPLIED")
	for _, tag := range []string{"9999999", "v1.10", "v1.9", "v1.2", "latest"} {
		y.push(tag, manifest{tag: tag})
	}
	y.cleanUp(&cleanup.Rule{KeepNewest: new(2)})
	y.expectLive("lib", "1.0 3.0 4.0-SNAPSHOT")
	y.expectLive(image, "latest=latest v1.10=v1.10 v1.2=v1.2")
}

func TestKeepBuildsCountsEachClassifierApart(t *testing.T) {
	y := newYard(t)
	y.putBuild("1", "a", "pom", "windows")
	for _, build := range []string{"b", "c", "d"} {
		y.putBuild("1", build, "pom", "linux")
	}
	y.expect(y.cleanUp(&cleanup.Rule{KeepBuilds: new(2)}), "1-b.linux:APPLIED 1-b.pom:APPLIED")
}

func TestFiltersAndRulesAgreeOnUseAndAge(t *testing.T) {
	y := newYard(t)
	for _, name := range []string{"idle", "moved", "untagged"} {
		y.push(name, manifest{tag: name})
	}
	y.push("platform", manifest{})
	y.push("pulled", manifest{children: []string{"platform"}})
	y.passDays(40)
	y.download("platform")
	y.push("new", manifest{tag: "moved"})
	y.delete(cleanup.Deletion{Kind: catalog.TagKind, Package: image, Names: []string{"untagged"}})
	monthAgo := new(time.Now().Add(-*days(30)))

	y.expect(y.previewRules(&cleanup.Rule{NotDownloadedFor: days(30)}), "idle:APPLIED")
	y.expect(y.preview(filtered(catalog.VersionKind, image, catalog.Filter{NotDownloadedSince: monthAgo})), "idle:APPLIED")
	y.expect(y.previewRules(&cleanup.Rule{OlderThan: days(30)}), "idle:APPLIED platform:APPLIED pulled:APPLIED")
	y.expect(y.preview(filtered(catalog.VersionKind, image, catalog.Filter{PushedBefore: monthAgo})), "idle:APPLIED platform:APPLIED pulled:APPLIED")
	y.expect(y.preview(filtered(catalog.TagKind, image, catalog.Filter{NotDownloadedSince: monthAgo})), "")
	y.expect(y.preview(filtered(catalog.PackageKind, "", catalog.Filter{NotDownloadedSince: monthAgo})), "")
}

func TestApplyingARunAsksThePolicyAgain(t *testing.T) {
	y := newYard(t)
	y.putVersions("lib", "1", "2", "3", "4")
	y.pushImage("a")
	y.pushImage("b")
	y.passDays(2)
	old := &cleanup.Rule{OlderThan: days(1)}
	y.savePolicy(old)
	y.exec(`UPDATE cleanup_policies SET updated_at = updated_at - interval '1 day'`)
	testkit.Must(y.Cleanup.StartDueCleanups(t.Context()))(t)
	held, adHoc := y.Finish(&operations.Operation{ID: y.Count(`SELECT max(id) FROM operations`)}, nil), y.previewRules(&cleanup.Rule{Versions: "{1,2}"})

	y.savePolicy(&cleanup.Rule{OlderThan: days(1), KeepNewest: new(1), Keep: []string{"1", digestOf("a-arm")}})
	y.expect(y.apply(adHoc), "1:BLOCKED 2:APPLIED")
	y.expectMessage(y.apply(held), "no longer choose it")
	y.expectLive("lib", "1 4")
	y.expectLive(image, whole("a")+" "+whole("b"))

	y.savePolicy(old)
	preview := y.previewRules()
	y.savePolicy()
	if op := y.apply(preview); op.AppliedCount != 0 || op.SkippedCount != preview.AppliedCount {
		t.Errorf("without a policy: %s", y.outcomes(op))
	}
}

func TestAPartIsAskedAboutOnceItsIndexHasGone(t *testing.T) {
	y := newYard(t)
	y.pushImage("a")
	y.passDays(2)
	y.savePolicy(&cleanup.Rule{OlderThan: days(1)})
	preview := y.previewRules()
	y.delete(manifests("a"))
	y.savePolicy(&cleanup.Rule{OlderThan: days(1), Keep: []string{digestOf("a-arm")}})
	if y.apply(preview); !slices.Contains(strings.Fields(y.live(image)), "a-arm") {
		t.Errorf("only %q are left", y.live(image))
	}
}

func TestASignatureThatWentAfterItsImageComesBackWithIt(t *testing.T) {
	y := newYard(t)
	y.push("app", manifest{})
	y.push("sig", manifest{subject: "app"})
	first := y.delete(manifests("app"))
	y.delete(manifests("sig"))
	y.undo(first)
	y.expectLive(image, "app sig")

	y.pushImage("other")
	if undo := y.undo(y.delete(manifests())); undo.SkippedCount != 0 {
		t.Errorf("a clean undo gives %s", y.outcomes(undo))
	}
}

func TestAnImageComesBackWithTheSignaturesThatWentWithIt(t *testing.T) {
	y := newYard(t)
	y.pushImage("app")
	y.push("revoked", manifest{subject: "app"})
	y.delete(manifests("revoked"))
	y.delete(manifests())
	y.expect(y.restore("app"), "app:APPLIED")
	y.expectLive(image, whole("app"))
}

func TestAnUndoReturnsTheTagsOfADigestThatWasPushedAgain(t *testing.T) {
	y := newYard(t)
	for _, tag := range []string{"1.0", "latest", "stable"} {
		y.push("app", manifest{tag: tag})
	}
	op := y.delete(manifests())
	y.push("app", manifest{tag: "1.0"})
	y.push("other", manifest{tag: "latest"})
	y.expectLive(image, "app=1.0 other=latest")
	y.expect(y.undo(op), "app:NOT_FOUND latest:CONFLICT stable:APPLIED")
	y.expectLive(image, "app=1.0=stable other=latest")
}

func TestATwinGetsTheLayersThatItLacks(t *testing.T) {
	y := newYard(t)
	y.push("app", manifest{layers: []string{"b", "f"}})
	op := y.delete(packages())
	y.push("app", manifest{layers: []string{"b"}})
	y.expect(y.undo(op), "image:APPLIED")
	if y.collect(); y.Count(`SELECT size_bytes FROM versions`) != 2*layerSize+int64(len("app")) || y.StoredFiles() != 2 {
		t.Error("the layer has gone")
	}
}

func TestEventsNameWhatWentWithAnItem(t *testing.T) {
	y := newYard(t)
	y.put("lib", "1", "tgz", "1", "lts", "old")
	y.put("lib", "2", "tgz", "2", "latest")
	y.undo(y.delete(versions("lib", "1")))
	y.undo(y.delete(packages()))
	testkit.Must(y.Catalog.DeleteRepository(t.Context(), testkit.Actor(), y.repository, true))(t)
	got := strings.Join(y.strings(`SELECT concat_ws(' ', action, c->>'field', c->>'from', c->>'to') FROM audit_events, jsonb_array_elements(changes) c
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
