package accounting_test

import (
	"bytes"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// newStocked returns a kit whose repository holds versions 1 and 2 of lib, of 100 and 20 bytes.
func newStocked(t *testing.T) (*testkit.Kit, *catalog.Repository) {
	t.Parallel()
	k := testkit.New(t)
	repository := k.NewRepository(catalog.NewRepository{Name: "libs", Format: "TEST"})
	put(k, repository, "1", 100)
	put(k, repository, "2", 20)
	return k, repository
}

func put(k *testkit.Kit, repository *catalog.Repository, version string, size int) {
	k.T.Helper()
	testkit.Check(k.T, k.Publish(repository, catalog.Publication{
		Package: "lib", Version: &catalog.NewVersion{Name: version},
		Files: []catalog.NewFile{{Name: "jar", Overwrite: true, Upload: k.Upload(bytes.Repeat([]byte("x"), size))}},
	}))
}

func exec(k *testkit.Kit, statements string) {
	k.T.Helper()
	testkit.Must(k.Pool.Exec(k.T.Context(), statements))(k.T)
}
