package logs_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/logs"
)

// FuzzLoggedPath requires that a token's secret stays out of the log, whatever its repository is called.
func FuzzLoggedPath(f *testing.F) {
	f.Add("acme", "packages", "secret")
	f.Add("acme", "token", "secret")
	f.Add("token", "-", "a/token/b")
	f.Fuzz(func(t *testing.T, namespace, repository, secret string) {
		shown := func(path string) string { return logs.Path(&http.Request{URL: &url.URL{Path: path}}) }
		for _, endpoint := range []string{"/-/user/token/", "/-/npm/v1/tokens/token/"} {
			front := "/npm/" + namespace + "/" + repository + endpoint
			if got := shown(front + secret); got != shown(front+"other") || !strings.HasPrefix(front, strings.TrimSuffix(got, "...")) {
				t.Errorf("the log shows %q", got)
			}
		}
	})
}
