package helm

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/rest"
	"github.com/purser-registry/purser/rest/resttest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const (
	root       = "/helm/acme/own/"
	chartLimit = 1 << 20
)

func build(registry *rest.Registry) rest.Protocol { return New(registry, Limits{Chart: chartLimit}) }

func newServer(t *testing.T) (*resttest.Server, *catalog.Repository) {
	t.Parallel()
	s := resttest.New(t, build)
	return s, s.NewRepository(catalog.NewRepository{Name: "own", Format: Format})
}

// tarOf takes names and contents in turn, and does not compress them.
func tarOf(files ...string) []byte {
	var packed bytes.Buffer
	compressor, _ := gzip.NewWriterLevel(&packed, gzip.NoCompression)
	archive := tar.NewWriter(compressor)
	for pair := range slices.Chunk(files, 2) {
		_ = archive.WriteHeader(&tar.Header{Name: pair[0], Size: int64(len(pair[1]))})
		_, _ = io.WriteString(archive, pair[1])
	}
	_, _ = archive.Close(), compressor.Close()
	return packed.Bytes()
}

func chartOf(name, version, more string, files ...string) []byte {
	return tarOf(append([]string{name + "/Chart.yaml", "apiVersion: v2\nname: " + name + "\nversion: " + version + "\n" + more}, files...)...)
}

func provenanceOf(name, version string, packed []byte) []byte {
	return fmt.Appendf(nil, "%s\nHash: SHA512\n\nkeywords:\n- - web\nname: %s\nversion: %s\n\n...\nfiles:\n  %s: sha256:%s\n%s\n\nc2lnbmVk\n-----END PGP SIGNATURE-----",
		messageStart, name, version, fileName(name, version), sumOf(packed), signatureStart)
}

func sumOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

func get(s *resttest.Server, path string) *resttest.Response {
	s.T.Helper()
	return s.Do(http.MethodGet, path, nil)
}

func post(s *resttest.Server, packed []byte) *resttest.Response {
	s.T.Helper()
	return s.Do(http.MethodPost, root+"api/charts", packed)
}

// postForm takes fields and contents in turn.
func postForm(s *resttest.Server, fields ...string) *resttest.Response {
	s.T.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for pair := range slices.Chunk(fields, 2) {
		file, _ := form.CreateFormFile(pair[0], "upload")
		_, _ = io.WriteString(file, pair[1])
	}
	_ = form.Close()
	return s.Do(http.MethodPost, root+"api/charts", body.Bytes(), "Content-Type", form.FormDataContentType())
}

// entriesIn requires that an index reads the same as JSON and as YAML, which older clients take it for.
func entriesIn(t testing.TB, body []byte) map[string][]entry {
	t.Helper()
	var asJSON, asYAML struct{ Entries map[string][]entry }
	testkit.Check(t, json.Unmarshal(body, &asJSON))
	testkit.Check(t, yaml.Unmarshal(body, &asYAML))
	if !reflect.DeepEqual(asJSON, asYAML) {
		t.Errorf("as JSON it is %.500v, and as YAML %.500v", fmt.Sprint(asJSON), fmt.Sprint(asYAML))
	}
	return asJSON.Entries
}

// expectLinks looks at all that a repository lists, in order.
func expectLinks(s *resttest.Server, repository, want string) {
	s.T.Helper()
	entries := entriesIn(s.T, get(s, "/helm/acme/"+repository+"/index.yaml").Expect(http.StatusOK).Body)
	var links []string
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		for _, each := range entries[name] {
			links = append(links, each.URLs...)
		}
	}
	expect(s.T, "the index of "+repository, strings.Join(links, " "), want)
}

func expect(t testing.TB, what string, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("%s:\n got %v\nwant %s", what, got, want)
	}
}
