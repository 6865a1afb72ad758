package remote

import (
	"maps"
	"net/http"
	"strings"
	"testing"
	"unicode"
)

// FuzzChallenge writes a challenge in each way that RFC 9110 allows, and reads it back.
func FuzzChallenge(f *testing.F) {
	f.Add("token", "registry.example.com", "repository:a/b:pull,push", "Registry")
	f.Add("token?a=b", `a "b" \`, "", `a, Bearer realm="https://other.example.com"`)
	f.Fuzz(func(t *testing.T, path, service, scope, otherRealm string) {
		if strings.ContainsFunc(path+service+scope+otherRealm, unicode.IsControl) {
			return
		}
		quote := func(text string) string { return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"` }
		want := map[string]string{"realm": "https://login.example.com/" + path, "service": service, "scope": scope, "error": "invalid_token"}
		bearer := "Bearer realm=" + quote(want["realm"]) + ",service=" + quote(service) + ",scope=" + quote(scope) + ",error=invalid_token"
		loose := "bearer  Error = invalid_token , SCOPE = " + quote(scope) + ",, Service=" + quote(service) + ",\tRealm=" + quote(want["realm"])
		basic := "Basic realm=" + quote(otherRealm)
		read := func(status int, lines ...string) (map[string]string, bool) {
			return bearerChallenge(&http.Response{StatusCode: status, Header: http.Header{"Www-Authenticate": lines}})
		}
		for _, lines := range [][]string{{bearer}, {loose}, {basic, bearer}, {basic + ", " + bearer}, {bearer + ", " + basic}, {"Negotiate YQ==, NTLM, " + bearer}} {
			if got, ok := read(http.StatusUnauthorized, lines...); !ok || !maps.Equal(got, want) {
				t.Errorf("%q is read as %q", lines, got)
			}
		}
		if got, ok := read(http.StatusUnauthorized, basic); ok {
			t.Errorf("%q is read as %q", basic, got)
		}
		if _, ok := read(http.StatusForbidden, bearer); ok {
			t.Error("a 403 leads to a login")
		}
		if got, ok := read(http.StatusUnauthorized, otherRealm); ok && !strings.HasPrefix(got["realm"], "http") {
			t.Errorf("%q is read as %q", otherRealm, got)
		}
	})
}
