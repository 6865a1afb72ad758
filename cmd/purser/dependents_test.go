package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/purser-registry/purser/internal/testkit"
)

func TestADependentIsNamedOnlyToItsReaders(t *testing.T) {
	t.Parallel()
	n := startNode(t)
	c := n.newTenant(t, "acme")
	put := func(repository, artifact, version, inside string) {
		path := fmt.Sprintf("/maven/acme/%s/g/%s/%s/%[2]s-%[3]s.pom", repository, artifact, version)
		c.expect(c.sendAs(adminToken, http.MethodPut, path, "<project>"+inside+"</project>"), http.StatusCreated)
	}
	put("maven1", "base", "1", "")
	put("maven1", "base", "2", "")
	for _, version := range []string{"7", "8"} {
		put("maven2", "secret", version, "<parent><groupId>g</groupId><artifactId>base</artifactId><version>1</version></parent>")
	}
	// As an earlier release left them: only the POMs name the parent.
	testkit.Must(n.Pool.Exec(t.Context(), `DELETE FROM requirements; INSERT INTO unread_versions SELECT namespace_id, id, pushed_at FROM versions`))(t)
	_, token := c.serviceToken("neighbour", "ADMIN", "acme/maven1")

	id := gjson.Get(c.askAs(token, `mutation { cleanupRun(repository: "acme/maven1", rules: [{keepNewest: 1}]) { id } }`).body, "data.cleanupRun.id").Int()
	for more := true; more; {
		more = testkit.Must(n.Operations.Advance(t.Context(), id))(t)
	}
	ask := func(token, after string) string {
		return c.askAs(token, fmt.Sprintf(`{ operation(id: "%d") { entries { nodes { outcome message } } }
			repository(path: "acme/maven1") { package(name: "g:base") { versions { nodes { dependents(first: 1, after: %q) {
				totalCount pageInfo { endCursor } nodes { range version { name package { name repository { path } } } } } } } } } }`, id, after)).body
	}
	const dependents = "data.repository.package.versions.nodes.#.dependents|"
	first := ask(adminToken, "")
	second := ask(adminToken, gjson.Get(first, dependents+"#(totalCount==2).pageInfo.endCursor").String())
	if got := gjson.Get(first, dependents+"#.nodes.#.version.name|@flatten").Raw + gjson.Get(second, dependents+"#.nodes.#.version.name|@flatten").Raw; got != `["8"]["7"]` ||
		!strings.Contains(first, "g:secret 8 needs it: it asks for 1, and is in acme/maven2") {
		t.Errorf("an administrator sees %s\n%s", first, second)
	}
	if got := ask(token, ""); !strings.Contains(got, "BLOCKED") || strings.Contains(got, "secret") || strings.Contains(got, "maven2") || strings.Count(got, `"totalCount":0`) != 2 {
		t.Errorf("a neighbour sees %s", got)
	}
}
