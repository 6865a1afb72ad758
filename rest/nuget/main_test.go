package nuget

import (
	"archive/zip"
	"bytes"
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
	own          = "/nuget/acme/own/"
	packageLimit = 2 << 20
)

func build(registry *rest.Registry) rest.Protocol {
	return New(registry, Limits{Package: packageLimit})
}

func newServer(t *testing.T) (*resttest.Server, *catalog.Repository) {
	t.Parallel()
	s := resttest.New(t, build)
	return s, s.NewRepository(catalog.NewRepository{Name: "own", Format: Format})
}

func nuspecOf(id, version, more string) string {
	return "\ufeff" + `<?xml version="1.0" encoding="utf-8"?><package xmlns="http://schemas.microsoft.com/packaging/2013/05/nuspec.xsd"><metadata><id>` +
		id + "</id><version>" + version + "</version>" + more + "</metadata></package>"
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

func nupkgOf(id, version, more string, files ...string) []byte {
	return zipOf(append(files, "Lib.nuspec", nuspecOf(id, version, more))...)
}

func push(s *resttest.Server, at string, content []byte, headers ...string) *resttest.Response {
	s.T.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, _ := form.CreateFormFile("package", "package.nupkg")
	_, _ = file.Write(content)
	_ = form.Close()
	return s.Do(http.MethodPut, at, body.Bytes(), append(headers, "Content-Type", form.FormDataContentType())...)
}

func publish(s *resttest.Server, id, version, more string) {
	s.T.Helper()
	push(s, own+"publish/", nupkgOf(id, version, more)).Expect(http.StatusCreated)
}

func get(s *resttest.Server, path string) *resttest.Response {
	s.T.Helper()
	return s.Do(http.MethodGet, path, nil)
}

func field(s *resttest.Server, path, query string) gjson.Result {
	s.T.Helper()
	body := get(s, path).Expect(http.StatusOK).Body
	if !gjson.ValidBytes(body) {
		s.T.Fatalf("%s is not JSON: %.500s", path, body)
	}
	return gjson.GetBytes(body, query)
}

func expect(t *testing.T, what string, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("%s:\n got %v\nwant %s", what, got, want)
	}
}
