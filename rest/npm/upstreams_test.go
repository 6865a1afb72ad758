package npm

import (
	"fmt"
	"net/http"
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
