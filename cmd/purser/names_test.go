package main

import (
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/testkit"
)

// shelf speaks one format, whose packages it calls by a word, and whose versions are 1.0.0 and the like.
type shelf struct {
	format, hosted string
	nameOf         func(pkg string) string
	publish        func(c *tenant, repository, pkg, version string)
	// fetch is for a version's content, and list for the names of a package's versions.
	fetch, list func(c *tenant, repository, pkg, version string) string
	// url is a repository's as an upstream.
	url func(c *tenant, repository string) string
}

func shelves() []shelf {
	same := func(pkg string) string { return pkg }
	jar := func(c *tenant, repository, pkg, version string) string {
		return c.mavenPath(repository, "org:"+pkg, version, mavenFile("org:"+pkg, version, ".jar"))
	}
	return []shelf{{
		"MAVEN", "maven1", func(pkg string) string { return "org:" + pkg },
		func(c *tenant, repository, pkg, version string) {
			c.expect(c.send(http.MethodPut, jar(c, repository, pkg, version), "", c.slug), http.StatusCreated)
		},
		jar,
		func(c *tenant, repository, pkg, _ string) string {
			return fmt.Sprintf("/maven/%s/%s/org/%s/maven-metadata.xml", c.slug, repository, pkg)
		},
		func(c *tenant, repository string) string { return c.url + "/maven/" + c.slug + "/" + repository },
	}, {
		"NPM", "npm1", same,
		func(c *tenant, repository, pkg, version string) {
			c.expect(c.npmPublish(repository, pkg, version, c.slug), http.StatusCreated)
		},
		func(c *tenant, repository, pkg, version string) string {
			return c.npmPath(repository, pkg) + "/-/" + npmFile(pkg, version)
		},
		func(c *tenant, repository, pkg, _ string) string { return c.npmPath(repository, pkg) },
		func(c *tenant, repository string) string { return c.url + "/npm/" + c.slug + "/" + repository },
	}, {
		"OCI", "oci1", same,
		func(c *tenant, repository, pkg, version string) {
			c.expect(c.ociUpload(repository, pkg, c.slug, digestOf(c.slug), false), http.StatusCreated)
			c.expect(c.ociPut(repository, pkg, version, imageOf(c.slug, c.slug)), http.StatusCreated)
		},
		func(c *tenant, repository, pkg, version string) string {
			return c.ociPath(repository, pkg, "manifests/"+version)
		},
		func(c *tenant, repository, pkg, _ string) string { return c.ociPath(repository, pkg, "tags/list") },
		func(c *tenant, repository string) string { return c.url + "/" + c.slug + "/" + repository },
	}}
}

// market is a company with the virtual repository "all" of a hosted one, a vendor's registry and a public one.
type market struct {
	shelf
	*tenant
	vendor, public *tenant
}

func eachMarket(t *testing.T, test func(*testing.T, market)) {
	t.Parallel()
	for _, each := range shelves() {
		t.Run(each.format, func(t *testing.T) {
			t.Parallel()
			upstreams, n := startNode(t), startNode(t, "--outbound-allow", "127.0.0.1/32", "--log-level", "error+1") // since outages are logged
			m := market{each, n.newTenant(t, "acme"), upstreams.newTenant(t, "vendor"), upstreams.newTenant(t, "public")}
			m.public.graphql(`mutation { repositoryUpdate(path: "public/%s", input: {visibility: PUBLIC}) { id } }`, m.hosted)
			private := map[bool]string{true: "private: true"}[m.format == "OCI"]
			m.graphql(`mutation {
				a: repositoryCreate(input: {namespace: "acme", name: "vendor", format: %[1]s, kind: REMOTE, upstream: {url: %[2]q, secret: %[3]q, metadataMaxAge: "0s" %[4]s}}) { id }
				b: repositoryCreate(input: {namespace: "acme", name: "public", format: %[1]s, kind: REMOTE, upstream: {url: %[5]q, metadataMaxAge: "0s"}}) { id }
				c: repositoryCreate(input: {namespace: "acme", name: "all", format: %[1]s, kind: VIRTUAL, members: [%[6]q, "vendor", "public"]}) { id } }`,
				m.format, each.url(m.vendor, m.hosted), adminToken, private, each.url(m.public, m.hosted), m.hosted)
			test(t, m)
		})
	}
}

