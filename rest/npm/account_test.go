package npm

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/rest/resttest"
)

const loginPath = "-/user/org.couchdb.user:admin"

func as(token string) []string {
	if token == "" {
		return []string{"Authorization", ""}
	}
	return []string{"Authorization", "Bearer " + token}
}

func loginBody(password string) string {
	return fmt.Sprintf(`{"name":"admin","password":%q}`, password)
}

func (f *fixture) login(password string) string {
	f.T.Helper()
	return gjson.GetBytes(f.put(loginPath, loginBody(password), as("stale")...).Expect(http.StatusCreated, `"ok":true`).Body, "token").Str
}

func TestLoginAndLogout(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.NewRepository(catalog.NewRepository{Name: "other", Format: Format})
	refusal := f.put(loginPath, loginBody("wrong")).Expect(http.StatusUnauthorized, `{"error":"`)
	equal(t, "challenge", refusal.Header.Get("WWW-Authenticate"), "")

	token := f.login(f.AdminPassword)
	f.get("-/whoami", as(token)...).Expect(http.StatusOK, `{"username":"admin"}`)
	f.put("lib", draft{name: "lib", version: "1.0.0"}.body(), as(token)...).Expect(http.StatusCreated)
	f.remove("lib/-rev/"+f.revision("lib"), as(token)...).Expect(http.StatusOK)
	f.Do(http.MethodGet, "/npm/acme/other/-/ping", nil, as(token)...).Expect(http.StatusNotFound)
	for range 2 {
		f.remove("-/user/token/"+token, as(token)...).Expect(http.StatusOK)
		f.get("-/whoami", as(token)...).Expect(http.StatusUnauthorized)
	}

	f.remove("-/user/token/" + f.AdminToken).Expect(http.StatusOK)
	f.get("-/whoami").Expect(http.StatusOK)
	basic := "Basic " + base64.StdEncoding.EncodeToString([]byte("admin:"+f.AdminPassword))
	equal(t, "ping", f.document("-/ping", "Authorization", basic).Raw, "{}")
}

func TestLoginWithATokenGivesNoMoreThanItHas(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	token := f.login(f.NewToken(access.Reader, access.Scope{}))
	f.put("lib", draft{name: "lib", version: "1.0.0"}.body(), as(token)...).Expect(http.StatusForbidden, "PUBLISHER")
}

func TestTokens(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	create := func(password, fields string, headers ...string) *resttest.Response {
		return f.Do(http.MethodPost, root+tokensPath, fmt.Appendf(nil, `{%s"password":%q}`, fields, password), headers...)
	}
	created := gjson.ParseBytes(create(f.AdminPassword, `"name":"ci","expires":2,"packages_and_scopes_permission":"read-only",`).Expect(http.StatusCreated).Body)
	reader := as(created.Get("token").Str)
	equal(t, "lifetime", created.Get("expires").Time().Sub(created.Get("created").Time()).Round(time.Hour), 48*time.Hour)
	f.put("lib", draft{name: "lib", version: "1.0.0"}.body(), reader...).Expect(http.StatusForbidden)
	create(f.AdminPassword, `"name":"from a reader",`, reader...).Expect(http.StatusCreated, `"readonly":true`)
	writer := gjson.ParseBytes(create(f.AdminPassword, `"readonly":false,"cidr_whitelist":[],`).Expect(http.StatusCreated, `"readonly":false`).Body)

	create("wrong", "").Expect(http.StatusUnauthorized)
	for _, fields := range []string{`"cidr_whitelist":["192.0.2.0/24"],`, `"packages":["lib"],`, `"expires":-1,`, `"expires":1e18,`} {
		create(f.AdminPassword, fields).Expect(http.StatusBadRequest)
	}
	equal(t, "a reader's list", f.document(tokensPath, reader...).Get("[objects.#.name,urls]").Raw, `[["ci","from a reader"],{}]`)
	f.remove(tokensPath+"/token/"+writer.Get("key").Str, reader...).Expect(http.StatusNotFound)
	f.remove(tokensPath + "/token/" + tokenKey(f.Admin.TokenID)).Expect(http.StatusNotFound)
	f.remove(tokensPath + "/token/" + created.Get("key").Str).Expect(http.StatusOK)
	f.get("-/whoami", reader...).Expect(http.StatusUnauthorized)

	for range 100 {
		f.NewToken(access.Reader, access.InRepository(f.repository))
	}
	first := f.document(tokensPath)
	second := f.document(strings.TrimPrefix(first.Get("urls.next").Str, f.URL+root))
	equal(t, "tokens on both pages", first.Get("objects.#").Int()+second.Get("objects.#").Int(), 101)
}

