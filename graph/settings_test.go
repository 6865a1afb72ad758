package graph

import (
	"fmt"
	"testing"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/operations"
)

func TestNamespaceSettings(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	const settings = " { state quotaBytes trashRetention } }"
	update := func(input string) *answer {
		return s.ask(`mutation { n: namespaceUpdate(slug: "team", input: ` + input + ")" + settings)
	}
	s.ask(`mutation($quota: Int64) { n: namespaceCreate(input: {slug: "team", quotaBytes: $quota, trashRetention: "48h"})`+settings, "quota", int64(1<<62+1)).
		is(`{"n": {"state": "ACTIVE", "quotaBytes": 4611686018427387905, "trashRetention": "2d"}}`)
	update(`{state: FROZEN}`).is(`{"n": {"state": "FROZEN", "quotaBytes": 4611686018427387905, "trashRetention": "2d"}}`)
	s.ask(`mutation { repositoryCreate(input: {namespace: "team", name: "js", format: NPM}) { id } }`).fails("READ_ONLY")
	s.ask(`mutation { namespaceDelete(slug: "team") }`).fails("READ_ONLY")
	update(`{state: null, quotaBytes: null, trashRetention: null}`).is(`{"n": {"state": "ACTIVE", "quotaBytes": null, "trashRetention": "7d"}}`)
	update(`{quotaBytes: 5000000000, trashRetention: "36500d"}`).succeeds()
	s.ask(`mutation($quota: Int64) { namespaceUpdate(slug: "team", input: {quotaBytes: $quota}) { id } }`).succeeds()
	s.ask(`{ n: namespace(slug: "team")` + settings).is(`{"n": {"state": "ACTIVE", "quotaBytes": 5000000000, "trashRetention": "36500d"}}`)

	update(`{quotaBytes: -1}`).fails("INVALID quotaBytes")
	update(`{quotaBytes: 1.5}`).fails("INVALID quotaBytes")
	update(`{quotaBytes: "lots"}`).fails("INVALID quotaBytes")
	update(`{trashRetention: "soon"}`).fails("INVALID trashRetention", "7d")
	update(`{trashRetention: "1500ms"}`).fails("INVALID trashRetention")
	s.ask(`mutation { namespaceCreate(input: {slug: "Team"}) { id } }`).fails("INVALID slug")
	s.ask(`mutation { a: namespaceCreate(input: {slug: "team"}) { id } b: namespaceCreate(input: {slug: "later"}) { id } }`).fails("CONFLICT")
	s.ask(`{ namespace(slug: "later") { slug } }`).lists("slug", "later")
	s.ask(`mutation { namespaceUpdate(slug: "nobody", input: {}) { id } }`).fails("NOT_FOUND")
}

func TestNamespaceDelete(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	const remove = `mutation { namespaceDelete(slug: "acme") }`
	token := s.NewToken(access.Reader, access.InNamespace(s.Namespace.ID))
	s.as(token).ask(`{ viewer { name } }`).succeeds()
	s.queue(s.repositoryIn(s.Namespace, "images"), operations.Delete)
	s.ask(remove).fails("CONFLICT", "still has repositories")
	s.exec("UPDATE repositories SET deleted_at = now()")
	s.ask(remove).fails("CONFLICT", "trash")
	s.exec("DELETE FROM repositories")
	s.exec(`INSERT INTO blobs (namespace_id, size_bytes, sha256, content) VALUES ($1, 0, sha256(''), '')`, s.Namespace.ID)
	s.ask(remove).fails("CONFLICT", "collect")
	s.exec("DELETE FROM blobs")

	s.ask(remove).is(`{"namespaceDelete": "acme"}`)
	s.ask(remove).fails("NOT_FOUND")
	s.ask(`mutation { namespaceCreate(input: {slug: "acme"}) { operations { totalCount } } }`).lists("totalCount", "0")
	s.as(token).ask(`{ viewer { name } }`).fails("UNAUTHENTICATED")
}

func TestSettingsOfPlainFiles(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	create := func(input string) *answer {
		return s.ask(`mutation { r: repositoryCreate(input: {namespace: "acme", ` + input + "}) { writeOnce upstream { mutablePaths } } }")
	}
	const remote = `kind: REMOTE, upstream: {url: "https://files.example.com", mutablePaths: `
	create(`name: "files", format: RAW, writeOnce: true`).is(`{"r": {"writeOnce": true, "upstream": null}}`)
	s.ask(`mutation { r: repositoryUpdate(path: "acme/files", input: {description: "x"}) { writeOnce } }`).is(`{"r": {"writeOnce": true}}`)
	s.ask(`{ namespace(slug: "acme") { repositories(format: RAW) { nodes { writeOnce } } } }`).is(`{"namespace": {"repositories": {"nodes": [{"writeOnce": true}]}}}`)
	s.ask(`mutation { r: repositoryUpdate(path: "acme/files", input: {writeOnce: null}) { writeOnce } }`).is(`{"r": {"writeOnce": false}}`)
	create(`name: "site", format: RAW, ` + remote + `["/nightly/*"]}`).is(`{"r": {"writeOnce": false, "upstream": {"mutablePaths": ["/nightly/*"]}}}`)
	create(`name: "bad", format: RAW, ` + remote + `["nightly/*"]}`).fails("INVALID upstream.mutablePaths")
	create(`name: "bad", format: NPM, ` + remote + `["/nightly/*"]}`).fails("INVALID upstream.mutablePaths")
	create(`name: "bad", format: NPM, writeOnce: true`).fails("INVALID writeOnce")
	create(`name: "bad", format: RAW, kind: VIRTUAL, writeOnce: true`).fails("INVALID writeOnce")
}

