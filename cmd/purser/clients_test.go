package main

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	v1 "github.com/opencontainers/image-spec/specs-go/v1"
	"github.com/tidwall/gjson"

	"github.com/purser-registry/purser/internal/testkit"
)

// tenant speaks all the protocols to one namespace. Any 5xx ends the test.
type tenant struct {
	*testNode
	t    testkit.Reporter
	slug string
}

func formatOf(repository string) string { return strings.ToUpper(strings.TrimRight(repository, "12")) }

func repositoryNames() []string { return []string{"maven1", "maven2", "npm1", "oci1", "oci2"} }

func (n *testNode) newTenant(t testkit.Reporter, slug string) *tenant {
	c := &tenant{testNode: n, t: t, slug: slug}
	c.graphql(`mutation { namespaceCreate(input: {slug: %q}) { id } }`, slug)
	for _, name := range repositoryNames() {
		c.createRepository(name)
	}
	return c
}

func (c *tenant) createRepository(name string) {
	c.graphql(`mutation { repositoryCreate(input: {namespace: %q, name: %q, format: %s}) { id } }`, c.slug, name, formatOf(name))
}

type answer struct {
	request, location, body string
	status                  int
}

func (c *tenant) send(method, path, contentType, body string) answer {
	c.t.Helper()
	request, err := http.NewRequest(method, c.url+path, strings.NewReader(body))
	if err != nil {
		c.t.Fatalf("%v", err)
	}
	request.Header = http.Header{"Authorization": {"Bearer " + adminToken}, "Content-Type": {contentType}}
	response, err := c.client.Do(request)
	if err != nil {
		c.t.Fatalf("%v", err)
	}
	defer response.Body.Close()
	read, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode >= http.StatusInternalServerError {
		c.t.Fatalf("%s %s: %s (%v): %s", method, path, response.Status, err, read)
	}
	return answer{request: method + " " + path, location: response.Header.Get("Location"), body: string(read), status: response.StatusCode}
}

func (c *tenant) get(path string) answer    { return c.send(http.MethodGet, path, "", "") }
func (c *tenant) delete(path string) answer { return c.send(http.MethodDelete, path, "", "") }

func (c *tenant) expect(got answer, statuses ...int) {
	c.t.Helper()
	if !slices.Contains(statuses, got.status) {
		c.t.Fatalf("%s: status %d, want one of %v; body %.300s", got.request, got.status, statuses, got.body)
	}
}

// graphql requires a query to succeed, and returns its first field.
func (c *tenant) graphql(format string, args ...any) gjson.Result {
	c.t.Helper()
	query := fmt.Sprintf(format, args...)
	got := c.send(http.MethodPost, "/graphql", "application/json", encode(map[string]string{"query": query}))
	if got.status != http.StatusOK || gjson.Get(got.body, "errors").Exists() {
		c.t.Fatalf("%s: %s", query, got.body)
	}
	return gjson.Get(got.body, "data.@values.0")
}

// operate runs a mutation that returns an operation, and requires that to succeed.
func (c *tenant) operate(format string, args ...any) gjson.Result {
	c.t.Helper()
	id := c.graphql("mutation { "+format+" { id } }", args...).Get("id").Str
	var operation gjson.Result
	testkit.Eventually(c.t, "operation "+id, func() bool {
		operation = c.graphql(`{ operation(id: %q) { id state error finishedAt totalCount reclaimableBytes entries { nodes { name outcome message } } } }`, id)
		return operation.Get("finishedAt").Str != ""
	})
	if operation.Get("state").Str != "SUCCEEDED" {
		c.t.Fatalf("%s: %s", fmt.Sprintf(format, args...), operation.Raw)
	}
	return operation
}

func encode(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

func digestOf(content string) string { return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(content))) }

// sharedContents are the bytes of every file of every format, so each is fit to be a POM. No two
// sets of them have the same size, and the last two are too large to live in a row.
func sharedContents() (contents []string) {
	for _, size := range []int{100, 1_000, 4_000, 17_000, 30_000} {
		contents = append(contents, fmt.Sprintf("%-*s", size, "<project/>"))
	}
	return contents
}

// mavenPath is that of a version's directory, or of a file in it.
func (c *tenant) mavenPath(repository, pkg, version, file string) string {
	return fmt.Sprintf("/maven/%s/%s/%s/%s/%s", c.slug, repository, strings.ReplaceAll(pkg, ":", "/"), version, file)
}

func mavenFile(pkg, version, suffix string) string {
	_, artifact, _ := strings.Cut(pkg, ":")
	return artifact + "-" + version + suffix
}