func TestRoles(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	scope := access.InRepository(f.repository)
	reader, publisher := as(f.NewToken(access.Reader, scope)), as(f.NewToken(access.Publisher, scope))
	body := draft{name: "lib", version: "1.0.0"}.body()
	for _, write := range [][2]string{{"lib", body}, {"-/package/lib/dist-tags/beta", `"1.0.0"`}} {
		f.put(write[0], write[1], reader...).Expect(http.StatusForbidden, "PUBLISHER")
		equal(t, write[0], f.put(write[0], write[1], publisher...).Status/100, 2)
	}
	revision := "/-rev/" + f.revision("lib")
	f.put("lib"+revision, `{"versions":{}}`, publisher...).Expect(http.StatusForbidden, "MAINTAINER")
	for _, path := range []string{"lib" + revision, "lib/-/lib-1.0.0.tgz" + revision, "-/package/lib/dist-tags/beta"} {
		f.remove(path, publisher...).Expect(http.StatusForbidden, "MAINTAINER")
	}
	f.get("lib/beta", reader...).Expect(http.StatusOK)
}

func TestPublicRepository(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.NewRepository(catalog.NewRepository{Name: "open", Format: Format, RepositorySettings: catalog.RepositorySettings{Visibility: catalog.Public}})
	body := []byte(draft{name: "lib", version: "1.0.0"}.body())
	f.Do(http.MethodPut, "/npm/acme/open/lib", body, as("")...).Expect(http.StatusUnauthorized)
	f.Do(http.MethodPut, "/npm/acme/open/lib", body).Expect(http.StatusCreated)
	for path, status := range map[string]int{"lib": http.StatusOK, "lib/-/lib-1.0.0.tgz": http.StatusOK, "-/whoami": http.StatusUnauthorized, tokensPath: http.StatusUnauthorized} {
		f.Do(http.MethodGet, "/npm/acme/open/"+path, nil, as("")...).Expect(status)
	}
	f.get("lib").Expect(http.StatusNotFound)
	f.get("-/v1/search?text=lib").Expect(http.StatusOK, `"total":0`)
}

func TestPrivateRepositoryLooksMissing(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.publishVersions("1.0.0")
	outsider := f.NewToken(access.Admin, access.InNamespace(f.NewNamespace("rival").ID))
	for _, line := range []string{
		"GET ", "GET lib", "GET lib/latest", "GET lib/-/lib-1.0.0.tgz", "GET .bad", "GET -/ping", "GET -/whoami", "GET -/v1/search", "GET -/unknown",
		"GET -/package/lib/dist-tags", "GET -/npm/v1/attestations/lib@1.0.0", "PUT lib", "PATCH lib", "DELETE lib/-rev/1", "PUT " + loginPath,
		"POST -/npm/v1/security/advisories/bulk",
	} {
		method, path, _ := strings.Cut(line, " ")
		for token, status := range map[string]int{"": http.StatusUnauthorized, outsider: http.StatusNotFound} {
			private := f.Do(method, root+path, []byte(loginBody(token)), as(token)...).Expect(status)
			missing := f.Do(method, "/npm/acme/nonesuch/"+path, []byte(loginBody(token)), as(token)...).Expect(status)
			equal(t, line, strings.Replace(string(private.Body), "packages", "nonesuch", 1), string(missing.Body))
		}
	}
}
