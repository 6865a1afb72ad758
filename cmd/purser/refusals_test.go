package main

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/purser-registry/purser/internal/testkit"
)

const refusedJar = "/maven/acme/maven1/com/acme/lib/1.0/lib-1.0.jar"

// refusalOf finds an answer in the list by the request ID in its body.
func (c *tenant) refusalOf(t *testing.T, got answer) (listed gjson.Result) {
	t.Helper()
	id := regexp.MustCompile(`(?:request ID |"requestId":")(\w+)`).FindStringSubmatch(got.body)
	if id == nil {
		t.Fatalf("%s: no request ID in %s", got.request, got.body)
	}
	testkit.Eventually(t, "the refusal of "+got.request, func() bool {
		listed = c.graphql(`{ refusals(filter: {requestId: %q}) { nodes { kind status method path user token address message reason } } }`, id[1]).Get("nodes.0")
		return listed.Exists()
	})
	return listed
}

func (c *tenant) limitedToken(owner, role, scope string) (id, secret string) {
	created := c.graphql(`mutation { tokenCreate(input: {owner: %q, name: "narrow", role: %s, scope: %q}) { secret token { id } } }`, owner, role, scope)
	return created.Get("token.id").Str, created.Get("secret").Str
}

func TestRefusalsAreListedWithTheirTrueReasons(t *testing.T) {
	t.Parallel()
	c := startNode(t).newTenant(t, "acme")
	other := &tenant{testNode: startNodeOn(t, c.Pool, "--data", c.flags.Data), t: t, slug: "acme"}
	tokens := map[string]string{}
	for _, who := range c.callers(t) {
		tokens[who.name] = who.token
	}
	_, narrow := c.limitedToken("publisher", "PUBLISHER", "acme/npm1")
	c.graphql(`mutation { userCreate(input: {name: "dev", password: "the right password"}) { id } }`)
	get := func(secret, path string) answer { return c.sendAs(secret, http.MethodGet, path, "") }

	for _, each := range []struct {
		got answer
		// entry is the kind, status, user and token.
		entry, reason string
		concealed     bool
	}{
		{get(tokens["outsider"], refusedJar), "KNOWN_CALLER 404 outsider for tests", "where outsider has no role", true},
		{get(tokens["outsider"], "/npm/acme/absent/lib"), "KNOWN_CALLER 404 outsider for tests", "there is no repository", true},
		{get(narrow, "/v2/acme/oci1/app/tags/list"), "KNOWN_CALLER 404 publisher narrow", `has the role PUBLISHER on acme/oci1, but the token "narrow" is limited`, true},
		{c.sendAs(tokens["reader"], http.MethodPut, refusedJar, "jar"), "KNOWN_CALLER 403 reader for tests", "where reader has READER", true},
		{get(tokens["expired"], refusedJar), "KNOWN_CALLER 401 expired for tests", "expired at", false},
		{get(tokens["revoked"], refusedJar), "KNOWN_CALLER 401 revoked for tests", "was revoked at", false},
		{get(tokens["revoked"], "/v2/token"), "KNOWN_CALLER 401 revoked for tests", "was revoked at", false},
		{get(tokens["disabled"], refusedJar), "KNOWN_CALLER 401 disabled for tests", "is disabled", false},
		{get("dev hunter2", refusedJar), "BAD_CREDENTIALS 401 dev", "the password of dev is wrong", true},
		{get("disabled hunter2", refusedJar), "BAD_CREDENTIALS 401 disabled", "disabled is disabled", true},
		{get("hunter2 dev", refusedJar), "BAD_CREDENTIALS 401", "no user has the name", true},
		{get("purser_hunter2", refusedJar+"?key=hunter2"), "BAD_CREDENTIALS 401", "no token has this secret", true},
		{get("", refusedJar), "ANONYMOUS 401", "no credentials were sent", true},
		{get("", "/v2/"), "ANONYMOUS 401", "credentials are required", false},
		{get(tokens["reader"], refusedJar), "MISS 404 reader for tests", "", false},
		{c.sendAs(tokens["reader"], http.MethodDelete, "/npm/acme/npm1/-/npm/v1/tokens/token/hunter2", ""), "MISS 404 reader for tests", "no token of yours", false},
		{c.askAs(tokens["owner"], `{ refusals { totalCount } }`), "KNOWN_CALLER 200 owner for tests", "refusals: this needs the role ADMIN", true},
		{c.askAs(tokens["outsider"], `mutation { repositoryDelete(path: "acme/oci1") { id } }`), "KNOWN_CALLER 200 outsider for tests", "where outsider has no role", true},
		{c.askAs(tokens["expired"], `{ viewer { name } }`), "KNOWN_CALLER 401 expired for tests", "expired at", false},
		{c.askAs("", `mutation { signIn(username: "dev", password: "hunter2") { name } }`), "BAD_CREDENTIALS 200 dev", "signIn: the password of dev is wrong", true},
		{c.askAs("", `mutation { signIn(token: "hunter2") { name } }`), "BAD_CREDENTIALS 200", "no token has this secret", true},
		{c.askAs("", `mutation { signIn(username: "dev", password: hunter2) { name } }`), "ANONYMOUS 200", `"query" is invalid`, true},
	} {
		listed := other.refusalOf(t, each.got)
		entry := strings.TrimSpace(fmt.Sprint(listed.Get("kind"), " ", listed.Get("status"), " ", listed.Get("user"), " ", listed.Get("token")))
		if entry != each.entry || !strings.Contains(listed.Get("reason").Str, each.reason) || listed.Get("address").Str != "127.0.0.1" || strings.Contains(listed.Raw, "hunter2") {
			t.Errorf("%s is listed as %s\nwant %s: %s", each.got.request, listed.Raw, each.entry, each.reason)
		}
		if told := strings.Contains(strings.ReplaceAll(each.got.body, `\`, ""), each.reason); told == each.concealed {
			t.Errorf("%s: the client was told %s", each.got.request, each.got.body)
		}
	}

	c.askAs(narrow, `{ repository(path: "acme/oci2") { id } }`)
	testkit.Check(t, c.Refusals.Flush(t.Context()))
	for filter, want := range map[string]int64{
		`user: "dev"`: 2, `token: "narrow"`: 2, `path: "/acme/absent/"`: 1, `text: "ACME/OCI2"`: 1, `kinds: [MISS], user: "reader"`: 2, `text: "%"`: 0,
	} {
		testkit.Eventually(t, fmt.Sprintf("%d matches of %s", want, filter), func() bool {
			return other.graphql(`{ refusals(filter: {%s}) { totalCount } }`, filter).Get("totalCount").Int() == want
		})
	}
}

func TestAccessCheckAgreesWithRequests(t *testing.T) {
	t.Parallel()
	c := startNode(t).newTenant(t, "acme")
	callers := c.callers(t)
	_, narrow := c.limitedToken("maintainer", "PUBLISHER", "acme/maven2")
	c.graphql(`mutation {
		a: repositoryUpdate(path: "acme/maven2", input: {visibility: PUBLIC}) { id }
		b: repositoryCreate(input: {namespace: "acme", name: "all", format: MAVEN, kind: VIRTUAL, members: ["maven1"]}) { id } }`)
	subjects := map[string]string{"": ""}
	for _, who := range append(callers, caller{token: narrow}) {
		var id int64
		if who.token != "" {
			testkit.Check(t, c.Pool.QueryRow(t.Context(), `SELECT id FROM tokens WHERE secret_hash = sha256($1)`, []byte(who.token)).Scan(&id))
			subjects[who.token] = fmt.Sprintf(`token: "%d",`, id)
		}
	}
	versions := 0
	for _, state := range []string{"ACTIVE", "FROZEN", "BLOCKED"} {
		c.graphql(`mutation { namespaceUpdate(slug: "acme", input: {state: %s}) { id } }`, state)
		for secret, subject := range subjects {
			for _, name := range []string{"maven1", "maven2", "all"} {
				versions++
				jar := fmt.Sprintf("/maven/acme/%s/com/acme/lib/%d/lib-%[2]d.jar", name, versions)
				for _, try := range []struct {
					action string
					got    answer
				}{
					{"READ", c.sendAs(secret, http.MethodGet, "/maven/acme/"+name+"/", "")},
					{"PUBLISH", c.sendAs(secret, http.MethodPut, jar, "jar")},
					{"DELETE", c.sendAs(secret, http.MethodDelete, jar, "")},
					{"CONFIGURE", c.askAs(secret, `mutation { repositoryUpdate(path: "acme/`+name+`", input: {}) { id } }`)},
					{"ADMINISTER", c.askAs(secret, `mutation { grantSet(input: {user: "reader", role: READER, scope: "acme/`+name+`"}) { id } }`)},
				} {
					verdict := c.graphql(`{ accessCheck(%s repository: "acme/%s", action: %s) { allowed reason } }`, subject, name, try.action)
					if verdict.Get("allowed").Bool() != (try.got.status < 300 && try.got.code() == "") {
						t.Errorf("%s, %s %s: the check says %s, and the request got %d %.200s", state, subject, try.got.request, verdict.Raw, try.got.status, try.got.body)
					}
				}
			}
		}
	}
}

func TestAccessCheckGivesItsReason(t *testing.T) {
	t.Parallel()
	c := startNode(t).newTenant(t, "acme")
	c.callers(t)
	narrow, _ := c.limitedToken("maintainer", "READER", "acme/npm1")
	c.graphql(`mutation {
		a: repositoryUpdate(path: "acme/maven2", input: {visibility: PUBLIC}) { id }
		b: groupCreate(input: {name: "platform"}) { id } c: groupMemberAdd(group: "platform", user: "reader") { id }
		d: grantSet(input: {group: "platform", role: PUBLISHER, scope: "acme/npm1"}) { id }
		e: repositoryCreate(input: {namespace: "acme", name: "cache", format: NPM, kind: REMOTE, upstream: {url: "https://registry.example"}}) { id }
		f: repositoryDelete(path: "acme/oci2") { id } }`)
	tokenOf := func(owner string) string {
		return `token: ` + c.graphql(`{ tokens(owner: %q) { nodes { id } } }`, owner).Get("nodes.0.id").Raw
	}
	expect := func(subject, action, name, want string) {
		t.Helper()
		got := c.askAs(adminToken, fmt.Sprintf(`{ accessCheck(%s repository: %q, action: %s) { allowed reason } }`, subject, name, action))
		verdict := gjson.Get(got.body, "data.accessCheck")
		if said := got.code() + verdict.Get("allowed").Raw + " " + verdict.Get("reason").Str; !strings.HasPrefix(said, want) {
			t.Errorf("%s: %s\nwant %s", got.request, got.body, want)
		}
	}
	expect(`user: "reader"`, "READ", "acme/npm1", "true reader has the role READER on acme")
	expect(`user: "reader"`, "PUBLISH", "acme/npm1", "true reader is in the group platform, which has the role PUBLISHER on acme/npm1")
	expect(`user: "reader"`, "PUBLISH", "acme/oci1", "false this needs the role PUBLISHER on acme/oci1, where reader has READER")
	expect(`user: "admin"`, "ADMINISTER", "acme/npm1", "true admin has the role ADMIN on the whole server")
	expect(`user: "admin"`, "PUBLISH", "acme/cache", "false acme/cache is not a hosted repository but a cache")
	expect(`user: "admin"`, "READ", "acme/oci2", "false the repository acme/oci2 is in the trash")
	expect(`user: "admin"`, "READ", "acme/absent", `false there is no repository "acme/absent"`)
	expect(`user: "disabled"`, "READ", "acme/maven2", "false disabled is disabled")
	expect("", "READ", "acme/maven2", "true acme/maven2 is public")
	expect(`token: "`+narrow+`"`, "READ", "acme/maven2", "true acme/maven2 is public")
	expect(`token: "`+narrow+`"`, "READ", "acme/oci1", `false maintainer has the role MAINTAINER on acme/oci1, but the token "narrow" is limited to the role READER on acme/npm1`)
	expect(`token: "`+narrow+`"`, "PUBLISH", "acme/npm1", `false maintainer has the role MAINTAINER on acme/npm1, but the token`)
	expect(tokenOf("expired"), "READ", "acme/npm1", `false the token "for tests" expired at`)
	expect(tokenOf("revoked"), "READ", "acme/npm1", `false the token "for tests" was revoked at`)
	expect(tokenOf("disabled"), "READ", "acme/npm1", `false the owner of the token "for tests" is disabled`)
	expect(`user: "nobody"`, "READ", "acme/npm1", "NOT_FOUND")
	expect(`token: "999"`, "READ", "acme/npm1", "NOT_FOUND")
	expect(`user: "reader", token: "1"`, "READ", "acme/npm1", "INVALID")
	expect(`user: "reader"`, "READ", "acme", "INVALID")
	c.graphql(`mutation { namespaceUpdate(slug: "acme", input: {state: FROZEN}) { id } }`)
	expect(`user: "admin"`, "PUBLISH", "acme/npm1", "false namespace acme is frozen")

	testkit.Check(t, c.Access.FlushTokenUse(t.Context()))
	if used := c.graphql(`{ tokens(owner: "maintainer") { nodes { lastUsedAt } } }`).Get("nodes.0.lastUsedAt"); used.Str != "" {
		t.Errorf("a check counted as a use of the token at %s", used)
	}
}

func TestATokensLimitIsBlamedOnlyWhereItApplies(t *testing.T) {
	t.Parallel()
	c := startNode(t).newTenant(t, "acme")
	c.serviceToken("builder", "READER", "acme/maven1")
	for scope, blamed := range map[string]bool{"acme": false, "acme/maven1": false, "acme/npm1": true} {
		_, secret := c.limitedToken("builder", "PUBLISHER", scope)
		if got := c.sendAs(secret, http.MethodPut, refusedJar, "jar"); got.status < 400 || strings.Contains(got.body, "is limited") != blamed {
			t.Errorf("a token for %s gets %d %s", scope, got.status, got.body)
		}
	}
}
