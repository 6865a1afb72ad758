package pypi

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"slices"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/rest"
	"github.com/purser-registry/purser/rest/resttest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const (
	root      = "/pypi/acme/own/"
	fileLimit = 1 << 20
)

func build(registry *rest.Registry) rest.Protocol { return New(registry, Limits{File: fileLimit}) }

func newServer(t *testing.T) (*resttest.Server, *catalog.Repository) {
	t.Parallel()
	s := resttest.New(t, build)
	return s, s.NewRepository(catalog.NewRepository{Name: "own", Format: Format})
}

func coreOf(name, version, more string) string {
	return "Metadata-Version: 2.1\nName: " + name + "\nVersion: " + version + "\n" + more
}

// zipOf takes names and contents in turn, and does not compress them.
func zipOf(files ...string) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for pair := range slices.Chunk(files, 2) {
		entry, _ := archive.CreateHeader(&zip.FileHeader{Name: pair[0]})
		_, _ = io.WriteString(entry, pair[1])
	}
	_ = archive.Close()
	return packed.Bytes()
}

func wheelOf(metadata string) []byte {
	return zipOf("lib.py", "", "lib-1.dist-info/METADATA", metadata)
}

func sdistOf(metadata string) []byte {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressor)
	for _, name := range []string{"lib-1/lib.egg-info/PKG-INFO", "lib-1/PKG-INFO"} {
		_ = archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(metadata))})
		_, _ = io.WriteString(archive, metadata)
	}
	_, _ = archive.Close(), compressor.Close()
	return packed.Bytes()
}

// formOf is an upload as twine sends it. More fields come in pairs.
func formOf(name, version, filename string, content []byte, more ...string) (body []byte, contentType string) {
	var text bytes.Buffer
	form := multipart.NewWriter(&text)
	for pair := range slices.Chunk(append([]string{":action", "file_upload", "name", name, "version", version, "description", "ignored"}, more...), 2) {
		_ = form.WriteField(pair[0], pair[1])
	}
	file, _ := form.CreateFormFile("content", filename)
	_, _ = file.Write(content)
	_ = form.Close()
	return text.Bytes(), form.FormDataContentType()
}

func upload(s *resttest.Server, at, name, version, filename string, content []byte, more ...string) *resttest.Response {
	s.T.Helper()
	body, contentType := formOf(name, version, filename, content, more...)
	return s.Do(http.MethodPost, at, body, "Content-Type", contentType)
}

func get(s *resttest.Server, path string, headers ...string) *resttest.Response {
	s.T.Helper()
	return s.Do(http.MethodGet, path, nil, headers...)
}

func field(s *resttest.Server, path, query string) string {
	s.T.Helper()
	return gjson.GetBytes(get(s, path, "Accept", jsonType+", text/html;q=0.1").Expect(http.StatusOK).Body, query).Raw
}

func sumOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

func expect(t *testing.T, what string, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("%s:\n got %v\nwant %s", what, got, want)
	}
}
