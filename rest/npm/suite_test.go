package npm

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/resolve"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/trash"
	"github.com/purser-registry/purser/rest"
	"github.com/purser-registry/purser/rest/resttest"
)

func TestRemoteAndVirtual(t *testing.T) {
	resttest.RunSuite(t, resttest.Fixture{
		Build: func(registry *rest.Registry) rest.Protocol {
			return New(registry, Limits{TarballSize: testTarballLimit})
		},
		Package: "p",
		Offer: func(upstream *resttest.Upstream, releases ...resttest.Release) {
			versions, times := map[string]any{}, map[string]time.Time{}
			for _, each := range releases {
				upstream.Serve("/p/-/p-"+each.Version+".tgz", each.Mark)
				versions[each.Version], times[each.Version] = map[string]any{"dist": map[string]string{"shasum": draft{tarball: []byte(each.Mark)}.shasum()}}, each.At
			}
			upstream.Serve("/p", encode(map[string]any{"versions": versions, "time": times}))
		},
		Prerelease: "2.0.0-rc.1",
		Publish: func(s *resttest.Server, repository string, release resttest.Release) *resttest.Response {
			return s.Do(http.MethodPut, "/npm/acme/"+repository+"/p", []byte(draft{name: "p", version: release.Version, tarball: []byte(release.Mark)}.body()))
		},
		List: func(repository string) string { return "/npm/acme/" + repository + "/p" },
		File: func(repository, version string) string {
			return "/npm/acme/" + repository + "/p/-/p-" + version + ".tgz"
		},
	})
}

func TestSearchObeysTheGuards(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	for _, name := range []string{"blocked", "claimed", "denied", "fine", "partly", "young"} {
		at := map[bool]time.Time{true: time.Now(), false: longAgo}[name == "young"]
		offer(m.upstream, name, `{}`, map[string]time.Time{"1.0.0": at, "2.0.0": at})
		m.read(name + "/-/" + name + "-2.0.0.tgz").Expect(http.StatusOK)
	}
	equal(t, "total", m.field("-/v1/search", "total"), "6")
	m.publish(draft{name: "claimed", version: "1.0.0"})
	testkit.Check(t, m.Catalog.Write(t.Context(), testkit.Actor(), m.repository.Target("claimed"), func(tx *catalog.Tx) error { return trash.In(tx).Package(t.Context()) }))
	m.Configure(m.cache, func(s *catalog.RepositorySettings) {
		s.Upstream.Deny.List, s.Upstream.Block.List, s.Upstream.MinimumReleaseAge = []string{"denied"}, []string{"blocked", "partly@2.*"}, time.Hour
	})
	equal(t, "found", m.field("-/v1/search", "[total,objects.#.package.name,objects.#.package.version]"), `[2,["fine","partly"],["2.0.0","1.0.0"]]`)
}

func TestAttestationsObeyTheGuards(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{Block: catalog.Patterns{List: []string{"p@2.0.0"}}})
	offer(m.upstream, "p", `{}`, map[string]time.Time{"1.0.0": longAgo, "2.0.0": longAgo})
	for version, status := range map[string]int{"1.0.0": http.StatusOK, "2.0.0": http.StatusForbidden} {
		m.upstream.Serve("/"+attestationsPath+"p@"+version, `{"attestations":[]}`)
		m.read(attestationsPath + "p@" + version).Expect(status)
	}
}

func TestAnUpstreamsNamesAreBounded(t *testing.T) {
	var tags strings.Builder
	for i := range 40 {
		fmt.Fprintf(&tags, `"%d%s":"1",`, i, strings.Repeat("x", 1<<20))
	}
	if _, err := resolve.Parse(parsePackument, `{"versions":{},"dist-tags":{`+tags.String()+`"a":"1"}}`); err == nil || !strings.Contains(err.Error(), "32 MiB") {
		t.Errorf("got %v", err)
	}
}
