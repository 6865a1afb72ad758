package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/testkit"
)

// deletable is a version or a tag of the package pkg, and the path from which a client reads it.
type deletable struct {
	repository, pkg, name string
	// kind is what the hint calls it, and mutation the start of the mutation that deletes it.
	kind, mutation, path string
}

func (c *tenant) stockDeletables() map[string]deletable {
	image := imageOf("{}", "layer")
	c.stock()
	c.expect(c.npmPublish("npm1", "lib", "2.0.0", "newer"), 200, 201)
	c.expect(c.send(http.MethodPut, c.npmPath("npm1", "-/package/lib/dist-tags/old"), "application/json", `"1.0.0"`), 200, 201)
	for _, version := range []string{"1.0", "2.0"} {
		c.expect(c.send(http.MethodPut, c.mavenPath("maven1", "acme:lib", version, "lib-"+version+".jar"), "", "jar"), 201)
	}
	return map[string]deletable{
		"a Maven version": {"maven1", "acme:lib", "1.0", "version", "versions", c.mavenPath("maven1", "acme:lib", "1.0", "lib-1.0.jar")},
		"an npm version":  {"npm1", "lib", "1.0.0", "version", "versions", c.npmPath("npm1", "lib/-/lib-1.0.0.tgz")},
		"its document":    {"npm1", "lib", "1.0.0", "version", "versions", c.npmPath("npm1", "lib/1.0.0")},
		"a dist-tag":      {"npm1", "lib", "old", "tag", "tags", c.npmPath("npm1", "lib/old")},
		"an image's tag":  {"oci1", "app", "1.0", "tag", "tags", c.ociPath("oci1", "app", "manifests/1.0")},
		"a manifest":      {"oci1", "app", digestOf(image), "version", "manifests", c.ociPath("oci1", "app", "manifests/"+digestOf(image))},
	}
}

// expectHint looks at what a client and resolution say. With no words they must not speak of a delete.
func (c *tenant) expectHint(t *testing.T, item deletable, words ...string) {
	t.Helper()
	got := c.get(item.path)
	c.expect(got, http.StatusNotFound)
	explained := c.graphql(`{ resolution(repository: "acme/%s", package: %q, version: %q) { reason } }`, item.repository, item.pkg, item.name).Raw
	for _, said := range []string{got.body, explained} {
		if strings.Contains(said, "was deleted") != (words != nil) {
			t.Errorf("%s: %s", item.path, said)
		}
		for _, word := range words {
			if !strings.Contains(said, word) {
				t.Errorf("%s: %s\nlacks %q", item.path, said, word)
			}
		}
	}
}

func TestTheTrashHintLastsWhileARestoreWouldWork(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"a Maven version", "an npm version", "its document", "a dist-tag", "an image's tag", "a manifest"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := startNode(t).newTenant(t, "acme")
			item := c.stockDeletables()[name]
			remove := func() string {
				input := `package: %q, names: [%q]`
				if item.mutation == "manifests" {
					input = `image: %q, digests: [%q]`
				}
				id := c.operate(`%sBulkDelete(input: {repository: "acme/%s", `+input+`})`, item.mutation, item.repository, item.pkg, item.name).Get("id").Str
				c.expectHint(t, item, fmt.Sprintf("The %s %s was deleted from acme/%s at 20", item.kind, item.name, item.repository), "Z by admin. Until 20", "tombstonesRestore")
				return id
			}
			c.operate(`operationUndo(id: %q)`, remove())
			c.expect(c.get(item.path), http.StatusOK)
			if said := c.graphql(`{ resolution(repository: "acme/%s", package: %q, version: %q) { outcome reason } }`, item.repository, item.pkg, item.name); said.Get("0.outcome").Str != "ANSWERED" {
				t.Errorf("after a restore, resolution says %s", said.Raw)
			}
			c.operate(`operationPurge(id: %q)`, remove())
			c.expectHint(t, item)
		})
	}
}

func TestTheTrashHintNamesTheRule(t *testing.T) {
	t.Parallel()
	c := startNode(t).newTenant(t, "acme")
	items := c.stockDeletables()
	c.operate(`cleanupRun(repository: "acme/maven1", rules: [{versions: "9.*"}, {versions: "1.*"}])`)
	c.expectHint(t, items["a Maven version"], "by admin in a cleanup (rule 2: ")

	// Neither a name nor a rule is for those who come through a public repository.
	c.graphql(`mutation { repositoryUpdate(path: "acme/maven1", input: {visibility: PUBLIC}) { id }
		repositoryCreate(input: {namespace: "acme", name: "all", format: MAVEN, kind: VIRTUAL, members: ["maven1"], visibility: PUBLIC}) { id } }`)
	for _, got := range []answer{
		c.sendAs("", http.MethodGet, c.mavenPath("all", "acme:lib", "1.0", "lib-1.0.jar"), ""),
		c.askAs("", `{ resolution(repository: "acme/all", package: "acme:lib", version: "1.0") { reason } }`),
	} {
		if !strings.Contains(got.body, "was deleted") || strings.Contains(got.body, "admin") || strings.Contains(got.body, "rule") {
			t.Errorf("%s: %s", got.request, got.body)
		}
	}

	c.graphql(`mutation { repositoryCleanupPolicySet(path: "acme/oci1", policy: {rules: [{versions: "1.*"}], maxSharePercent: 100}) { id } }`)
	testkit.Must(c.Pool.Exec(t.Context(), `UPDATE cleanup_policies SET updated_at = now() - interval '2 days'`))(t)
	testkit.Must(c.Cleanup.StartDueCleanups(t.Context()))(t)
	testkit.Eventually(t, "the scheduled cleanup", func() bool { return c.get(items["a manifest"].path).status == http.StatusNotFound })
	c.expectHint(t, items["an image's tag"], "by a scheduled cleanup (rule 1: ")
}

func TestTheTrashHintOutlastsANewPackageOfTheSameName(t *testing.T) {
	t.Parallel()
	c := startNode(t).newTenant(t, "acme")
	item := c.stockDeletables()["an npm version"]
	c.operate(`packagesBulkDelete(input: {repository: "acme/npm1", names: ["lib"]})`)
	c.expect(c.npmPublish("npm1", "lib", "3.0.0", "anew"), 200, 201)
	c.expectHint(t, item, "The package lib was deleted")
	c.expectHint(t, deletable{repository: "npm1", pkg: "lib", name: "4.0.0", path: c.npmPath("npm1", "lib/-/lib-4.0.0.tgz")})
}
