package cargo

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/rest"
	"github.com/purser-registry/purser/rest/resttest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const (
	root       = "/cargo/acme/own/"
	crateLimit = 2 << 20
)

func build(registry *rest.Registry) rest.Protocol { return New(registry, Limits{Crate: crateLimit}) }

func newServer(t *testing.T) (*resttest.Server, *catalog.Repository) {
	t.Parallel()
	s := resttest.New(t, build)
	return s, s.NewRepository(catalog.NewRepository{Name: "own", Format: Format})
}

// tarOf takes names and contents in turn, and does not compress them. A content that starts with -> makes a link.
func tarOf(files ...string) []byte {
	var packed bytes.Buffer
	compressor, _ := gzip.NewWriterLevel(&packed, gzip.NoCompression)
	archive := tar.NewWriter(compressor)
	for pair := range slices.Chunk(files, 2) {
		if target, ok := strings.CutPrefix(pair[1], "->"); ok {
			_ = archive.WriteHeader(&tar.Header{Name: pair[0], Typeflag: tar.TypeSymlink, Linkname: target})
			continue
		}
		_ = archive.WriteHeader(&tar.Header{Name: pair[0], Size: int64(len(pair[1]))})
		_, _ = io.WriteString(archive, pair[1])
	}
	_, _ = archive.Close(), compressor.Close()
	return packed.Bytes()
}

func manifestOf(name, version string) string {
	return fmt.Sprintf("[package]\nname = %q\nversion = %q\n", name, version)
}

func crateWith(name, version, description string) []byte {
	top := name + "-" + version + "/"
	return tarOf(top+"Cargo.toml", manifestOf(name, version)+fmt.Sprintf("description = %q\nlicense = 'MIT'\nkeywords = ['gadgets']\n", description), top+"README.md", "# Read me")
}

func bodyOf(metadata string, crate []byte) (body []byte) {
	for _, part := range [][]byte{[]byte(metadata), crate} {
		body = append(binary.LittleEndian.AppendUint32(body, uint32(len(part))), part...)
	}
	return body
}

func metadataOf(name, version, more string) string {
	return fmt.Sprintf(`{"name":%q,"vers":%q%s}`, name, version, more)
}

func publish(s *resttest.Server, at, name, version, more string) *resttest.Response {
	s.T.Helper()
	return s.Do(http.MethodPut, at+"api/v1/crates/new", bodyOf(metadataOf(name, version, more), crateWith(name, version, "A library")))
}

func get(s *resttest.Server, path string, headers ...string) *resttest.Response {
	s.T.Helper()
	return s.Do(http.MethodGet, path, nil, headers...)
}

func downloadPath(name, version string) string {
	return "api/v1/crates/" + name + "/" + version + "/download"
}

func sumOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

func expect(t *testing.T, what string, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("%s:\n got %v\nwant %s", what, got, want)
	}
}
