package resttest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/testkit"
)

// Upstream is a registry on loopback that does as a test says, and answers 404 otherwise.
type Upstream struct {
	URL string

	mutex    sync.Mutex
	handlers map[string]http.HandlerFunc
	requests map[string]int
	// gate, if set, stands before every handler. It learns whether there is one.
	gate func(handler http.HandlerFunc, exists bool) http.HandlerFunc
}

// Everything is the path of a handler that comes before all others, and of the count of all requests.
const Everything = "*"

// NewUpstream serves until the test ends.
func NewUpstream(t testing.TB) *Upstream {
	u := &Upstream{handlers: map[string]http.HandlerFunc{}, requests: map[string]int{}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { u.take(r.URL.Path)(w, r) }))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	u.URL = server.URL
	return u
}

func (u *Upstream) take(path string) http.HandlerFunc {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	handler := http.NotFound
	for _, key := range []string{path, Everything} {
		if u.requests[key]++; u.handlers[key] != nil {
			handler = u.handlers[key]
		}
	}
	if u.gate != nil && u.handlers[Everything] == nil {
		return u.gate(handler, u.handlers[path] != nil)
	}
	return handler
}

// Handle sets what answers at a path. Nil removes it.
func (u *Upstream) Handle(path string, handler http.HandlerFunc) {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	u.handlers[path] = handler
}

// Serve answers at a path with a body. Headers come in pairs of name and value.
func (u *Upstream) Serve(path, body string, headers ...string) {
	u.Handle(path, Answer(http.StatusOK, body, headers...))
}

// Answer returns a handler that always says the same.
func Answer(status int, body string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

// Stall is a handler that never answers.
func Stall(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

// Requests returns how often a path has been asked for.
func (u *Upstream) Requests(path string) int {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	return u.requests[path]
}

// NewRemote creates a remote repository in the namespace acme.
func (s *Server) NewRemote(name string, format catalog.Format, upstream catalog.Upstream) *catalog.Repository {
	s.T.Helper()
	return s.NewRepository(catalog.NewRepository{Name: name, Format: format, Kind: catalog.Remote, RepositorySettings: catalog.RepositorySettings{Upstream: &upstream}})
}

// NewVirtual creates a virtual repository in the namespace acme.
func (s *Server) NewVirtual(name string, format catalog.Format, publishTo string, members ...string) *catalog.Repository {
	s.T.Helper()
	settings := catalog.RepositorySettings{MemberNames: members, PublishTo: publishTo}
	return s.NewRepository(catalog.NewRepository{Name: name, Format: format, Kind: catalog.Virtual, RepositorySettings: settings})
}

// Configure changes a repository's settings.
func (s *Server) Configure(repository *catalog.Repository, change func(*catalog.RepositorySettings)) {
	s.T.Helper()
	testkit.Must(s.Catalog.UpdateRepository(s.T.Context(), testkit.Actor(), repository, change))(s.T)
}

// ExpectWarm fails the test if reading the paths again and again reaches the database or the upstream.
func (s *Server) ExpectWarm(upstream *Upstream, paths ...string) {
	s.T.Helper()
	for _, path := range paths {
		s.Do(http.MethodGet, path, nil).Expect(http.StatusOK)
	}
	before := upstream.Requests(Everything)
	for _, path := range paths {
		// The cache's follower queries too, so it takes one quiet read to show it.
		testkit.Eventually(s.T, "a read of "+path+" without a query", func() bool {
			acquired := s.Pool.Stat().AcquireCount()
			s.Do(http.MethodGet, path, nil).Expect(http.StatusOK)
			return s.Pool.Stat().AcquireCount() == acquired
		})
	}
	if extra := upstream.Requests(Everything) - before; extra > 0 {
		s.T.Errorf("warm reads made %d requests to the upstream", extra)
	}
}
