package e2e

import (
	"net/http"
	"testing"
)

func TestUIOneURLForACompany(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	s.graphql(`mutation {
		namespaceCreate(input: {slug: "platform"}) { id }
		base: repositoryCreate(input: {namespace: "platform", name: "base", format: NPM}) { id }
		early: repositoryCreate(input: {namespace: "default", name: "early", format: NPM}) { id }
		all: repositoryCreate(input: {namespace: "default", name: "all", format: NPM, kind: VIRTUAL, members: ["npm", "early"], publishTo: "npm"}) { id }
	}`, nil, nil)
	seed, b := newSeeder(s, 1), newBrowser(t, s)
	seed.npm("platform/base", "kit", "1.0.0", "latest", 10, nil)
	b.signIn(s.Token)
	share := func(slugs string) {
		b.open("/namespaces/platform/repositories/base/settings")
		b.fill("Shared with", slugs)
		b.click("Save")
		b.see("Saved")
	}

	share("default")
	b.open("/namespaces/default/repositories/all/settings")
	b.choose("Members, in order", "platform/base")
	b.choose("Publish prereleases to", "early")
	b.click("Save")
	b.see("Saved")
	s.expect(http.StatusOK, http.MethodGet, "/npm/default/all/kit", "")
	seed.npm("default/all", "tool", "1.0.0-rc.1", "next", 10, nil)
	s.expect(http.StatusOK, http.MethodGet, "/npm/default/early/tool", "")

	share(" ")
	b.open("/namespaces/default/repositories/all")
	b.see("platform/base is no longer shared with default", "npm accepts any name")
	b.audit()
	b.click("Set its accepted names")
	b.fill("Accepted names", "@default/*")
	b.click("Save")
	b.see("Saved")
	s.expect(http.StatusNotFound, http.MethodGet, "/npm/default/all/kit", "")
}
