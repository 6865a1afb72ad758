package catalog_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/purser-registry/purser/internal/accounting"
	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/trash"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// onDisk is a size at which a blob has a file.
const onDisk = blob.InlineLimit + 1

// shelf is one repository of a kit.
type shelf struct {
	*testkit.Kit
	repository *catalog.Repository
}

func newShelf(t *testing.T) shelf {
	t.Parallel()
	return shelf{Kit: testkit.New(t)}.another("one", catalog.RepositorySettings{})
}

func (s shelf) another(name string, settings catalog.RepositorySettings) shelf {
	return shelf{s.Kit, s.NewRepository(catalog.NewRepository{Name: name, Format: "TEST", RepositorySettings: settings})}
}

func content(fill byte, size int) []byte { return bytes.Repeat([]byte{fill}, size) }

func digestOf(content []byte) string { return fmt.Sprintf("sha256:%x", sha256.Sum256(content)) }

// file is the publication of one file of a version that gathers its files one by one.
func (s shelf) file(pkg, version, name string, content []byte) catalog.Publication {
	return catalog.Publication{
		Package: pkg, Version: &catalog.NewVersion{Name: version, SortKey: []byte(version)},
		Files: []catalog.NewFile{{Name: name, Upload: s.Upload(content)}},
	}
}

func (s shelf) put(pkg, version, name string, content []byte) {
	s.T.Helper()
	testkit.Check(s.T, s.publish(s.file(pkg, version, name, content)))
}

func (s shelf) publish(publication catalog.Publication) error {
	return s.Publish(s.repository, publication)
}

// manifest is the publication of a version of "image" that is named by its body.
func (s shelf) manifest(body []byte, tag string, layers ...[]byte) catalog.Publication {
	publication := catalog.Publication{
		Package: "image", Version: &catalog.NewVersion{Name: digestOf(body), Identity: catalog.ContentAddressed},
		Files: []catalog.NewFile{{Name: "manifest", Role: catalog.RoleManifest, Upload: s.Upload(body)}},
	}
	if tag != "" {
		publication.Tags = []catalog.NewTag{{Name: tag}}
	}
	for _, layer := range layers {
		publication.Files = append(publication.Files, catalog.NewFile{Name: digestOf(layer), Role: catalog.RoleLayer, Digest: digestOf(layer)})
	}
	return publication
}

func (s shelf) index(body []byte, children ...[]byte) catalog.Publication {
	publication := s.manifest(body, "")
	for _, child := range children {
		publication.Children = append(publication.Children, catalog.Child{Name: digestOf(child)})
	}
	return publication
}

func (s shelf) hold(pkg string, content []byte) {
	s.T.Helper()
	upload := s.Upload(content)
	defer s.Blobs.Discard(s.T.Context(), upload)
	testkit.Check(s.T, s.Catalog.Hold(s.T.Context(), testkit.Actor(), s.repository, pkg, upload))
}

func (s shelf) write(pkg string, write func(*catalog.Tx) error) error {
	return s.Catalog.Write(s.T.Context(), testkit.Actor(), s.repository.Target(pkg), write)
}

func (s shelf) trash(pkg, version string) {
	s.T.Helper()
	testkit.Check(s.T, s.write(pkg, func(tx *catalog.Tx) error { return trash.In(tx).Version(s.T.Context(), version) }))
}

func (s shelf) updateNamespace(change func(*catalog.Namespace)) {
	s.T.Helper()
	testkit.Must(s.Catalog.UpdateNamespace(s.T.Context(), testkit.Actor(), s.Namespace.ID, change))(s.T)
}

func (s shelf) find(pkg string, ref catalog.FileRef) (*catalog.File, error) {
	return s.Catalog.File(s.T.Context(), s.repository.Target(pkg), ref)
}

func (s shelf) findBlob(content []byte) (*catalog.File, error) {
	return s.Catalog.Blob(s.T.Context(), s.repository.Target("image"), digestOf(content))
}

func (s shelf) expectContent(pkg string, ref catalog.FileRef, want []byte) {
	s.T.Helper()
	file := testkit.Must(s.find(pkg, ref))(s.T)
	if got := testkit.Must(s.Blobs.ReadAll(s.T.Context(), &file.Blob))(s.T); !bytes.Equal(got, want) {
		s.T.Errorf("%s %+v holds %.20q, want %.20q", pkg, ref, got, want)
	}
}

// expectCounters checks the four counters against the given figures, and all others against a recount.
func (s shelf) expectCounters(artifacts, sizeBytes, components, deduplicatedBytes int64) {
	s.T.Helper()
	want := accounting.Delta{Artifacts: artifacts, SizeBytes: sizeBytes, Components: components, DeduplicatedBytes: deduplicatedBytes}
	if got := s.Counters(s.repository); got != want {
		s.T.Errorf("the counters of %s are %+v, want %+v", s.repository.Name, got, want)
	}
	s.CheckBooks()
}

func expectFault(t testing.TB, err error, code fault.Code, texts ...string) {
	t.Helper()
	if !fault.Is(err, code) {
		t.Fatalf("got %v, want %s", err, code)
	}
	for _, text := range texts {
		if !strings.Contains(err.Error(), text) {
			t.Errorf("%q lacks %q", err, text)
		}
	}
}

func errorOf[T any](_ T, err error) error { return err }

// race publishes all at once. Every body has arrived beforehand, so only the transactions compete.
func (s shelf) race(count int, publication func(i int) catalog.Publication) []error {
	errs, start := make([]error, count), make(chan struct{})
	var writers sync.WaitGroup
	for i := range count {
		ready := publication(i)
		writers.Go(func() {
			<-start
			errs[i] = s.publish(ready)
		})
	}
	close(start)
	writers.Wait()
	return errs
}
