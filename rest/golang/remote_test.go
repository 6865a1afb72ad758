package golang

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/resolve"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/rest/resttest"
)

// named makes a version of the suite's into one that a path without /v2 can have.
func named(version string) string {
	if version[0] == '2' || version[0] == '3' {
		version += incompatible
	}
	return "v" + strings.TrimPrefix(version, "v")
}

func offer(upstream *resttest.Upstream, path string, releases ...resttest.Release) {
	var list string
	for _, each := range releases {
		version := named(each.Version)
		at := "/" + strings.ReplaceAll(filePath(path, version), "%21", "!")
		upstream.Serve(at+".info", fmt.Sprintf(`{"Version":%q,"Time":%q}`, version, each.At.Format(time.RFC3339)))
		upstream.Serve(at+".mod", "module "+path+"\n")
		upstream.Serve(at+".zip", string(zipOf(path+"@"+version+"/", "lib.go", each.Mark)))
		list += version + "\n"
	}
	upstream.Serve("/"+strings.ReplaceAll(filePath(path, "list"), "%21", "!"), list)
}

func TestSuite(t *testing.T) {
	resttest.RunSuite(t, resttest.Fixture{
		Build: build, Package: lib, Prerelease: "1.2.0-rc.1", Named: named,
		Offer: func(upstream *resttest.Upstream, releases ...resttest.Release) { offer(upstream, lib, releases...) },
		Publish: func(s *resttest.Server, repository string, release resttest.Release) *resttest.Response {
			version := named(release.Version)
			return put(s, repository, lib, version, zipOf(lib+"@"+version+"/", "lib.go", release.Mark))
		},
		List: func(repository string) string { return "/go/acme/" + repository + "/" + lib + "/@v/list" },
		File: func(repository, version string) string {
			return "/go/acme/" + repository + "/" + filePath(lib, named(version)+zipExtension)
		},
	})
}

func old(version string) resttest.Release {
	return resttest.Release{Version: version, At: time.Date(2020, 1, 2, 3, 4, 5, 0, time.UTC)}
}

func newCache(s *resttest.Server, name string, settings catalog.Upstream) (*resttest.Upstream, *catalog.Repository) {
	upstream := resttest.NewUpstream(s.T)
	settings.URL = upstream.URL
	return upstream, s.NewRemote(name, Format, settings)
}

func expectRequests(t *testing.T, upstream *resttest.Upstream, want int) {
	t.Helper()
	if got := upstream.Requests(resttest.Everything); got != want {
		t.Errorf("the upstream has had %d requests, want %d", got, want)
	}
}

func TestQueriesAndPseudoVersionsPassTheGuards(t *testing.T) {
	s, _ := newServer(t)
	upstream, cache := newCache(s, "cache", catalog.Upstream{})
	const path, at, later = "example.com/Acme/lib", "example.com/!acme/lib", "v0.0.0-20210102030405-0123456789ab"
	offer(upstream, path, old(pseudo), old(later), old("2.0.0"))
	resolves := func(query, version string) { upstream.Serve("/"+at+query, `{"Version":"`+version+`"}`) }
	upstream.Serve("/"+at+"/@v/list", "")
	get(s, "cache", at+"/@v/list").Expect(http.StatusNotFound)
	resolves("/@latest", pseudo)
	expectBody(t, get(s, "cache", at+"/@v/list"), "")
	get(s, "cache", at+"/@latest").Expect(http.StatusOK, pseudo)

	resolves("/@v/v2.0.0.info", "v2.0.0+incompatible")
	get(s, "cache", at+"/@v/v2.0.0.info").Expect(http.StatusOK, "v2.0.0+incompatible")
	for _, version := range []string{pseudo, later} {
		resolves("/@v/!fix#1.info", version)
		get(s, "cache", at+"/@v/!fix%231.info").Expect(http.StatusOK, version)
	}
	get(s, "cache", at+"/@v/list").Expect(http.StatusOK)
	if marked := s.Count(`SELECT count(withdrawn_at) FROM versions WHERE prerelease`); marked > 0 {
		t.Errorf("%d pseudo-versions count as withdrawn", marked)
	}
	upstream.Handle(resttest.Everything, resttest.Answer(http.StatusBadGateway, ""))
	get(s, "cache", at+"/@v/!fix%231.info").Expect(http.StatusOK, later)
	get(s, "cache", at+"/@v/main.info").Expect(http.StatusServiceUnavailable)
	s.Configure(cache, func(settings *catalog.RepositorySettings) {
		settings.Upstream.Block.List = []string{path + "@" + later, path + "@v2.0.0"}
	})
	get(s, "cache", at+"/@v/!fix%231.info").Expect(http.StatusForbidden, "is blocked")
	get(s, "cache", at+"/@v/v2.0.0+incompatible.zip").Expect(http.StatusForbidden, "is blocked")
}

