package resttest

import (
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/catalog"
)

// The doubles below take this login, and behave as their originals are reported to.
const (
	Username = "ci"
	Password = "hunter2"
)

func loginOf(r *http.Request) (sent, right bool) {
	user, password, sent := r.BasicAuth()
	return sent, user == Username && password == Password
}

// tokenRegistry is an OCI registry with a token service.
type tokenRegistry struct {
	// unasked is its answer to Basic credentials, or 0 for the usual challenge.
	unasked int
	// wrongPassword is the token service's answer to one.
	wrongPassword int
	// withholdsTokens has that service refuse a stranger any image that does not exist, and hidesImages has the registry refuse anyone.
	withholdsTokens, hidesImages bool
}

func (g tokenRegistry) serve(t testing.TB) *Upstream {
	u, tokens := NewUpstream(t), NewUpstream(t)
	exists := func(image string) bool {
		u.mutex.Lock()
		defer u.mutex.Unlock()
		return slices.ContainsFunc(slices.Collect(maps.Keys(u.handlers)), func(path string) bool { return strings.HasPrefix(path, "/v2/"+image+"/") })
	}
	tokens.Handle("/token", func(w http.ResponseWriter, r *http.Request) {
		image := strings.TrimSuffix(strings.TrimPrefix(r.URL.Query().Get("scope"), "repository:"), ":pull")
		if sent, right := loginOf(r); sent && !right {
			w.WriteHeader(g.wrongPassword)
		} else if !sent && g.withholdsTokens && !exists(image) {
			w.WriteHeader(http.StatusForbidden)
		} else {
			fmt.Fprint(w, `{"token":"granted"}`)
		}
	})
	imagePath := regexp.MustCompile(`^/v2/(.+)/(manifests|blobs|tags|referrers)/`)
	u.gate = func(handler http.HandlerFunc, _ bool) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			image := "user/image"
			if match := imagePath.FindStringSubmatch(r.URL.Path); match != nil {
				image = match[1]
			}
			challenge := Answer(http.StatusUnauthorized, "", "Www-Authenticate", `Bearer realm="`+tokens.URL+`/token",service="registry",scope="repository:`+image+`:pull"`)
			switch sent, _ := loginOf(r); {
			case sent && g.unasked != 0:
				w.WriteHeader(g.unasked)
			case r.Header.Get("Authorization") != "Bearer granted":
				challenge(w, r)
			case r.URL.Path == "/v2/":
			case g.hidesImages && !exists(image):
				challenge(w, r)
			default:
				handler(w, r)
			}
		}
	}
	return u
}

// DockerHub answers 401 for an image that does not exist, even after a good login.
func DockerHub(t testing.TB) *Upstream {
	return tokenRegistry{wrongPassword: http.StatusUnauthorized, hidesImages: true}.serve(t)
}

// GHCR answers 403 to credentials that come unasked, and gives a stranger a token only for an image that exists.
func GHCR(t testing.TB) *Upstream {
	return tokenRegistry{unasked: http.StatusForbidden, wrongPassword: http.StatusForbidden, withholdsTokens: true}.serve(t)
}

// ECRPublic answers 400 to credentials that come unasked.
func ECRPublic(t testing.TB) *Upstream {
	return tokenRegistry{unasked: http.StatusBadRequest, wrongPassword: http.StatusUnauthorized}.serve(t)
}

// BasicRegistry has no token service, and asks for the password.
func BasicRegistry(t testing.TB) *Upstream {
	u := NewUpstream(t)
	u.gate = func(handler http.HandlerFunc, _ bool) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if _, right := loginOf(r); !right {
				Answer(http.StatusUnauthorized, "", "Www-Authenticate", `Basic realm="Registry"`)(w, r)
			} else if r.URL.Path != "/v2/" {
				handler(w, r)
			}
		}
	}
	return u
}

// JitPack has a home page for all. For a file that does not exist it answers 401, or after a good login 403.
func JitPack(t testing.TB) *Upstream {
	u := NewUpstream(t)
	u.gate = func(handler http.HandlerFunc, exists bool) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			switch _, right := loginOf(r); {
			case r.URL.Path == "/":
			case exists:
				handler(w, r)
			case right:
				w.WriteHeader(http.StatusForbidden)
			default:
				w.WriteHeader(http.StatusUnauthorized)
			}
		}
	}
	return u
}

// LoggedIn returns the settings for a double. An empty password is no login.
func (s *Server) LoggedIn(double *Upstream, password string) catalog.Upstream {
	return catalog.Upstream{URL: double.URL, MetadataMaxAge: time.Hour, Username: Username, SealedSecret: s.Upstreams.Seal(password), Private: new(false)}
}
