package logs_test

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/logs"
	"github.com/purser-registry/purser/internal/site"
)

func TestRecordsCarryTheIDOfTheAnswer(t *testing.T) {
	t.Parallel()
	var written strings.Builder
	logger := logs.New(&written, true, slog.LevelInfo).With("part", "test")
	handler := logs.Identify(site.Site{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}},
		http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { logger.InfoContext(r.Context(), "served") }))
	seen := map[string]bool{}
	for _, c := range []struct {
		from, given string
		kept        bool
	}{{"192.0.2.1:1", "", false}, {"192.0.2.1:1", "chosen", false}, {"10.0.0.1:1", "chosen", true}, {"10.0.0.1:1", `a" level=ERROR`, false}} {
		written.Reset()
		request, answer := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
		request.RemoteAddr = c.from
		request.Header.Set("X-Request-Id", c.given)
		handler.ServeHTTP(answer, request)
		var record map[string]string
		id := answer.Header().Get("X-Request-Id")
		if err := json.Unmarshal([]byte(written.String()), &record); err != nil || record["request_id"] != id || seen[id] || (id == c.given) != c.kept {
			t.Errorf("%+v: answered %q and logged %s (%v)", c, id, &written, err)
		}
		seen[id] = true
	}
}

// The ID, the context, and the copy of the request that bears it.
func TestIdentifyAllocatesThreeTimes(t *testing.T) {
	handler := logs.Identify(site.Site{}, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	request, answer := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
	if allocations := testing.AllocsPerRun(100, func() { handler.ServeHTTP(answer, request) }); allocations > 3 {
		t.Errorf("%v allocations a request", allocations)
	}
}

func TestPathHoldsNoSecret(t *testing.T) {
	t.Parallel()
	for target, want := range map[string]string{
		"/npm/a/b/-/user/token/secret":          "/npm/a/b/-/user/token/...",
		"/npm/a/b/-/npm/v1/tokens/token/secret": "/npm/a/b/-/npm/v1/tokens/token/...",
		"/v2/token?password=secret":             "/v2/token",
		"/npm/a/b/-/user/org.couchdb.user:typo": "/npm/a/b/-/user/org.couchdb.user:...",
		"/logins/link":                          "/logins/...",
		"/maven/a/b/org/token/1/token-1.jar":    "/maven/a/b/org/token/1/token-1.jar",
	} {
		if got := logs.Path(httptest.NewRequest(http.MethodGet, target, nil)); got != want {
			t.Errorf("%s is logged as %s", target, got)
		}
	}
}
