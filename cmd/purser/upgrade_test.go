package main

import (
	"encoding/json"
	"flag"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/migrations"
)

var update = flag.Bool("update", false, "write testdata/installations/current.json anew, with today's code")

// storedInstallation is a copy, with what the server that made it answered.
type storedInstallation struct {
	Password, Token, RevokedToken string
	Inventory                     json.RawMessage
	// Live and Trashed map the path of a download to its digest.
	Live, Trashed map[string]string
	installationCopy
}

const inventoryQuery = `{ namespace(slug: "kept") {
	quotaBytes statistics { componentsCount deduplicatedSizeBytes trashedBytes }
	tombstones { nodes { id kind repository package name tags deletedBy deletedAt purgeAt reclaimableBytes } }
	operations(kind: DELETE) { nodes { id state appliedCount entries { nodes { name outcome } } } }
	repositories { nodes { name format visibility statistics { artifactsCount sizeBytes } packages(first: 3) { nodes {
		name tags(first: 3) { nodes { name version { name } } }
		versions(first: 5, orderBy: VERSION_ASC) { nodes { name publishedBy pushedAt files(first: 3) { nodes { name digest sizeBytes } } } } } } } } } }`

func storedFlags() []string {
	return []string{"--secret-key", "a-key-for-tests", "--public-url", "https://registry.example", "--trash-retention", "36500d"}
}

func TestStoredInstallationsOpenWhole(t *testing.T) {
	t.Parallel()
	if *update {
		t.Run("update", func(t *testing.T) {
			encoded := testkit.Must(json.MarshalIndent(makeInstallation(t), "", " "))(t)
			testkit.Check(t, os.WriteFile("testdata/installations/current.json", append(encoded, '\n'), 0o644))
		})
	}
	for _, entry := range testkit.Must(os.ReadDir("testdata/installations"))(t) {
		t.Run(entry.Name(), func(t *testing.T) {
			// Shown on failure.
			t.Log("only while no release has this copy's migrations, write it anew: go test ./cmd/purser -run StoredInstallations -update")
			var stored storedInstallation
			testkit.Check(t, json.Unmarshal(testkit.Must(os.ReadFile(filepath.Join("testdata/installations", entry.Name())))(t), &stored))
			pool, data := stored.load(t)
			testkit.Check(t, postgres.Migrate(t.Context(), pool, migrations.FS))
			stored.check(t, &tenant{testNode: startNodeOn(t, pool, append(storedFlags(), "--data", data)...), t: t, slug: "kept"})
		})
	}
}

func (s storedInstallation) check(t *testing.T, c *tenant) {
	if got, want := encode(json.RawMessage(c.graphql(inventoryQuery).Raw)), encode(s.Inventory); got != want {
		t.Errorf("the namespace holds\n%s\nand held\n%s", got, want)
	}
	testkit.CheckBooks(t, c.pool)
	testkit.Must(c.Access.Authenticate(&http.Request{}, "admin", s.Password))(t)
	if reader := testkit.Must(c.Access.AuthenticateToken(t.Context(), s.Token))(t); len(reader.Grants) != 1 || reader.Grants[0].Role != "READER" || reader.Grants[0].Scope.RepositoryID == 0 {
		t.Errorf("the reader's token grants %+v", reader.Grants)
	}
	if _, err := c.Access.AuthenticateToken(t.Context(), s.RevokedToken); !fault.Is(err, fault.Unauthenticated) {
		t.Errorf("the revoked token gives %v", err)
	}
	download := func(digests map[string]string) {
		for path, digest := range digests {
			if got := c.get(path); digestOf(got.body) != digest {
				t.Errorf("%s: status %d with other bytes than %s", path, got.status, digest)
			}
		}
	}
	download(s.Live)
	for path := range s.Trashed {
		c.expect(c.get(path), http.StatusNotFound)
	}
	c.operate(`tombstonesRestore(ids: %s)`, c.graphql(`{ namespace(slug: "kept") { tombstones { nodes { id } } } }`).Get("tombstones.nodes.#.id").Raw)
	download(s.Trashed)
	c.expect(c.npmPublish("npm1", "app", "9.0.0", "newer"), http.StatusCreated)
	c.operate(`garbageCollect(namespace: "kept")`)
	download(s.Live)
	testkit.CheckBooks(t, c.pool)
}