func TestRepositorySettings(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	const settings = " { visibility description immutableTags versionPolicy } }"
	create := func(input string) *answer {
		return s.ask(`mutation { r: repositoryCreate(input: {namespace: "acme", ` + input + "})" + settings)
	}
	update := func(name, input string) *answer {
		return s.ask(`mutation { r: repositoryUpdate(path: "acme/` + name + `", input: ` + input + ")" + settings)
	}
	create(`name: "images", format: OCI, description: "Ünï", immutableTags: "v*"`).
		is(`{"r": {"visibility": "PRIVATE", "description": "Ünï", "immutableTags": ["v*"], "versionPolicy": "ANY"}}`)
	update("images", `{visibility: PUBLIC, description: null}`).
		is(`{"r": {"visibility": "PUBLIC", "description": null, "immutableTags": ["v*"], "versionPolicy": "ANY"}}`)
	update("images", `{visibility: null, immutableTags: null}`).
		is(`{"r": {"visibility": "PRIVATE", "description": null, "immutableTags": [], "versionPolicy": "ANY"}}`)
	create(`name: "jars", format: MAVEN, versionPolicy: RELEASES`).lists("versionPolicy", "RELEASES")
	update("jars", `{versionPolicy: null}`).lists("versionPolicy", "ANY")
	s.ask(`{ repository(path: "acme/jars") { url } }`).lists("url", s.url+"/acme/jars")
	s.ask(`{ namespace(slug: "acme") { repositories(format: MAVEN) { nodes { path } } } }`).lists("path", "acme/jars")

	create(`name: "jars", format: NPM`).fails("CONFLICT")
	create(`name: "a/b", format: NPM`).fails("INVALID name")
	create(`name: "js", format: NPM, kind: REMOTE`).fails("INVALID upstream")
	create(`name: "js", format: NPM, versionPolicy: SNAPSHOTS`).fails("INVALID versionPolicy")
	update("jars", `{immutableTags: ["v*"]}`).fails("INVALID immutableTags")
	update("images", `{immutableTags: ["{"]}`).fails("INVALID immutableTags")
	update("images", `{description: "a\u0000b"}`).fails("INVALID description", "NUL")
	update("nothing", `{}`).fails("NOT_FOUND")
}

func TestTagSet(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	set := func(repository, pkg, name, version string) *answer {
		return s.ask(`mutation($input: TagSetInput!) { tagSet(input: $input) { version { name } } }`,
			"input", map[string]string{"repository": repository, "package": pkg, "name": name, "version": version})
	}
	set("acme/images", "app", "edge", "amd").lists("name", "amd")
	set("acme/images", "app", "v1", "index").lists("name", "index")
	set("acme/images", "app", "v1", "amd").fails("CONFLICT", "immutable")
	set("acme/images", "app", "a b", "amd").fails("INVALID name")
	set("acme/images", "app", "edge", "missing").fails("NOT_FOUND")
	set("acme/images", "missing", "edge", "amd").fails("NOT_FOUND")
	set("acme/jars", "com.acme:app", "edge", "1.0").fails("INVALID repository")
}

func TestTokens(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	create := func(name, role string, scope any) (id, secret string) {
		created := s.ask(`mutation($name: String!, $role: Role!, $scope: String) { tokenCreate(input: {name: $name, role: $role, scope: $scope}) { secret token { id } } }`,
			"name", name, "role", role, "scope", scope)
		return created.values("id")[0], created.values("secret")[0]
	}
	readerID, reader := create("reader", "READER", "acme/images")
	publisherID, publisher := create("publisher", "PUBLISHER", "acme")
	_, rival := create("rival", "ADMIN", "rival")
	_, everywhere := create("everywhere", "READER", nil)

	const list = `{ tokens { nodes { name } } }`
	s.ask(`{ tokens { nodes { scope } } }`).lists("scope", "null rival acme acme/images null")
	s.as(reader).ask(list).lists("name", "reader")
	s.as(publisher).ask(list).lists("name", "publisher reader")
	s.as(rival).ask(list).lists("name", "rival")
	s.as(everywhere).ask(list).lists("name", "everywhere reader")
	s.as("").ask(list).fails("UNAUTHENTICATED")

	revoke := func(id string) string { return fmt.Sprintf(`mutation { tokenRevoke(id: %q) { name } }`, id) }
	s.as(everywhere).ask(revoke(publisherID)).fails("NOT_FOUND")
	s.ask(revoke("x")).fails("NOT_FOUND")
	s.as(publisher).ask(revoke(readerID)).lists("name", "reader")
	s.as(reader).ask(list).fails("UNAUTHENTICATED")
	s.as(publisher).ask(`{ tokens(includeRevoked: false) { totalCount } }`).lists("totalCount", "1")

	s.ask(`mutation { tokenCreate(input: {name: "x", role: READER, scope: ""}) { secret } }`).fails("NOT_FOUND")
	s.ask(`mutation { tokenCreate(input: {name: " ", role: READER}) { secret } }`).fails("INVALID name")
	s.ask(`mutation { tokenCreate(input: {name: "x", role: READER, expiresAt: "2001-01-01T00:00:00Z"}) { secret } }`).fails("INVALID expiresAt")
}
