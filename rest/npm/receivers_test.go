package npm

import (
	"net/http"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/rest"
	"github.com/purser-registry/purser/rest/resttest"
)

func TestEditsReachBothReceivers(t *testing.T) {
	t.Parallel()
	s := resttest.New(t, func(registry *rest.Registry) rest.Protocol {
		return New(registry, Limits{TarballSize: testTarballLimit})
	})
	f := &fixture{Server: s}
	for _, name := range []string{"releases", "early"} {
		s.NewRepository(catalog.NewRepository{Name: name, Format: Format})
	}
	all := s.NewVirtual("packages", Format, "releases", "releases", "early")
	f.publish(draft{name: "lib", version: "0.9.0-rc.1"})
	s.Configure(all, func(settings *catalog.RepositorySettings) { settings.PublishPrereleasesTo = "early" })
	f.put("lib", draft{name: "lib", version: "0.9.0-rc.1", tarball: []byte("other bytes")}.body()).Expect(http.StatusConflict)

	const tags = "-/package/lib/dist-tags/"
	f.publishVersions("1.0.0")
	f.put(tags+"next", `"1.0.0"`).Expect(http.StatusOK)
	f.publish(draft{name: "lib", version: "2.0.0-rc.1", tag: "next"})
	f.publish(draft{name: "lib", version: "2.0.0-rc.2", tag: "canary"})
	equal(t, "tags", f.tags("lib"), `{"canary":"2.0.0-rc.2","latest":"1.0.0","next":"2.0.0-rc.1"}`)
	f.put(tags+"next", `"2.0.0-rc.2"`).Expect(http.StatusOK)
	f.put(tags+"latest", `"2.0.0-rc.2"`).Expect(http.StatusBadRequest, "highest stable")
	f.remove(tags + "canary").Expect(http.StatusOK)
	f.remove(tags + "canary").Expect(http.StatusNotFound)
	equal(t, "tags", f.tags("lib"), `{"latest":"1.0.0","next":"2.0.0-rc.2"}`)

	stale := f.edited(setting("1.0.0", "deprecated", `"stale"`))
	f.put("lib", f.edited(setting("2.0.0-rc.1", "deprecated", `"broken"`))).Expect(http.StatusOK)
	equal(t, "the notice", f.document("lib/2.0.0-rc.1").Get("deprecated").Str, "broken")
	f.put("lib", stale).Expect(http.StatusConflict)
	equal(t, "a stale notice was kept", f.document("lib/1.0.0").Get("deprecated").Exists(), false)

	f.put("lib/-rev/"+f.revision("lib"), f.edited(dropping("2.0.0-rc.1"))).Expect(http.StatusOK)
	equal(t, "versions", f.versions(), `["0.9.0-rc.1","1.0.0","2.0.0-rc.2"]`)
	f.remove("lib/-rev/" + f.revision("lib")).Expect(http.StatusOK)
	f.get("lib").Expect(http.StatusNotFound)
	s.CheckBooks()
}