func (c *tenant) npmPath(repository, pkg string) string {
	return fmt.Sprintf("/npm/%s/%s/%s", c.slug, repository, pkg)
}

func npmFile(pkg, version string) string { return pkg + "-" + version + ".tgz" }

func npmBody(pkg, version, content string) string {
	return fmt.Sprintf(
		`{"name": %[1]q, "dist-tags": {"latest": %[2]q}, "versions": {%[2]q: {"name": %[1]q, "version": %[2]q}}, "_attachments": {%q: {"data": %q}}}`,
		pkg, version, npmFile(pkg, version), base64.StdEncoding.EncodeToString([]byte(content)))
}

func (c *tenant) npmPublish(repository, pkg, version, content string) answer {
	return c.send(http.MethodPut, c.npmPath(repository, pkg), "application/json", npmBody(pkg, version, content))
}

// npmUnpublish does as npm does: it takes the whole package if no version is given, or none would be left.
func (c *tenant) npmUnpublish(repository, pkg, version string) answer {
	packument := c.get(c.npmPath(repository, pkg) + "?write=true")
	if packument.status != http.StatusOK {
		return packument
	}
	path, kept := c.npmPath(repository, pkg)+"/-rev/"+gjson.Get(packument.body, "_rev").Str, map[string]struct{}{}
	for name := range gjson.Get(packument.body, "versions").Map() {
		kept[name] = struct{}{}
	}
	if delete(kept, version); version == "" || len(kept) == 0 {
		return c.delete(path)
	}
	return c.send(http.MethodPut, path, "application/json", encode(map[string]any{"versions": kept}))
}

func (c *tenant) ociPath(repository, image, rest string) string {
	return fmt.Sprintf("/v2/%s/%s/%s/%s", c.slug, repository, image, rest)
}

func (c *tenant) ociUpload(repository, image, content, digest string, chunked bool) answer {
	const binary = "application/octet-stream"
	if !chunked {
		return c.send(http.MethodPost, c.ociPath(repository, image, "blobs/uploads/?digest="+digest), binary, content)
	}
	session := c.send(http.MethodPost, c.ociPath(repository, image, "blobs/uploads/"), binary, "")
	if session.status == http.StatusAccepted {
		session = c.send(http.MethodPatch, session.location, binary, content)
	}
	if session.status != http.StatusAccepted {
		return session
	}
	return c.send(http.MethodPut, session.location+"?digest="+digest, binary, "")
}

func (c *tenant) ociMount(repository, image, content, fromRepository, fromImage string) answer {
	query := fmt.Sprintf("blobs/uploads/?mount=%s&from=%s/%s/%s", digestOf(content), c.slug, fromRepository, fromImage)
	return c.send(http.MethodPost, c.ociPath(repository, image, query), "", "")
}

// ociPut pushes a manifest under a tag, or without one by its digest.
func (c *tenant) ociPut(repository, image, tag, manifest string) answer {
	path := c.ociPath(repository, image, "manifests/"+cmp.Or(tag, digestOf(manifest)))
	return c.send(http.MethodPut, path, gjson.Get(manifest, "mediaType").Str, manifest)
}

func descriptor(mediaType, content string) string {
	return fmt.Sprintf(`{"mediaType": %q, "digest": %q, "size": %d}`, mediaType, digestOf(content), len(content))
}

func imageOf(config, layer string) string {
	return fmt.Sprintf(`{"schemaVersion": 2, "mediaType": %q, "config": %s, "layers": [%s]}`,
		v1.MediaTypeImageManifest, descriptor(v1.MediaTypeImageConfig, config), descriptor(v1.MediaTypeImageLayer, layer))
}

// foreignImageOf has a layer that clients need not push.
func foreignImageOf(config, layer string) string {
	return strings.Replace(imageOf(config, layer), v1.MediaTypeImageLayer, "application/vnd.docker.image.rootfs.foreign.diff.tar.gzip", 1)
}

func signatureOf(config, manifest string) string {
	return fmt.Sprintf(`{"schemaVersion": 2, "mediaType": %q, "config": %s, "layers": [], "subject": %s}`,
		v1.MediaTypeImageManifest, descriptor(v1.MediaTypeImageConfig, config), descriptor(gjson.Get(manifest, "mediaType").Str, manifest))
}

func indexOf(children ...string) string {
	var listed []string
	for _, child := range children {
		listed = append(listed, descriptor(gjson.Get(child, "mediaType").Str, child))
	}
	return fmt.Sprintf(`{"schemaVersion": 2, "mediaType": %q, "manifests": [%s]}`, v1.MediaTypeImageIndex, strings.Join(listed, ", "))
}