// makeInstallation publishes in every format, and deletes one item of every kind.
func makeInstallation(t *testing.T) storedInstallation {
	c := startNode(t, storedFlags()...).newTenant(t, "kept")
	s := storedInstallation{Live: map[string]string{}, Trashed: map[string]string{}}
	small, large := sharedContents()[0], sharedContents()[3]
	keep := func(in map[string]string, got answer, path, content string) {
		c.expect(got, http.StatusCreated)
		in[path] = digestOf(content)
	}
	jar := func(in map[string]string, repository, pkg, version, suffix, content string) string {
		path := c.mavenPath(repository, pkg, version, mavenFile(pkg, version, suffix))
		keep(in, c.send(http.MethodPut, path, "", content), path, content)
		return path
	}
	tarball := func(in map[string]string, pkg, version, content string) {
		keep(in, c.npmPublish("npm1", pkg, version, content), c.npmPath("npm1", pkg)+"/-/"+npmFile(pkg, version), content)
	}
	image := func(in map[string]string, tag, layer string) string {
		c.expect(c.ociUpload("oci1", "app", small, digestOf(small), false), http.StatusCreated)
		keep(in, c.ociUpload("oci1", "app", layer, digestOf(layer), true), c.ociPath("oci1", "app", "blobs/"+digestOf(layer)), layer)
		keep(in, c.ociPut("oci1", "app", tag, imageOf(small, layer)), c.ociPath("oci1", "app", "manifests/"+tag), imageOf(small, layer))
		return imageOf(small, layer)
	}
	jar(s.Live, "maven1", "org:app", "1.10", ".jar", large)
	jar(s.Live, "maven1", "org:app", "1.10", ".pom", small)
	jar(s.Live, "maven1", "org:app", "1.9-SNAPSHOT", ".jar", "a snapshot")
	c.expect(c.delete(jar(s.Trashed, "maven1", "org:app", "1.10", "-sources.jar", "sources")), http.StatusNoContent)
	jar(s.Trashed, "maven2", "org:old", "1", ".jar", "in a deleted repository")
	c.graphql(`mutation { repositoryDelete(path: "kept/maven2", force: true) { id } }`)

	tarball(s.Trashed, "app", "1.0.0", "a deleted version")
	tarball(s.Live, "app", "2.0.0", large)
	tarball(s.Trashed, "old", "1.0.0", "a deleted package")
	c.expect(c.npmUnpublish("npm1", "app", "1.0.0"), http.StatusOK)
	c.operate(`packagesBulkDelete(input: {repository: "kept/npm1", names: ["old"]})`)

	index := indexOf(image(s.Live, "amd64", large))
	keep(s.Live, c.ociPut("oci1", "app", "latest", index), c.ociPath("oci1", "app", "manifests/latest"), index)
	keep(s.Trashed, c.ociPut("oci1", "app", "untagged", index), c.ociPath("oci1", "app", "manifests/untagged"), index)
	c.expect(c.delete(c.ociPath("oci1", "app", "manifests/untagged")), http.StatusAccepted)
	c.expect(c.delete(c.ociPath("oci1", "app", "manifests/"+digestOf(image(s.Trashed, "old", "a deleted layer")))), http.StatusAccepted)

	c.graphql(`mutation { namespaceUpdate(slug: "kept", input: {quotaBytes: 1000000}) { id } }`)
	s.Token = c.graphql(`mutation { tokenCreate(input: {name: "reader", role: READER, scope: "kept/npm1"}) { secret } }`).Get("secret").Str
	revoked := c.graphql(`mutation { tokenCreate(input: {name: "revoked", role: ADMIN}) { secret token { id } } }`)
	c.graphql(`mutation { tokenRevoke(id: %s) { id } }`, revoked.Get("token.id").Raw)
	_, password, _ := strings.Cut(string(testkit.Must(os.ReadFile(c.flags.credentialsFile()))(t)), "PURSER_PASSWORD=")
	s.RevokedToken, s.Password = revoked.Get("secret").Str, strings.Fields(password)[0]
	s.Inventory, s.installationCopy = json.RawMessage(c.graphql(inventoryQuery).Raw), copyInstallation(t, c.testNode)
	return s
}
