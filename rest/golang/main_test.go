package golang

import (
	"archive/zip"
	"bytes"
	"io"
	"net/http"
	"slices"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/rest"
	"github.com/purser-registry/purser/rest/resttest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const (
	lib    = "example.com/lib"
	pseudo = "v0.0.0-20200102030405-0123456789ab"
)

func build(registry *rest.Registry) rest.Protocol { return New(registry, Settings{}) }

func newServer(t *testing.T, databases ...Database) (*resttest.Server, *catalog.Repository) {
	t.Parallel()
	s := resttest.New(t, func(registry *rest.Registry) rest.Protocol { return New(registry, Settings{Databases: databases}) })
	s.Reroute(nil)
	return s, s.NewRepository(catalog.NewRepository{Name: "own", Format: Format})
}

// zipOf takes names and contents in turn, and does not compress them.
func zipOf(top string, files ...string) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for pair := range slices.Chunk(files, 2) {
		entry, _ := archive.CreateHeader(&zip.FileHeader{Name: top + pair[0]})
		_, _ = io.WriteString(entry, pair[1])
	}
	_ = archive.Close()
	return packed.Bytes()
}

func moduleOf(path, version, mark string) []byte {
	return zipOf(path+"@"+version+"/", "go.mod", "module "+path+"\n", "lib.go", mark)
}

func put(s *resttest.Server, repository, path, version string, content []byte) *resttest.Response {
	s.T.Helper()
	return s.Do(http.MethodPut, "/go/acme/"+repository+"/"+filePath(path, version+zipExtension), content)
}

func get(s *resttest.Server, repository, path string) *resttest.Response {
	s.T.Helper()
	return s.Do(http.MethodGet, "/go/acme/"+repository+"/"+path, nil)
}

func expectBody(t *testing.T, answer *resttest.Response, want string) {
	t.Helper()
	if got := string(answer.Expect(http.StatusOK).Body); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// purge leaves no row of a package.
func purge(s *resttest.Server, from *catalog.Repository, path string) {
	s.T.Helper()
	ctx := s.T.Context()
	testkit.Check(s.T, s.Catalog.Write(ctx, testkit.Actor(), from.Target(path), func(tx *catalog.Tx) error {
		_, err := tx.PurgePackage(ctx, tx.Package.ID)
		return err
	}))
	if left := s.Count(`SELECT count(*) FROM packages WHERE repository_id = $1 AND name = $2`, from.ID, path); left > 0 {
		s.T.Fatalf("%s was not purged", path)
	}
}
