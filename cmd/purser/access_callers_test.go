package main

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/purser-registry/purser/internal/testkit"
)

// level orders callers by what they may do in the namespace acme.
type level int

const (
	turnedAway level = iota
	anonymous
	outsider
	reader
	publisher
	maintainer
	namespaceAdmin
	serverAdmin
)

type caller struct {
	name, token string
	level       level
}

// serviceToken creates a service account with a role, and returns a token of it that limits nothing.
func (c *tenant) serviceToken(name, role, scope string) (id, secret string) {
	c.graphql(`mutation { userCreate(input: {name: %q, kind: SERVICE}) { id } grantSet(input: {user: %[1]q, role: %s, scope: %q}) { id } }`, name, role, scope)
	created := c.graphql(`mutation { tokenCreate(input: {owner: %q, name: "for tests", role: ADMIN}) { secret token { id } } }`, name)
	return created.Get("token.id").Str, created.Get("secret").Str
}

// callers returns one of each kind, from the lowest level up.
func (c *tenant) callers(t *testing.T) []caller {
	c.graphql(`mutation { namespaceCreate(input: {slug: "rival"}) { id } }`)
	var all []caller
	add := func(name, role, scope string, at level) string {
		id, secret := c.serviceToken(name, role, scope)
		all = append(all, caller{name, secret, at})
		return id
	}
	testkit.Must(c.Pool.Exec(t.Context(), `UPDATE tokens SET expires_at = now() WHERE id = $1`, add("expired", "ADMIN", c.slug, turnedAway)))(t)
	c.graphql(`mutation { tokenRevoke(id: %q) { id } }`, add("revoked", "ADMIN", c.slug, turnedAway))
	add("disabled", "ADMIN", c.slug, turnedAway)
	c.graphql(`mutation { userUpdate(name: "disabled", input: {disabled: true}) { id } }`)
	all = append(all, caller{"anonymous", "", anonymous})
	add("outsider", "ADMIN", "rival", outsider)
	add("reader", "READER", c.slug, reader)
	add("publisher", "PUBLISHER", c.slug, publisher)
	add("maintainer", "MAINTAINER", c.slug, maintainer)
	add("owner", "ADMIN", c.slug, namespaceAdmin)
	return append(all, caller{"admin", adminToken, serverAdmin})
}

// sendAs sends a secret as the bearer token, or one of the form "user password" as Basic credentials.
func (c *tenant) sendAs(secret, method, path, body string) answer {
	c.t.Helper()
	request, err := http.NewRequest(method, c.url+path, strings.NewReader(body))
	if err != nil {
		c.t.Fatalf("%v", err)
	}
	request.Header.Set("Content-Type", "application/json")
	if mediaType := gjson.Get(body, "mediaType"); mediaType.Exists() {
		request.Header.Set("Content-Type", mediaType.Str)
	}
	if user, password, basic := strings.Cut(secret, " "); basic {
		request.SetBasicAuth(user, password)
	} else if secret != "" {
		request.Header.Set("Authorization", "Bearer "+secret)
	}
	response, err := c.client.Do(request)
	if err != nil {
		c.t.Fatalf("%v", err)
	}
	defer response.Body.Close()
	read, _ := io.ReadAll(response.Body)
	return answer{request: method + " " + path, location: response.Header.Get("Location"), body: string(read), status: response.StatusCode}
}

func (c *tenant) askAs(secret, query string) answer {
	c.t.Helper()
	got := c.sendAs(secret, http.MethodPost, "/graphql", encode(map[string]string{"query": query}))
	got.request = query
	return got
}

// code is that of a GraphQL answer's first error.
func (a answer) code() string { return gjson.Get(a.body, "errors.0.extensions.code").Str }

func npmDocument(pkg, version string) string {
	return fmt.Sprintf(`{"name": %q, "versions": {%q: {"name": %[1]q, "version": %[2]q}}, "_attachments": {%[3]q: {"data": "dGd6"}}}`, pkg, version, npmFile(pkg, version))
}
