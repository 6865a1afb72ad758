package resttest

import (
	"net/http"
	"slices"
	"time"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/testkit"
)

// lend creates a repository in the namespace platform, shares it, and makes it the first member of acme/all.
func (s *suite) lend(spec catalog.NewRepository, others ...string) *catalog.Repository {
	platform := testkit.Must(s.Catalog.CreateNamespace(s.T.Context(), testkit.Actor(), catalog.NewNamespace{Slug: "platform"}))(s.T)
	spec.Name, spec.Format, spec.SharedWith = "lent", s.rules.Format, []string{"acme"}
	lent := testkit.Must(s.Catalog.CreateRepository(s.T.Context(), testkit.Actor(), platform.ID, spec))(s.T)
	s.Configure(s.all, func(settings *catalog.RepositorySettings) {
		settings.MemberNames, settings.PublishTo = append([]string{"platform/lent"}, others...), ""
	})
	return lent
}

func (s *suite) share(repository *catalog.Repository, slugs ...string) {
	s.Configure(repository, func(settings *catalog.RepositorySettings) { settings.SharedWith = slugs })
}

func (s *suite) sharesCaches() {
	s.Offer(s.upstream, old("first", "1.1.1", "2.2.2")...)
	lent := s.lend(catalog.NewRepository{Kind: catalog.Remote, RepositorySettings: catalog.RepositorySettings{Upstream: &catalog.Upstream{
		URL: s.upstream.URL, MetadataMaxAge: time.Hour, Block: catalog.Patterns{List: []string{s.pattern("2.2.2")}},
	}}})
	reader := "Bearer " + s.NewToken(access.Reader, access.InRepository(s.all))
	s.Do(http.MethodGet, s.File("all", "1.1.1"), nil, "Authorization", reader).Expect(http.StatusOK, "first 1.1.1")
	s.ExpectWarm(s.upstream, s.List("all"), s.File("all", "1.1.1"))
	s.expectListed("all", "1.1.1")
	s.file("all", "2.2.2").Expect(http.StatusForbidden, "is blocked")
	if all, owners := s.Count(`SELECT count(*) FROM blobs`), s.Count(`SELECT count(*) FROM blobs WHERE namespace_id = $1`, lent.Namespace.ID); all == 0 || owners != all {
		s.T.Errorf("the owner is charged for %d of %d blobs", owners, all)
	}

	s.share(lent)
	s.expectUnlisted("all", "platform/lent is no longer shared with acme")
	s.file("all", "1.1.1").Expect(http.StatusNotFound)
	s.share(lent, catalog.Everyone)
	s.file("all", "1.1.1").Expect(http.StatusOK, "first 1.1.1")
	testkit.Must(s.Catalog.UpdateNamespace(s.T.Context(), testkit.Actor(), lent.Namespace.ID, func(n *catalog.Namespace) { n.State = catalog.Blocked }))(s.T)
	s.expectUnlisted("all", "is blocked")
}

func (s *suite) keepsUnsharedNames() {
	s.Offer(s.upstream, old("first", "1.1.1")...)
	lent := s.lend(catalog.NewRepository{}, "first")
	testkit.Check(s.T, s.Catalog.Keep(s.T.Context(), lent.Target(s.Package), func(tx *catalog.Tx) error { return tx.ClaimName(s.T.Context()) }))
	s.expectUnlisted("all", "the hosted member platform/lent holds this name")
	s.share(lent)
	s.expectUnlisted("all", "keeps this name from upstreams")
	s.file("all", "1.1.1").Expect(http.StatusNotFound)
	s.expectUnasked(s.upstream)
}

func (s *suite) keepsUnsharedUpstreamsNames() {
	s.Offer(s.other, old("second", "1.1.1")...)
	vendor := &catalog.Upstream{URL: s.upstream.URL, Private: new(true)}
	s.share(s.lend(catalog.NewRepository{Kind: catalog.Remote, RepositorySettings: catalog.RepositorySettings{Upstream: vendor}}, "second"))
	s.list("all").Expect(http.StatusServiceUnavailable, "platform/lent")
	s.expectUnasked(s.other)
	s.Configure(s.all, func(settings *catalog.RepositorySettings) { slices.Reverse(settings.MemberNames) })
	s.expectListed("all", "1.1.1")
}

func (s *suite) splitsPrereleases() {
	if s.Prerelease == "" {
		s.T.Skip("the format has no prereleases")
	}
	s.NewRepository(catalog.NewRepository{Name: "early", Format: s.rules.Format})
	s.Configure(s.all, func(settings *catalog.RepositorySettings) {
		settings.MemberNames, settings.PublishPrereleasesTo = append(settings.MemberNames, "early"), "early"
	})
	for version, homes := range map[string][2]string{"1.1.1": {"own", "early"}, s.Prerelease: {"early", "own"}} {
		s.publish("all", old("own", version)[0])
		s.file("all", version).Expect(http.StatusOK, "own "+version)
		s.file(homes[0], version).Expect(http.StatusOK)
		s.file(homes[1], version).Expect(http.StatusNotFound)
	}
	s.list("all").Expect(http.StatusOK, "1.1.1", s.Prerelease)
}

func (s *suite) acceptsNames() {
	s.Offer(s.upstream, old("first", "1.1.1")...)
	s.Configure(s.own, func(settings *catalog.RepositorySettings) {
		settings.PublishNames.List = []string{s.rules.ExamplePattern}
	})
	s.Publish(s.Server, "all", old("own", "1.1.1")[0]).Expect(http.StatusForbidden, "publishNames")
	s.file("all", "1.1.1").Expect(http.StatusOK, "first 1.1.1")
	s.Configure(s.own, func(settings *catalog.RepositorySettings) { settings.PublishNames.List = []string{s.Package} })
	s.publish("all", old("own", "1.1.1")[0])
	s.file("all", "1.1.1").Expect(http.StatusOK, "own 1.1.1")
}