func (m market) expectFetch(pkg, version string, status int) {
	m.t.Helper()
	m.expect(m.sendAs(adminToken, http.MethodGet, m.fetch(m.tenant, "all", pkg, version), ""), status)
}

func (m market) lists(pkg, version string) bool {
	return strings.Contains(m.sendAs(adminToken, http.MethodGet, m.list(m.tenant, "all", pkg, ""), "").body, version)
}

func (m market) destroy(c *tenant, repository, pkg string) {
	c.operate(`packagesBulkDelete(input: {repository: "%s/%s", names: [%q]})`, c.slug, repository, m.nameOf(pkg))
	c.operate(`trashEmpty(namespace: %q)`, c.slug)
}

func TestAPurgedNameStaysOursUntilItIsReleased(t *testing.T) {
	eachMarket(t, func(t *testing.T, m market) {
		m.publish(m.public, m.hosted, "ours", "99.0.0")
		m.publish(m.tenant, m.hosted, "ours", "1.0.0")
		release := fmt.Sprintf(`mutation { nameRelease(repository: "acme/%s", package: %q) { reservedNames { totalCount } } }`, m.hosted, m.nameOf("ours"))
		if got := m.askAs(adminToken, release); got.code() != "CONFLICT" {
			t.Errorf("releasing a name that is in use: %s", got.body)
		}
		m.destroy(m.tenant, m.hosted, "ours")
		m.expectFetch("ours", "99.0.0", http.StatusNotFound)
		if reserved := m.graphql(`{ repository(path: "acme/%s") { reservedNames { nodes { name } } } }`, m.hosted).Get("reservedNames.nodes.0.name").Str; reserved != m.nameOf("ours") || m.lists("ours", "99.0.0") {
			t.Errorf("%q is reserved, or the stranger's version is listed", reserved)
		}
		m.graphql("%s", release)
		m.expectFetch("ours", "99.0.0", http.StatusOK)
	})
}

func TestAPrivateUpstreamKeepsItsNames(t *testing.T) {
	eachMarket(t, func(t *testing.T, m market) {
		for _, pkg := range []string{"sdk", "unseen", "warm", "cold"} {
			m.publish(m.public, m.hosted, pkg, "99.0.0")
		}
		m.publish(m.vendor, m.hosted, "sdk", "1.0.0")
		m.publish(m.vendor, m.hosted, "unseen", "1.0.0")
		m.expectFetch("sdk", "99.0.0", http.StatusNotFound)
		m.expectFetch("warm", "99.0.0", http.StatusOK)
		if m.lists("sdk", "99.0.0") || !m.lists("sdk", "1.0.0") {
			t.Error("the stranger's version is listed, or the vendor's is not")
		}
		m.destroy(m.vendor, m.hosted, "sdk")
		m.expectFetch("sdk", "99.0.0", http.StatusNotFound)

		m.vendor.graphql(`mutation { namespaceUpdate(slug: "vendor", input: {state: BLOCKED}) { id } }`)
		m.expectFetch("warm", "99.0.0", http.StatusOK)
		m.publish(m.public, m.hosted, "warm", "99.1.0")
		m.expectFetch("warm", "99.1.0", http.StatusOK)
		m.expectFetch("unseen", "99.0.0", http.StatusServiceUnavailable)
		m.expectFetch("cold", "99.0.0", http.StatusServiceUnavailable)
		if m.lists("unseen", "99.0.0") {
			t.Error("in an outage the stranger's version is listed")
		}
		m.graphql(`mutation { repositoryUpdate(path: "acme/vendor", input: {upstream: {deny: [%q]}}) { id } }`, m.nameOf("cold"))
		m.expectFetch("cold", "99.0.0", http.StatusOK)
		m.graphql(`mutation { repositoryUpdate(path: "acme/all", input: {sharedNames: [%q]}) { id } }`, m.nameOf("sdk"))
		m.expectFetch("sdk", "99.0.0", http.StatusOK)
	})
}

