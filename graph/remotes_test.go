package graph

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/resolve"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/upstream"
)

func creating(name, fields string) string {
	return `mutation { repositoryCreate(input: {namespace: "acme", format: NPM, name: "` + name + `", ` + fields + `}) { name } }`
}

func updating(name, fields, selection string) string {
	return `mutation { repositoryUpdate(path: "acme/` + name + `", input: {` + fields + `}) { ` + selection + ` } }`
}

func TestAnUpstreamsSettingsAndHealth(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	s.Resolver.Register("NPM", resolve.Rules{ProbeURL: func(upstream *catalog.Upstream) string { return upstream.URL }, Signs: upstream.Signs{Recognize: func(upstream.Glimpse) bool { return true }}})
	upstream := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer hunter2" {
			w.WriteHeader(http.StatusUnauthorized)
		}
	}))
	defer upstream.Close()
	s.ask(creating("cache", `kind: REMOTE`)).fails("INVALID upstream")
	s.ask(creating("cache", `kind: REMOTE, upstream: {url: "https://me:pw@registry.example"}`)).fails("INVALID upstream.url")
	s.ask(creating("cache", `kind: REMOTE, upstream: {url: "https://registry.example", deny: ["{"]}`)).fails("INVALID upstream.deny")
	s.ask(creating("cache", `kind: REMOTE, visibility: PUBLIC, upstream: {url: "`+upstream.URL+`/", secret: "hunter2\n", deny: ["@acme/*"]}`)).succeeds()
	if s.Count("SELECT count(*) FROM upstreams u WHERE position('hunter2' IN u.encrypted_secret) = 0") != 1 {
		t.Error("the secret is not stored encrypted")
	}
	testkit.Must(s.Upstreams.CheckDue(t.Context()))(t)
	const read = `{ repository(path: "acme/cache") { upstream { metadataMaxAge hasSecret deny hitRate health { healthy } } } }`
	s.ask(read).is(`{"repository":{"upstream":{"metadataMaxAge":"5m","hasSecret":true,"deny":["@acme/*"],"hitRate":null,"health":{"healthy":true}}}}`)
	s.as("").ask(read).is(`{"repository":{"upstream":{"metadataMaxAge":"5m","hasSecret":null,"deny":null,"hitRate":null,"health":{"healthy":true}}}}`)

	s.ask(updating("cache", `upstream: {url: "`+upstream.URL+`/npm"}`, "upstream { hasSecret }")).is(`{"repositoryUpdate":{"upstream":{"hasSecret":true}}}`)
	s.ask(updating("cache", `upstream: {url: "https://other.example"}`, "upstream { hasSecret }")).is(`{"repositoryUpdate":{"upstream":{"hasSecret":false}}}`)
	s.ask(updating("cache", `upstream: {url: "`+upstream.URL+`"}`, "name")).succeeds()
	s.ask(`mutation { upstreamTest(repository: "acme/cache") { healthy } }`).is(`{"upstreamTest":{"healthy":false}}`)
	s.as(s.NewToken(access.Publisher, access.Scope{})).ask(`mutation { upstreamRefresh(repository: "acme/cache") { name } }`).fails("FORBIDDEN")
}

func TestTheRulesOfMembership(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	s.ask(creating("open", `visibility: PUBLIC`)).succeeds()
	s.ask(creating("closed", ``)).succeeds()
	s.ask(creating("all", `kind: VIRTUAL, visibility: PUBLIC, members: ["closed"]`)).fails("INVALID members", "private member")
	s.ask(creating("all", `kind: VIRTUAL, members: ["open", "open"]`)).fails("INVALID members", "twice")
	s.ask(creating("all", `kind: VIRTUAL, members: ["open"], publishTo: "closed"`)).fails("INVALID publishTo")
	s.ask(creating("all", `kind: VIRTUAL, visibility: PUBLIC, members: ["open"]`)).succeeds()
	s.ask(creating("nested", `kind: VIRTUAL, members: ["all"]`)).fails("INVALID members", "is virtual")
	s.ask(updating("open", `visibility: PRIVATE`, "name")).fails("INVALID visibility", "acme/all")
	s.ask(`mutation { repositoryDelete(path: "acme/open") { id } }`).fails("CONFLICT", "acme/all")

	all := testkit.Must(s.Catalog.Repository(t.Context(), "acme", "all"))(t)
	maintainer := s.as(s.NewToken(access.Maintainer, access.InRepository(all)))
	maintainer.ask(updating("all", `visibility: PRIVATE, members: ["open", "closed"]`, "name")).fails("INVALID members", "not found")
	maintainer.ask(updating("all", `publishTo: "open"`, "name")).fails("FORBIDDEN")

	trashed := []int64{testkit.Must(s.Catalog.DeleteRepository(t.Context(), testkit.Actor(), all, false))(t)}
	s.ask(updating("open", `visibility: PRIVATE`, "name")).succeeds()
	s.Finish(s.Trash.StartOnTombstones(t.Context(), testkit.Actor(), operations.Restore, trashed, testkit.Must(s.Trash.Tombstones(t.Context(), trashed))(t), false))
	maintainer.ask(`{ repository(path: "acme/all") { visibility memberNames members { name } } }`).
		is(`{"repository":{"visibility":"PRIVATE","memberNames":["open"],"members":[]}}`)
}

func TestACachesTagsAreItsUpstreams(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	s.ask(creating("cache", `kind: REMOTE, upstream: {url: "https://registry.example"}`)).succeeds()
	s.ask(`mutation { tagSet(input: {repository: "acme/cache", package: "a", name: "next", version: "1.0.0"}) { name } }`).fails("INVALID repository", "is a cache")
}
