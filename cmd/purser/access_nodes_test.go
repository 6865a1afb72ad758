package main

import (
	"context"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/tidwall/gjson"

	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
)

const devPassword = "dev a long password"

func (c *tenant) trust(issuer *testkit.Issuer) (id string) {
	return c.graphql(`mutation { trustRuleCreate(input: {name: "release", issuer: %q, audience: %q, role: PUBLISHER, scope: "acme",
		conditions: [{claim: "project_path", pattern: "acme/app"}]}) { id } }`, issuer.URL, testkit.Audience).Get("id").Str
}

func (c *tenant) passFor(secret string) string {
	return gjson.Get(c.sendAs(secret, http.MethodGet, "/v2/token?scope=repository:acme/oci1/app:pull,push", "").body, "token").Str
}

func TestAJobPublishesWithItsIDToken(t *testing.T) {
	t.Parallel()
	c, issuer := startNode(t, "--outbound-allow", "127.0.0.1/32").newTenant(t, "acme"), testkit.NewIssuer(t)
	c.stock()
	c.trust(issuer)
	token, index := issuer.Token(nil), indexOf(imageOf("{}", "layer"))
	c.expect(c.sendAs("ci "+token, http.MethodPut, "/maven/acme/maven1/com/acme/app/1.0/app-1.0.jar", "jar"), 201)
	c.expect(c.sendAs(token, http.MethodPut, "/npm/acme/npm1/app", npmDocument("app", "1.0.0")), 200, 201)
	c.expect(c.sendAs(c.passFor("ci "+token), http.MethodPut, "/v2/acme/oci1/app/manifests/2.0", index), 201)
	c.expect(c.sendAs(token, http.MethodDelete, "/v2/acme/oci1/app/manifests/2.0", ""), http.StatusForbidden)

	got := c.askAs(token, `{ search(text: "app") { nodes { versions(first: 1) { nodes { publishedBy pipeline { project ref url } } } } } }`)
	want := `{"publishedBy":"ci:project_path:acme/app:ref_type:branch:ref:main","pipeline":{"project":"acme/app","ref":"main","url":"` + issuer.URL + `/acme/app/-/pipelines/42"}}`
	if strings.Count(got.body, want) != 3 {
		t.Errorf("got %s\nwant three times %s", got.body, want)
	}
	if got := c.graphql(`{ repository(path: "acme/npm1") { package(name: "lib") { version(name: "1.0.0") { pipeline { url } } } } }`); !strings.Contains(got.Raw, `"pipeline":null`) {
		t.Errorf("what admin published has %s", got.Raw)
	}
}

// accessQueries counts the queries that ask who a caller is.
type accessQueries struct{ atomic.Int64 }

func (q *accessQueries) TraceQueryStart(ctx context.Context, _ *pgx.Conn, query pgx.TraceQueryStartData) context.Context {
	for _, table := range []string{"FROM users", "FROM tokens WHERE", "FROM grants", "FROM trust_rules", "FROM sessions", "INTO audit_events"} {
		if strings.Contains(query.SQL, table) {
			q.Add(1)
		}
	}
	return ctx
}

func (q *accessQueries) TraceQueryEnd(context.Context, *pgx.Conn, pgx.TraceQueryEndData) {}

func TestAnotherNodeServesFromMemoryUntilAccessEnds(t *testing.T) {
	t.Parallel()
	flags := []string{"--outbound-allow", "127.0.0.1/32", "--secret-key", "one key for both nodes", "--data", t.TempDir()}
	pool, queries, issuer := pgtest.New(t), &accessQueries{}, testkit.NewIssuer(t)
	c := startNodeOn(t, pool, flags...).newTenant(t, "acme")
	config := pool.Config()
	config.ConnConfig.Tracer = queries
	traced := testkit.Must(pgxpool.NewWithConfig(t.Context(), config))(t)
	t.Cleanup(traced.Close)

	c.stock()
	rule := c.trust(issuer)
	tokenID, token := c.serviceToken("robot", "READER", "acme")
	_, granted := c.serviceToken("granted", "READER", "acme")
	grant := c.graphql(`{ grants(user: "granted") { nodes { id } } }`).Get("nodes.0.id").Str
	c.graphql(`mutation { userCreate(input: {name: "dev", password: "a long password"}) { id } grantSet(input: {user: "dev", role: READER}) { id } }`)
	other := &tenant{testNode: startNodeOn(t, traced, flags...), t: t}

	for change, secret := range map[string]string{
		`tokenRevoke(id: "` + tokenID + `")`:               token,
		`grantRemove(id: "` + grant + `")`:                 granted,
		`userUpdate(name: "dev", input: {disabled: true})`: devPassword,
		`trustRuleDelete(id: "` + rule + `")`:              issuer.Token(nil),
	} {
		pass := c.passFor(secret)
		served := func() (count int) {
			for _, credential := range []string{secret, pass} {
				if other.sendAs(credential, http.MethodGet, "/v2/acme/oci1/app/manifests/1.0", "").status == http.StatusOK {
					count++
				}
			}
			return count
		}
		testkit.Eventually(t, "reads without a query before "+change, func() bool {
			before := queries.Load()
			return served() == 2 && queries.Load() == before
		})
		c.graphql("mutation { %s { id } }", change)
		testkit.Eventually(t, "the effect of "+change, func() bool { return served() == 0 })
	}
	if queries.Load() == 0 {
		t.Error("no query was counted, even with a cold cache")
	}
}