func TestWhatIsCachedWholeOutlivesItsUpstreamsCopy(t *testing.T) {
	eachMarket(t, func(t *testing.T, m market) {
		marks := func() int {
			return strings.Count(m.graphql(`{ repository(path: "acme/public") { package(name: %q) {
				tags { nodes { withdrawnAt } } versions { nodes { withdrawnAt } } } } }`, m.nameOf("lib")).Raw, `"withdrawnAt":"`)
		}
		use := func() {
			m.lists("lib", "")
			m.expectFetch("lib", "1.0.0", http.StatusOK)
		}
		m.publish(m.public, m.hosted, "lib", "1.0.0")
		m.publish(m.public, m.hosted, "half", "1.0.0")
		use()
		if m.format == "OCI" {
			m.expect(m.get(m.ociPath("all", "lib", "blobs/"+digestOf("public"))), http.StatusOK)
			m.public.expect(m.public.ociUpload(m.hosted, "half", "unfetched", digestOf("unfetched"), false), http.StatusCreated)
			m.public.expect(m.public.ociPut(m.hosted, "half", "1.0.0", imageOf("public", "unfetched")), http.StatusCreated)
			m.expectFetch("half", "1.0.0", http.StatusOK)
		}
		m.destroy(m.public, m.hosted, "lib")
		m.destroy(m.public, m.hosted, "half")
		m.expectFetch("half", "1.0.0", http.StatusNotFound)
		if use(); marks() != 1 || m.format != "OCI" && !m.lists("lib", "1.0.0") {
			t.Errorf("it has %d marks, or is not listed", marks())
		}
		m.publish(m.public, m.hosted, "lib", "1.0.0")
		if use(); marks() != 0 {
			t.Error("the mark outlasts the withdrawal")
		}
	})
}

func TestAnonymousVisitorsLearnNoNamesOrAddresses(t *testing.T) {
	eachMarket(t, func(t *testing.T, m market) {
		m.publish(m.tenant, m.hosted, "lib", "1.0.0")
		testkit.Must(m.Pool.Exec(t.Context(), `UPDATE versions SET pipeline = '{"project": "secret-project"}'`))(t)
		closed := closedAddress(t)
		m.graphql(`mutation {
			a: repositoryUpdate(path: "acme/%s", input: {visibility: PUBLIC}) { id }
			b: repositoryUpdate(path: "acme/public", input: {visibility: PUBLIC, upstream: {url: "http://%s"}}) { id }
			upstreamTest(repository: "acme/public") { healthy } }`, m.hosted, closed)
		look := func(token string) string {
			return m.askAs(token, fmt.Sprintf(`{
				a: repository(path: "acme/%s") { packages { nodes { versions { nodes { publishedBy pipeline { project } } } } } }
				b: repository(path: "acme/public") { upstream { url health { problem } } }
				resolution(repository: "acme/public", package: %q) { reason } }`, m.hosted, m.nameOf("other"))).body +
				m.sendAs(token, http.MethodGet, m.list(m.tenant, m.hosted, "lib", ""), "").body +
				m.sendAs(token, http.MethodGet, m.npmPath(m.hosted, "-/v1/search?text=lib"), "").body +
				m.sendAs(token, http.MethodGet, m.fetch(m.tenant, "public", "other", "1.0.0"), "").body
		}
		known, anonymous := look(adminToken), look("")
		for _, secret := range []string{"admin", "secret-project", closed, "dial tcp"} {
			if !strings.Contains(known, secret) || strings.Contains(anonymous, secret) || strings.Contains(anonymous, `"errors":[{"message"`) {
				t.Errorf("%s: admin sees\n%s\nand a visitor\n%s", secret, known, anonymous)
			}
		}
	})
}