func TestACachedVersionKeepsItsSumsAfterAnEviction(t *testing.T) {
	s, _ := newServer(t)
	upstream, cache := newCache(s, "cache", catalog.Upstream{})
	const at, top, mod = lib + "/@v/v1.0.0", lib + "@v1.0.0/", "module " + lib + "\n"
	offer(upstream, lib, old("1.0.0"))
	for _, extension := range []string{infoExtension, modExtension, zipExtension} {
		upstream.Serve("/"+lib+"/@v/v1.1.0"+extension, resttest.WebPage)
		get(s, "cache", lib+"/@v/v1.1.0"+extension).Expect(http.StatusServiceUnavailable, "refused")
	}
	upstream.Serve("/"+at+".zip", string(zipOf(top, "go.mod", mod, "README", "A library.")))
	for _, extension := range []string{infoExtension, modExtension, zipExtension} {
		get(s, "cache", at+extension).Expect(http.StatusOK)
	}
	if details := describe(testkit.Must(s.Catalog.Version(t.Context(), cache.Target(lib), "v1.0.0"))(t).Metadata); details.Description != "A library." || s.Count(`SELECT count(*) FROM readmes`) != 1 {
		t.Errorf("it lacks its README, or is described as %+v", details)
	}
	purge(s, cache, lib)
	upstream.Serve("/"+at+".mod", mod+"go 1.21\n")
	upstream.Serve("/"+at+".zip", string(zipOf(top, "go.mod", mod, "README", "Another.")))
	get(s, "cache", at+".mod").Expect(http.StatusServiceUnavailable, "never changes")
	get(s, "cache", at+".zip").Expect(http.StatusServiceUnavailable, "never changes")
	upstream.Serve("/"+at+".zip", string(zipOf(top, "README", "A library.", "go.mod", mod)))
	get(s, "cache", at+".zip").Expect(http.StatusOK)
	s.CheckBooks()
}

const (
	database = "sumdb/sum.example.com/"
	treeHead = "go.sum database tree\n1\nAAAA\n"
)

func offerLookup(upstream *resttest.Upstream, folder, path string) {
	upstream.Serve(folder+"lookup/"+path+"@v1.0.0", "0\n"+path+" v1.0.0 h1:x\n\n"+treeHead)
}

func TestPrivatePathsHideAllBeneathThem(t *testing.T) {
	s, own := newServer(t, "sum.example.com")
	vendor, _ := newCache(s, "vendor", catalog.Upstream{Private: new(true), MetadataMaxAge: time.Hour, Allow: catalog.Patterns{List: []string{"vendor.example/sdk", lib + "/*"}}})
	public, cache := newCache(s, "public", catalog.Upstream{Deny: catalog.Patterns{List: []string{"denied.example/lib"}}})
	all := s.NewVirtual("all", Format, "own", "vendor", "public", "own")
	put(s, "all", lib, "v1.0.0", moduleOf(lib, "v1.0.0", "")).Expect(http.StatusCreated)
	purge(s, own, lib)
	offer(vendor, "vendor.example/sdk", old("1.0.0"))
	public.Serve("/"+database+"supported", "")
	expectHidden := func(path string) {
		t.Helper()
		for _, each := range []string{path + "/@v/v1.1.0.zip", path + "/@v/main.info", database + "lookup/" + path + "@v1.0.0"} {
			get(s, "all", each).Expect(http.StatusNotFound)
		}
		current := testkit.Must(s.Catalog.Repository(t.Context(), "acme", "all"))(t)
		testkit.Must(s.Resolver.Explain(t.Context(), current, path, "", true))(t)
		if testkit.Must(s.Resolver.Tellable(t.Context(), current, current.Members[1], []string{path}))(t)[path] {
			t.Errorf("%s may be told", path)
		}
		expectRequests(t, public, 0)
	}
	for _, path := range []string{lib, lib + "/sub", lib + "/sub/deeper", "denied.example/lib", "denied.example/lib/sub", "example.com" + strings.Repeat("/a", 40)} {
		expectHidden(path)
		get(s, "all", path+"/@v/list").Expect(http.StatusNotFound)
	}
	expectRequests(t, vendor, 0)
	expectHidden("vendor.example/sdk/sub")
	expectHidden("vendor.example/sdk")
	if asked := vendor.Requests("/vendor.example/@v/list") + vendor.Requests("/"+database+"supported"); asked > 0 {
		t.Error("the private upstream was asked for a lookup, or for a name that it does not allow")
	}
	get(s, "vendor", database+"supported").Expect(http.StatusNotFound)

	s.Configure(all, func(settings *catalog.RepositorySettings) { settings.SharedNames.List = []string{lib + "/open"} })
	for _, path := range []string{lib + "rary", lib + "/open"} {
		offer(public, path, old("1.0.0"))
		offerLookup(public, "/"+database, path)
		get(s, "all", path+"/@v/v1.0.0.zip").Expect(http.StatusOK)
		get(s, "all", database+"lookup/"+path+"@v1.0.0").Expect(http.StatusOK, treeHead)
	}
	s.Configure(cache, func(settings *catalog.RepositorySettings) { settings.Upstream.Allow.List = []string{lib} })
	get(s, "public", lib+"/open/@v/list").Expect(http.StatusNotFound, "no allow pattern")
	get(s, "public", database+"lookup/"+lib+"/open@v1.0.0").Expect(http.StatusNotFound, "no allow pattern", "GONOSUMDB")
}

