package graph

import (
	"testing"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestSharingAcrossNamespaces(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	s.ask(`mutation { platform: namespaceCreate(input: {slug: "platform"}) { id } gone: namespaceCreate(input: {slug: "gone"}) { id }
		repositoryCreate(input: {namespace: "platform", name: "base", format: NPM}) { id } }`).succeeds()
	share := func(slugs string) string {
		return `mutation { repositoryUpdate(path: "platform/base", input: {sharedWith: [` + slugs + `]}) { sharedWith } }`
	}
	base := testkit.Must(s.Catalog.Repository(t.Context(), "platform", "base"))(t)
	team := s.as(s.NewToken(access.Admin, access.InNamespace(s.Namespace.ID)))
	const shared = `{ namespace(slug: "acme") { sharedRepositories(format: NPM) } }`

	team.ask(creating("all", `kind: VIRTUAL, members: ["platform/base"]`)).fails("INVALID members", `"platform/base" not found, or its sharedWith lacks acme`)
	team.ask(creating("all", `kind: VIRTUAL, members: ["platform/none"]`)).fails("INVALID members", `"platform/none" not found, or its sharedWith lacks acme`)
	s.as(s.NewToken(access.Maintainer, access.InRepository(base))).ask(share(`"acme"`)).fails("FORBIDDEN")
	s.ask(share(`"acmee"`)).fails("INVALID sharedWith", "acmee")
	s.ask(share(`"gone", "acme", "acme"`)).is(`{"repositoryUpdate":{"sharedWith":["acme","gone"]}}`)
	s.ask(`mutation { namespaceDelete(slug: "gone") }`).succeeds()
	s.ask(`{ namespace(slug: "platform") { repositories { nodes { sharedWith } } } }`).is(`{"namespace":{"repositories":{"nodes":[{"sharedWith":["acme"]}]}}}`)
	team.ask(shared).is(`{"namespace":{"sharedRepositories":["platform/base"]}}`)

	team.ask(creating("all", `kind: VIRTUAL, members: ["platform/base"], publishTo: "platform/base"`)).fails("INVALID publishTo", "reading only")
	team.ask(creating("all", `kind: VIRTUAL, visibility: PUBLIC, members: ["platform/base"]`)).fails("INVALID members", "private member")
	team.ask(creating("all", `kind: VIRTUAL`)).succeeds()
	all := testkit.Must(s.Catalog.Repository(t.Context(), "acme", "all"))(t)
	s.as(s.NewToken(access.Maintainer, access.InRepository(all))).ask(updating("all", `members: ["platform/base"]`, "name")).fails("INVALID members")
	team.ask(updating("all", `members: ["platform/base"]`, "memberNames members { name }")).is(`{"repositoryUpdate":{"memberNames":["platform/base"],"members":[]}}`)
	team.ask(updating("all", `sharedWith: ["*"]`, "name")).fails("INVALID sharedWith", "share its members")
	const remove = `mutation { repositoryDelete(path: "platform/base") { id } }`
	s.ask(remove).fails("CONFLICT", "acme/all")

	s.ask(share(``)).succeeds()
	team.ask(shared).is(`{"namespace":{"sharedRepositories":[]}}`)
	team.ask(updating("all", `description: "still listed"`, "memberNames memberProblems")).
		is(`{"repositoryUpdate":{"memberNames":["platform/base"],"memberProblems":["platform/base is no longer shared with acme"]}}`)
	s.ask(remove).succeeds()
}

func TestTheRulesOfReceivers(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	s.ask(creating("final", `publishNames: ["@acme/*"]`)).succeeds()
	s.ask(creating("early", ``)).succeeds()
	s.ask(`{ repository(path: "acme/final") { publishNames } }`).is(`{"repository":{"publishNames":["@acme/*"]}}`)
	s.ask(updating("final", `publishNames: ["{"]`, "name")).fails("INVALID publishNames")
	s.ask(creating("all", `kind: VIRTUAL, publishNames: ["@acme/*"]`)).fails("INVALID publishNames")
	s.ask(creating("all", `kind: VIRTUAL, members: ["early"], publishPrereleasesTo: "early"`)).fails("INVALID publishPrereleasesTo", "needs a publishTo")
	s.ask(creating("all", `kind: VIRTUAL, members: ["acme/final", "early"], publishTo: "final"`)).succeeds()

	all := testkit.Must(s.Catalog.Repository(t.Context(), "acme", "all"))(t)
	s.as(s.NewToken(access.Maintainer, access.InRepository(all))).ask(updating("all", `publishPrereleasesTo: "acme/early"`, "name")).fails("INVALID publishPrereleasesTo", "not found")
	const receivers = "publishTo publishPrereleasesTo"
	s.ask(updating("all", `publishPrereleasesTo: "early"`, receivers)).is(`{"repositoryUpdate":{"publishTo":"final","publishPrereleasesTo":"early"}}`)
	s.ask(updating("all", `members: ["early"]`, receivers)).is(`{"repositoryUpdate":{"publishTo":null,"publishPrereleasesTo":null}}`)
}
