package main

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/testkit/glewlwyd"
)

func TestSingleSignOnWithARealProvider(t *testing.T) {
	t.Parallel()
	provider := glewlwyd.New(t)
	c := startNode(t, "--oidc-issuer", provider.Issuer, "--oidc-client-id", glewlwyd.ClientID, "--oidc-client-secret", glewlwyd.ClientSecret,
		"--oidc-recheck-interval", "100ms").newTenant(t, "acme")
	provider.Register(c.url + "/-/sso/callback")
	c.graphql(`mutation {
		a: groupCreate(input: {name: "platform", ssoName: "Platform Team"}) { id }
		b: grantSet(input: {group: "platform", role: PUBLISHER, scope: "acme"}) { id }
		c: groupCreate(input: {name: "everyone", ssoName: "Everyone"}) { id }
		d: grantSet(input: {group: "everyone", role: READER, scope: "acme"}) { id }
	}`)
	dev := glewlwyd.User{Username: "Dev", Name: "A developer", Groups: []string{"Platform Team", "Everyone"}}
	provider.Add(dev)

	signIn := func() *http.Client {
		t.Helper()
		browser := &http.Client{Jar: testkit.Must(cookiejar.New(nil))(t)}
		if arrived := provider.SignIn(browser, c.url+"/-/sso/start?next=/tokens", dev.Username); arrived.String() != c.url+"/tokens" {
			testkit.Eventually(t, "the reason", func() bool { return c.count(t, `SELECT count(*) FROM refusals`) > 0 })
			t.Fatalf("the sign-in ends at %s: %s", arrived, c.graphql(`{ refusals { nodes { reason } } }`).Raw)
		}
		return browser
	}
	browser := signIn()
	if got := c.graphql(`{ users(kind: SSO) { nodes { name displayName } } }`).Get("nodes").Raw; got != `[{"name":"dev","displayName":"A developer"}]` {
		t.Errorf("the new users are %s", got)
	}
	response, err := browser.Post(c.url+"/graphql", "application/json",
		strings.NewReader(encode(map[string]string{"query": `mutation { tokenCreate(input: {name: "laptop", role: PUBLISHER}) { secret } }`})))
	testkit.Check(t, err)
	defer response.Body.Close()
	token := gjson.GetBytes(testkit.Must(io.ReadAll(response.Body))(t), "data.tokenCreate.secret").Str
	const jar = "/maven/acme/maven1/com/acme/app/1.0/app-1.0.jar"
	c.expect(c.sendAs(token, http.MethodPut, jar, "jar"), http.StatusCreated)

	// Each recheck needs the refresh token that the one before was given.
	for range 3 {
		var vouched time.Time
		testkit.Check(t, c.Pool.QueryRow(t.Context(), `SELECT vouched_at FROM users WHERE name = 'dev'`).Scan(&vouched))
		testkit.Eventually(t, "a recheck", func() bool {
			return c.count(t, `SELECT count(*) FROM users WHERE name = 'dev' AND vouched_at > '`+vouched.Format(time.RFC3339Nano)+`'`) == 1
		})
	}

	provider.EndAccess(browser)
	testkit.Eventually(t, "the token to be paused", func() bool { return !c.works(token) })

	dev.Groups = []string{"Everyone"}
	provider.Change(dev)
	signIn()
	c.expect(c.sendAs(token, http.MethodGet, jar, ""), http.StatusOK)
	c.expect(c.sendAs(token, http.MethodPut, jar, "jar"), http.StatusForbidden)
}