func TestADatabaseIsAskedItselfWhereTheUpstreamDoesNotRelayIt(t *testing.T) {
	sums := resttest.NewUpstream(t)
	s, _ := newServer(t, Database("sum.example.com="+sums.URL))
	upstream, _ := newCache(s, "cache", catalog.Upstream{Allow: catalog.Patterns{List: []string{lib}}})
	s.NewVirtual("all", Format, "own", "own", "cache")
	get(s, "all", database+"supported").Expect(http.StatusOK)
	for repository, path := range map[string]string{"own": database + "supported", "all": "sumdb/other.example.com/supported", "cache": database + "other"} {
		get(s, repository, path).Expect(http.StatusNotFound)
	}
	expectRequests(t, upstream, 0)

	paths, tile := []string{"latest", "tile/8/0/000.p/1", "lookup/" + lib + "@v1.0.0"}, strings.Repeat("h", 32)
	sums.Serve(resttest.Everything, resttest.WebPage)
	for _, path := range paths {
		get(s, "all", database+path).Expect(http.StatusServiceUnavailable, "malformed")
	}
	sums.Serve("/latest", treeHead)
	sums.Serve("/"+paths[1], tile)
	offerLookup(sums, "/", lib)
	for _, handler := range []http.HandlerFunc{nil, resttest.Answer(http.StatusBadGateway, "")} {
		sums.Handle(resttest.Everything, handler)
		expectBody(t, get(s, "all", database+paths[0]), treeHead)
		expectBody(t, get(s, "all", database+paths[1]), tile)
		get(s, "all", database+paths[2]).Expect(http.StatusOK, "h1:x")
	}
	s.CheckBooks()
}

func FuzzUpstreamsAnswers(f *testing.F) {
	for _, seed := range []string{"v1.0.0 2020\r\nv2.0.0\n" + pseudo, "v1.0", `{"Version":"v1.0.0"}`, "lookup/" + lib + "@v1.0.0", "tile/8/data/000", lib + "/@v/v1.0.0.zip"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		index, err := resolve.Parse(func(body io.Reader, w *resolve.Writer) error { return parseList(lib, body, w) }, text)
		if err == nil && len(index.Releases) > 0 && !strings.Contains(text, latestOf(index)) {
			t.Errorf("the latest is %s", latestOf(index))
		}
		if parsed, err := parseInfo(lib, strings.NewReader(text)); err == nil {
			newVersion(parsed.Version)
		}
		if m, err := parseUpload(text); err == nil {
			newVersion(m.Version)
		}
		if _, valid := relayed(text); valid != nil {
			valid([]byte(text))
		}
	})
}

func TestPathsThatAreNoModulesStopNoInstall(t *testing.T) {
	s, _ := newServer(t)
	vendor, _ := newCache(s, "vendor", catalog.Upstream{Private: new(true)})
	public, _ := newCache(s, "public", catalog.Upstream{})
	s.NewVirtual("all", Format, "", "vendor", "public")
	vendor.Handle("/example.org/@v/list", resttest.Answer(http.StatusBadRequest, ""))
	vendor.Handle("/example.org/a/@v/list", resttest.Answer(http.StatusForbidden, ""))
	offer(public, "example.org/a/b", old("1.0.0"))
	get(s, "all", "example.org/a/b/@v/v1.0.0.zip").Expect(http.StatusOK)

	public.Handle(resttest.Everything, resttest.Answer(http.StatusBadGateway, ""))
	for _, repository := range []string{"public", "all"} {
		get(s, repository, "example.org/a/b/sub/@v/list").Expect(http.StatusNotFound)
		get(s, repository, "example.org/a/b/sub/@v/v1.0.0.info").Expect(http.StatusNotFound)
		get(s, repository, "example.org/a/b/sub/@v/v1.0.0.zip").Expect(http.StatusServiceUnavailable)
		get(s, repository, "example.org/a/b/@v/v1.1.0.info").Expect(http.StatusServiceUnavailable)
		get(s, repository, "example.org/a/other/@v/list").Expect(http.StatusServiceUnavailable)
	}
}
