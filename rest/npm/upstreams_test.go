package npm

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/rest/resttest"
)

func TestATarballIsServedUnderItsUpstreamsName(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{Block: catalog.Patterns{List: []string{"p@2.0.0"}}})
	m.upstream.Serve("/p", fmt.Sprintf(`{"versions":{"1.0.0":{"dist":{"tarball":"%s/p/-/p-1.0.tgz"}},"2.0.0":{"dist":{"tarball":"%[1]s/p/-/other.tgz"}}}}`, m.upstream.URL))
	m.upstream.Serve("/p/-/p-1.0.tgz", "one")
	m.upstream.Serve("/p/-/other.tgz", "two")
	m.read("p/-/p-1.0.tgz").Expect(http.StatusOK, "one")
	m.read("p/-/other.tgz").Expect(http.StatusNotFound)
	m.upstream.Handle(resttest.Everything, resttest.Answer(http.StatusBadGateway, ""))
	testkit.Check(t, m.Catalog.RefreshUpstream(t.Context(), testkit.Actor(), m.cache))
	m.read("p/-/p-1.0.tgz").Expect(http.StatusOK, "one")
}

func TestAnAuditSkipsAnUpstreamThatHasNone(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	second := resttest.NewUpstream(t)
	m.NewRemote("second", Format, catalog.Upstream{URL: second.URL})
	m.Configure(m.all, func(s *catalog.RepositorySettings) { s.MemberNames = append(s.MemberNames, "second") })
	m.upstream.Handle(resttest.Everything, resttest.Answer(http.StatusMethodNotAllowed, ""))
	second.Serve("/"+securityPath+bulkAudit, `{"p":[]}`)
	m.Do(http.MethodPost, virtual+securityPath+bulkAudit, []byte(`{"p":["1.0.0"]}`)).Expect(http.StatusOK, `{"p":[]}`)
}

func TestWhatCorepackAndYarnSend(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.publish(draft{name: "p", version: "v1.1.2"})
	equal(t, "versions", f.document("/p").Get("[versions.@keys,dist-tags]").Raw, `[["1.1.2"],{"latest":"1.1.2"}]`)
	equal(t, "version", f.document("/p/v1.1.2").Get("version").Str, "1.1.2")
	f.get("/p/-/p-1.1.2.tgz").Expect(http.StatusOK)
}

func TestTarballsThatShareANameAreNotMixedUp(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	var versions []string
	for version, path := range map[string]string{"1.0.0": "/a/package.tgz", "2.0.0": "/b/package.tgz", "3.0.0": "/c/gone.tgz", "4.0.0": "/d/p-3.0.0.tgz"} {
		versions = append(versions, fmt.Sprintf(`%q:{"dist":{"tarball":%q}}`, version, m.upstream.URL+path))
		m.upstream.Serve(path, "of "+version)
	}
	m.upstream.Serve("/p", `{"versions":{`+strings.Join(versions, ",")+`}}`)
	m.upstream.Handle("/c/gone.tgz", nil)
	for _, version := range []string{"1.0.0", "2.0.0", "4.0.0"} {
		m.read("p/-/p-"+version+".tgz").Expect(http.StatusOK, "of "+version)
	}
	m.read("p/-/package.tgz").Expect(http.StatusNotFound)
	m.read("p/-/p-3.0.0.tgz").Expect(http.StatusNotFound)
}

func TestTheHealthOfRegistries(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.NewRepository(catalog.NewRepository{Name: "shown", Format: Format, RepositorySettings: catalog.RepositorySettings{Visibility: catalog.Public}})
	pong, site := resttest.Page("{}"), resttest.Page(resttest.WebPage)
	f.ExpectHealthOf(Format, map[string]resttest.HealthCase{
		"verdaccio": {Pages: resttest.Pages{"/": site, "/-/ping": pong}, Verdict: resttest.Confirmed},
		"purser":    {URL: f.URL + root, Secret: f.AdminToken, Verdict: resttest.Confirmed},
		"stranger":  {URL: f.URL + root, Verdict: resttest.Failing, Text: "needs a username and a secret"},
		"known":     {Pages: resttest.Pages{"/-/ping": pong, "/-/whoami": resttest.Page(`{"username":"ci"}`)}, Secret: resttest.Password, Verdict: resttest.Confirmed},
		"unknown":   {Pages: resttest.Pages{"/-/ping": pong, "/-/whoami": resttest.Answer(http.StatusUnauthorized, "")}, Secret: "wrong", Verdict: resttest.Failing, Text: "is wrong"},
		"open":      {Pages: resttest.Pages{"/-/ping": pong}, Secret: "any", Verdict: resttest.Unconfirmed, Text: "credentials"},
		"public":    {URL: f.URL + "/npm/acme/shown", Secret: f.AdminToken, Verdict: resttest.Confirmed},
		"no-ping":   {Verdict: resttest.Unproven, Text: "404"},
		"website":   {URL: "https://www.npmjs.com", Verdict: resttest.Failing, Text: "use https://registry.npmjs.org"},
		"nexus":     {URL: "/npm", Pages: resttest.Pages{"/repository/npm/-/ping": pong}, Verdict: resttest.Failing, Text: "/repository/npm\n"},
		"surplus":   {URL: "/repository/npm", Pages: resttest.Pages{"/npm/-/ping": pong}, Verdict: resttest.Failing, Text: "/npm\n"},
		"forbidden": {Pages: resttest.Pages{"/-/ping": resttest.Answer(http.StatusForbidden, "")}, Verdict: resttest.Failing, Text: "403"},
	})
}