// closedAddress returns a port that refuses connections, since a connection of the test's own holds it.
func closedAddress(t *testing.T) string {
	listener := testkit.Must(net.Listen("tcp", "127.0.0.1:0"))(t)
	t.Cleanup(func() { _ = listener.Close() })
	holder := testkit.Must(net.Dial("tcp", listener.Addr().String()))(t)
	t.Cleanup(func() { _ = holder.Close() })
	return holder.LocalAddr().String()
}

func TestPatternsThatWouldGuardNothingAreRefused(t *testing.T) {
	t.Parallel()
	c := startNode(t).newTenant(t, "acme")
	for _, input := range []string{
		`format: OCI, immutableTags: ["^v.*$"]`, `format: NPM, kind: VIRTUAL, sharedNames: [""]`,
		`format: NPM, kind: REMOTE, upstream: {url: "https://registry.example", deny: ["lib@1.0.0"]}`,
		`format: NPM, kind: REMOTE, upstream: {url: "https://registry.example", block: ["lib@<=>2"]}`,
		`format: MAVEN, kind: REMOTE, upstream: {url: "https://registry.example", block: ["org:lib@[1.0,2.0)"]}`,
		`format: MAVEN, kind: REMOTE, upstream: {url: "https://registry.example", deny: ["com.acme"]}`,
	} {
		if got := c.askAs(adminToken, `mutation { repositoryCreate(input: {namespace: "acme", name: "new", `+input+`}) { id } }`); got.code() != "INVALID" {
			t.Errorf("%s: %s", input, got.body)
		}
	}
	testkit.Must(c.Pool.Exec(t.Context(), `UPDATE repositories SET immutable_tags = '{^v.*$}' WHERE name = 'oci1'`))(t)
	if got := c.graphql(`mutation { repositoryUpdate(path: "acme/oci1", input: {description: "x"}) { patternProblems } }`).Raw; !strings.Contains(got, "would match nothing") {
		t.Errorf("a saved one is not reported: %s", got)
	}
}

func TestARestrictedPublishDoesNotBecomePublic(t *testing.T) {
	t.Parallel()
	c := startNode(t).newTenant(t, "acme")
	restricted := func(pkg, version string) answer {
		return c.send(http.MethodPut, c.npmPath("npm1", pkg), "application/json", `{"access": "restricted", `+npmBody(pkg, version, "x")[1:])
	}
	c.expect(restricted("old", "1.0.0"), http.StatusCreated)
	c.graphql(`mutation { repositoryUpdate(path: "acme/npm1", input: {visibility: PUBLIC}) { id } }`)
	c.expect(restricted("old", "2.0.0"), http.StatusCreated)
	if got := restricted("new", "1.0.0"); got.status != http.StatusForbidden || !strings.Contains(got.body, "npmPublishAccess: public") {
		t.Errorf("status %d: %s", got.status, got.body)
	}
	c.expect(c.get(c.npmPath("npm1", "new")), http.StatusNotFound)
}

func TestAPatternThatCouldGuardNothingInItsFormatIsRefused(t *testing.T) {
	eachMarket(t, func(t *testing.T, m market) {
		for _, guard := range map[string][]string{
			"MAVEN": {`deny: ["com.acme"]`, `block: ["com/acme/*"]`},
			"NPM":   {`block: ["lib@3"]`, `ageExempt: ["lib@3.1"]`, `block: ["lib@>=3, <1"]`},
			"OCI":   {`deny: ["nginx:1.25"]`},
		}[m.format] {
			if got := m.askAs(adminToken, `mutation { repositoryUpdate(path: "acme/public", input: {upstream: {`+guard+`}}) { id } }`); got.code() != "INVALID" {
				t.Errorf("%s: %s", guard, got.body)
			}
		}
		if m.format == "OCI" {
			m.publish(m.public, m.hosted, "library/nginx", "1.0.0")
			m.graphql(`mutation { repositoryUpdate(path: "acme/public", input: {upstream: {registryName: "docker.io", block: ["nginx:1.0.0"]}}) { id } }`)
			m.expectFetch("nginx", "1.0.0", http.StatusForbidden)
			m.expectFetch("library/nginx", "1.0.0", http.StatusForbidden)
		}
	})
}
