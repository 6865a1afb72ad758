package e2e

import (
	"net/http"
	"testing"
)

func TestUITellsOfAnOutageAndABlock(t *testing.T) {
	t.Parallel()
	upstream, s := startMirrored(t, "npm", npmPath)
	for _, version := range []string{"1.0.0", "2.0.0", "3.0.0"} {
		newSeeder(upstream, 1).npm("default/npm", "kit", version, "latest", 10, nil)
	}
	s.expect(http.StatusOK, http.MethodGet, "/npm/default/cache/kit/-/kit-1.0.0.tgz", "")
	s.graphql(`mutation { repositoryUpdate(path: "default/cache", input: {upstream: {block: ["kit@1.0.0"]}}) { id } upstreamTest(repository: "default/cache") { healthy } }`, nil, nil)
	b := newBrowser(t, s)
	b.signIn(s.Token)
	const cache = "/namespaces/default/repositories/cache"

	b.open("/search?text=default/cache/KIT@1.0")
	b.seeRows("Results", "kit")
	b.click("kit", "Versions")
	b.see("Withheld")
	b.click("1.0.0")
	b.see("Clients cannot get it", "kit@1.0.0 is blocked")
	b.lacks("Add dist-tag")

	upstream.terminate()
	s.expect(http.StatusServiceUnavailable, http.MethodGet, "/npm/default/cache/kit/-/kit-2.0.0.tgz", "")
	b.open(cache + "/resolve?package=kit")
	b.click("Explain")
	b.see("Stale", "Withheld: 1.0.0", "Asked "+upstream.URL)
	b.audit()
	b.click("Upstream")
	b.see("Failing", "cannot be reached")
}
