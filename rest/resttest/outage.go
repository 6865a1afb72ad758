package resttest

import (
	"net/http"
	"strings"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/resolve"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/upstream"
)

func (s *suite) current(repository *catalog.Repository) *catalog.Repository {
	return testkit.Must(s.Catalog.Repository(s.T.Context(), repository.Namespace.Slug, repository.Name))(s.T)
}

// health returns the first cache's, once traffic has been written.
func (s *suite) health() *upstream.Health {
	testkit.Check(s.T, s.Upstreams.Flush(s.T.Context()))
	return testkit.Must(s.Upstreams.Statuses(s.T.Context(), []int64{s.first.ID}))(s.T)[s.first.ID].Health
}

func (s *suite) tellsOfOutages() {
	s.Offer(s.upstream, old("first", "1.1.1", "2.2.2")...)
	s.ExpectWarm(s.upstream, s.List("first"), s.File("first", "1.1.1"))
	s.ExpectHealth(s.first, Confirmed, "")

	s.upstream.Handle(Everything, Answer(http.StatusBadGateway, ""))
	s.file("first", "2.2.2").Expect(http.StatusServiceUnavailable)
	testkit.Eventually(s.T, "the failure to show", func() bool { return strings.Contains(s.health().Problem, "502") })
	for version, want := range map[string]resolve.Outcome{"": resolve.Stale, s.named("1.1.1"): resolve.Stale, s.named("2.2.2"): resolve.Failed} {
		if version == "" && s.Unlisted {
			continue
		}
		if step := testkit.Must(s.Resolver.Explain(s.T.Context(), s.current(s.first), s.Package, version, true))(s.T)[0]; step.Outcome != want || !strings.Contains(step.Reason, "502") {
			s.T.Errorf("version %q is explained as %+v, want %s", version, step, want)
		}
	}

	s.upstream.Handle(Everything, nil)
	s.file("first", "2.2.2").Expect(http.StatusOK)
	testkit.Eventually(s.T, "the recovery to show", func() bool { return s.health().Healthy() })
	s.guard(func(settings *catalog.Upstream) { settings.URL = s.other.URL })
	if health := s.health(); health != nil {
		s.T.Errorf("a new URL has the health %+v", health)
	}
}
