package npm

import (
	"net/http"
	"path"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/rest/resttest"
)

func TestWebLogin(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	start := func(at, body string, headers ...string) *resttest.Response {
		return f.Do(http.MethodPost, at+webLoginPath, []byte(body), append([]string{"Authorization", "Bearer stale", "Npm-Auth-Type", "web"}, headers...)...)
	}
	start(root, "{}", "Npm-Auth-Type", "legacy").Expect(http.StatusNotFound, "--auth-type=web")
	start(root, "{}", "User-Agent", "npm/11.0.0 node/v22.0.0 linux x64 workspaces/false ci/gitlab-ci").Expect(http.StatusNotFound, "no browser")
	start(root, `{"create":true}`).Expect(http.StatusNotFound, "cannot create")
	start(root, "{").Expect(http.StatusBadRequest)
	start("/npm/acme/"+strings.Repeat("x", 400)+"/", "{}").Expect(http.StatusBadRequest)
	// A stranger does not learn which repositories exist.
	start("/npm/acme/missing/", "{}").Expect(http.StatusOK)

	urls := gjson.ParseBytes(start(root, `{"hostname":"laptop"}`).Expect(http.StatusOK).Body)
	id, done := path.Base(urls.Get("loginUrl").Str), strings.TrimPrefix(urls.Get("doneUrl").Str, f.URL+root)
	equal(t, "Retry-After", f.get(done, as("stale")...).Expect(http.StatusAccepted, "{}").Header.Get("Retry-After"), "1")
	login := testkit.Must(f.Access.Login(t.Context(), id))(t)
	equal(t, "host", login.Host, "laptop")
	testkit.Check(t, f.Access.ApproveLogin(t.Context(), testkit.Actor(), f.Admin, login, access.InRepository(f.repository)))

	f.get(webLoginEndPath + "?login=" + id).Expect(http.StatusNotFound)
	f.Do(http.MethodHead, root+done, nil).Expect(http.StatusMethodNotAllowed)
	answer := f.get(done, as("stale")...).Expect(http.StatusOK)
	equal(t, "Cache-Control", answer.Header.Get("Cache-Control"), "no-store")
	f.get("-/whoami", as(gjson.GetBytes(answer.Body, "token").Str)...).Expect(http.StatusOK, "admin")
	f.get(done).Expect(http.StatusNotFound, "already been handed out")

	f.login(f.AdminPassword)
	equal(t, "kinds of token that the two logins gave", f.Count(`SELECT count(DISTINCT (kind, role, repository_id, expires_at)) FROM tokens WHERE name = 'npm login'`), 1)
}
