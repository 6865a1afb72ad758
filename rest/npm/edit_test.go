package npm

import (
	"net/http"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/rawjson"
	"github.com/purser-registry/purser/internal/testkit"
)

func (f *fixture) revision(name string) string {
	f.T.Helper()
	return f.document(name + "?write=true").Get("_rev").Str
}

type object = rawjson.Value

// edited returns lib's packument as a client would send it back.
func (f *fixture) edited(change func(versions *object)) string {
	f.T.Helper()
	document := object(f.document("lib?write=true").Raw)
	versions := document.Get("versions")
	change(&versions)
	return string(document.With("versions", versions))
}

func dropping(version string) func(*object) {
	return func(versions *object) { *versions = versions.With(version, nil) }
}

func setting(version, field, raw string) func(*object) {
	return func(versions *object) {
		*versions = versions.With(version, versions.Get(version).With(field, object(raw)))
	}
}

func (f *fixture) publishVersions(versions ...string) {
	f.T.Helper()
	for _, version := range versions {
		f.publish(draft{name: "lib", version: version})
	}
}

func (f *fixture) versions() string {
	f.T.Helper()
	return f.document("lib").Get("versions.@keys").Raw
}

func TestDistTags(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	const tags = "-/package/lib/dist-tags/"
	f.get(tags).Expect(http.StatusNotFound)
	f.publish(draft{name: "lib", version: "1.0.0-rc.1", tag: "next"})
	f.publish(draft{name: "lib", version: "1.0.0", tag: "stable"})
	equal(t, "tags", f.tags("lib"), `{"latest":"1.0.0-rc.1","next":"1.0.0-rc.1","stable":"1.0.0"}`)
	f.put(tags+"latest", `"1.0.0"`).Expect(http.StatusOK, `"ok":true`)
	f.remove(tags+"next").Expect(http.StatusOK, `"ok":true`)

	f.put(tags+"beta", `"9.0.0"`).Expect(http.StatusNotFound, "no version 9.0.0")
	f.put(tags+"beta", `{"version":"1.0.0"}`).Expect(http.StatusBadRequest, "JSON string")
	f.put(tags+"beta", `1.0.0`).Expect(http.StatusBadRequest, "not valid JSON")
	f.put(tags+"beta", `"`+strings.Repeat("1", maxMessageSize)+`"`).Expect(http.StatusRequestEntityTooLarge, "64 KiB")
	f.put(tags+"v2", `"1.0.0"`).Expect(http.StatusBadRequest, "range")
	f.remove(tags+"next").Expect(http.StatusNotFound, "no tag next")
	f.remove(tags+"latest").Expect(http.StatusBadRequest, "point it at another version")
	equal(t, "tags", f.tags("lib"), `{"latest":"1.0.0","stable":"1.0.0"}`)
}

func TestImmutableTagProtectsItsVersion(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	testkit.Must(f.Catalog.UpdateRepository(t.Context(), testkit.Actor(), f.repository, func(settings *catalog.RepositorySettings) {
		settings.ImmutableTags = []string{"audited"}
	}))(t)
	f.publish(draft{name: "lib", version: "1.0.0", tag: "audited"})
	f.publishVersions("2.0.0")
	f.put("-/package/lib/dist-tags/audited", `"2.0.0"`).Expect(http.StatusConflict, "immutable")
	f.put("lib/-rev/"+f.revision("lib"), f.edited(dropping("1.0.0"))).Expect(http.StatusConflict, "immutable")
	f.remove("lib/-rev/"+f.revision("lib")).Expect(http.StatusConflict, "immutable")
	equal(t, "tags", f.tags("lib"), `{"audited":"1.0.0","latest":"2.0.0"}`)
}

func TestDeprecateChangesNothingElse(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.publishVersions("1.0.0", "2.0.0", "3.0.0")
	before, neighbour := f.document("lib/1.0.0").Raw, f.document("lib/2.0.0").Raw
	stale := f.edited(setting("1.0.0", "deprecated", `""`))
	f.put("lib", f.edited(func(versions *object) {
		setting("1.0.0", "deprecated", `"use 2"`)(versions)
		setting("1.0.0", "dist", `{"shasum":"changed"}`)(versions)
		dropping("3.0.0")(versions)
		setting("2.0.0", "description", `"changed"`)(versions)
	})).Expect(http.StatusOK)
	f.put("lib", stale).Expect(http.StatusConflict, "has changed")
	f.put("lib", f.edited(setting("1.0.0", "deprecated", `{}`))).Expect(http.StatusBadRequest, "message")
	equal(t, "deprecated", f.document("lib/1.0.0").Raw, strings.TrimSuffix(before, "}")+`,"deprecated":"use 2"}`)
	f.get("lib", "Accept", installAccept).Expect(http.StatusOK, `"deprecated":"use 2"`)
	equal(t, "neighbour", f.document("lib/2.0.0").Raw, neighbour)
	equal(t, "versions", f.versions(), `["1.0.0","2.0.0","3.0.0"]`)

	f.put("lib", f.edited(setting("1.0.0", "deprecated", `""`))).Expect(http.StatusOK)
	equal(t, "cleared", f.document("lib/1.0.0").Raw, before)
}

