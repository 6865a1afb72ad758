package web_test

import (
	"compress/gzip"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/purser-registry/purser/web"
)

const browserAccept = "text/html,application/xhtml+xml,*/*;q=0.8"

func send(method, path string, header ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequestWithContext(context.Background(), method, path, nil)
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	response := httptest.NewRecorder()
	web.Handler().ServeHTTP(response, request)
	return response
}

func TestDeepLinksGetThePageAndPackageClientsDoNot(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		method, path, accept string
		want                 int
	}{
		{"GET", "/", "*/*", 200},
		{"HEAD", "/", "", 200},
		{"GET", "/namespaces/acme/repositories/npm/packages/@acme%2Fui.js", browserAccept, 200},
		{"GET", "/namespaces/acme/repositories/npm/packages/@acme%2Fui.js/versions/1.0.0", "*/*", 200},
		{"GET", "/namespaces/acme/repositories/npm/setup", "*/*", 200},
		{"GET", "/namespaces/acme/repositories", "*/*", 200},
		{"GET", "/namespaces/acme/trash?kind=TAG", "", 200},
		{"GET", "/tokens", "*/*", 200},
		{"GET", "/healthz", "*/*", 404},
		{"GET", "/namespaces/acme/repositories/maven/com/acme/core/1.0/core-1.0.pom", "*/*", 404},
		{"GET", "/namespaces/acme/repositories/maven/junit/maven-metadata.xml", "", 404},
		{"GET", "/namespaces/acme/repositories/npm/left-pad", "application/vnd.npm.install-v1+json; q=1.0, application/json; q=0.8, */*", 404},
		{"GET", "/com/acme/core/1.0/core-1.0.pom", "*/*", 404},
		{"GET", "/left-pad", "application/json", 404},
		{"PUT", "/left-pad", browserAccept, 404},
		{"GET", "/-/health", browserAccept, 404},
		{"GET", "/graphql/", browserAccept, 404},
		{"GET", "/assets/", browserAccept, 404},
		{"GET", "/assets/gone.js", browserAccept, 404},
		{"GET", "/assets/../index.html", browserAccept, 404},
	} {
		response := send(test.method, test.path, "Accept", test.accept)
		if response.Code != test.want || strings.Contains(response.Header().Get("Cache-Control"), "immutable") {
			t.Errorf("%s %s accepting %q: %d with %v, want %d and no lasting cache", test.method, test.path, test.accept, response.Code, response.Header(), test.want)
		}
	}
}

func TestThePageHasAFreshNonceAndNoInlineScript(t *testing.T) {
	t.Parallel()
	seen := map[string]bool{}
	for range 2 {
		response := send("GET", "/")
		policy, body := response.Header().Get("Content-Security-Policy"), response.Body.String()
		nonce := regexp.MustCompile(`'nonce-(\w{22,})'`).FindStringSubmatch(policy)
		if nonce == nil || seen[nonce[1]] || !strings.Contains(body, `nonce="`+nonce[1]+`"`) {
			t.Fatalf("the policy %q has no fresh nonce that is also in:\n%s", policy, body)
		}
		seen[nonce[1]] = true
		if !strings.Contains(policy, "script-src 'self';") || strings.Contains(policy, "unsafe") {
			t.Errorf("the policy is not strict: %s", policy)
		}
		if regexp.MustCompile(`<script[^>]*>[^<]`).MatchString(body) {
			t.Errorf("an inline script in:\n%s", body)
		}
	}
}

func TestAssetsAreCompressedAndImmutable(t *testing.T) {
	t.Parallel()
	assets := regexp.MustCompile(`/assets/index[^"]+\.(?:js|css)`).FindAllString(send("GET", "/").Body.String(), -1)
	if len(assets) < 2 {
		t.Fatalf("the page names %q, want a script and a style sheet", assets)
	}
	for _, path := range assets {
		response := send("GET", path, "Accept-Encoding", "gzip")
		if cache := response.Header().Get("Cache-Control"); !strings.Contains(cache, "immutable") {
			t.Errorf("%s is cached as %q", path, cache)
		}
		reader, err := gzip.NewReader(response.Body)
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		if body, err := io.ReadAll(reader); err != nil || string(body) != send(http.MethodGet, path).Body.String() {
			t.Errorf("%s differs when compressed (%v)", path, err)
		}
	}
}