func TestUnpublishAndTheStandInForLatest(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.publishVersions("1.10.0", "1.9.0", "3.0.0-rc.10", "3.0.0-rc.9", "2.0.0")
	for _, step := range [][2]string{{"2.0.0", "1.10.0"}, {"1.10.0", "1.9.0"}, {"1.9.0", "3.0.0-rc.10"}} {
		gone, standIn := step[0], step[1]
		tarball := "lib/-/lib-" + gone + ".tgz"
		f.get(tarball).Expect(http.StatusOK)
		f.remove(tarball+"/-rev/"+f.revision("lib")).Expect(http.StatusConflict, "is published")
		f.put("lib/-rev/"+f.revision("lib"), f.edited(dropping(gone))).Expect(http.StatusOK)
		f.remove(tarball + "/-rev/" + f.revision("lib")).Expect(http.StatusOK)
		f.get(tarball).Expect(http.StatusNotFound)
		f.get("lib/" + gone).Expect(http.StatusNotFound)
		equal(t, "tags", f.tags("lib"), `{"latest":"`+standIn+`"}`)
		equal(t, "lookup", f.document("lib/latest").Get("version").Str, standIn)
		equal(t, "search", f.document("-/v1/search?text=lib").Get("objects.0.package.version").Str, standIn)
	}
	equal(t, "tombstones", f.Count("SELECT count(*) FROM tombstones"), 3)

	f.publish(draft{name: "lib", version: "2.0.0", tarball: []byte("mended")})
	f.get("lib/-/lib-2.0.0.tgz").Expect(http.StatusOK, "mended")
}

func TestUnpublishSparesWhatTheClientHasNotSeen(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.publishVersions("1.0.0")
	first := f.revision("lib")
	f.publishVersions("2.0.0")
	second, body := f.revision("lib"), f.edited(dropping("1.0.0"))
	f.publishVersions("3.0.0")
	f.put("lib/-rev/"+second, body).Expect(http.StatusConflict, "has changed")
	f.remove("lib/-rev/"+second).Expect(http.StatusConflict, "has changed")

	current := "lib/-rev/" + f.revision("lib")
	f.put(current, `{"_id":"lib","maintainers":[]}`).Expect(http.StatusMethodNotAllowed, "no owners")
	for _, body := range []string{`{}`, `{"versions":null}`, `{"versions":[]}`} {
		f.put(current, body).Expect(http.StatusBadRequest, "versions")
	}
	equal(t, "versions", f.versions(), `["1.0.0","2.0.0","3.0.0"]`)

	f.remove(current).Expect(http.StatusOK)
	f.get("lib").Expect(http.StatusNotFound)
	f.remove(current).Expect(http.StatusNotFound)
	f.publishVersions("1.0.0")
	f.remove("lib/-rev/" + first).Expect(http.StatusConflict)
	equal(t, "versions", f.versions(), `["1.0.0"]`)
}

func TestStar(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.publishVersions("1.0.0")
	f.put("lib", `{"_id":"lib","users":{"admin":true,"another":true}}`).Expect(http.StatusOK)
	equal(t, "starred", f.document("lib").Get("[users,versions.@keys]").Raw, `[{"admin":true},["1.0.0"]]`)
	f.put("lib", `{"_id":"lib","users":{}}`).Expect(http.StatusOK)
	equal(t, "unstarred", f.document("lib").Get("users").Raw, `{}`)
}

func TestSearchFollowsLatest(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	listed := func() string { return f.document("-/v1/search?text=lib").Get("objects.0.package.description").Str }
	f.publish(draft{name: "lib", version: "1.0.0", fields: `"description":"old",`})
	f.publish(draft{name: "lib", version: "2.0.0", tag: "next", fields: `"description":"new",`})
	f.put("-/package/lib/dist-tags/latest", `"2.0.0"`).Expect(http.StatusOK)
	equal(t, "after promotion", listed(), "new")
	f.put("lib/-rev/"+f.revision("lib"), f.edited(dropping("2.0.0"))).Expect(http.StatusOK)
	equal(t, "after unpublish", listed(), "old")
}
