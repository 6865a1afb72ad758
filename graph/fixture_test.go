package graph

import (
	"bytes"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/trash"
)

// stocked is a server with something of every kind. Files of one size have the same content.
type stocked struct {
	*server
	images, jars, js, vault *catalog.Repository
}

func newStocked(t *testing.T) *stocked {
	t.Helper()
	s := &stocked{server: newServer(t)}
	s.images = s.NewRepository(catalog.NewRepository{Name: "images", Format: "OCI", RepositorySettings: catalog.RepositorySettings{ImmutableTags: []string{"v*", "sig*"}}})
	s.jars = s.NewRepository(catalog.NewRepository{Name: "jars", Format: "MAVEN"})
	s.js = s.NewRepository(catalog.NewRepository{Name: "js", Format: "NPM", RepositorySettings: catalog.RepositorySettings{Visibility: catalog.Public}})
	s.vault = s.repositoryIn(s.NewNamespace("rival"), "vault")

	s.stockImage(s.images, "app")
	s.publish(s.jars, catalog.Publication{
		Package: "com.acme:app", Version: &catalog.NewVersion{Name: "1.0", SortKey: []byte{1}},
		Files: []catalog.NewFile{s.file("app.pom", "", 30), s.file("app.jar", "", 1000)},
	})
	s.publish(s.js, catalog.Publication{
		Package: "left-pad", Listing: &catalog.Listing{Description: "Pads", Keywords: []string{"pad"}},
		Version: &catalog.NewVersion{
			Name: "1.10.0", SortKey: []byte{1, 10}, Readme: []byte("# Pad <b>"),
			Metadata: []byte(`{"License": "MIT", "Deprecated": "use padStart", "Dependencies": [{"Name": "a", "Range": "^1", "Kind": "PEER"}]}`),
		},
		Files: []catalog.NewFile{s.file("pad.tgz", "", 41)},
	})
	s.publish(s.js, catalog.Publication{
		Package: "left-pad", Version: &catalog.NewVersion{Name: "2.0.0-rc", SortKey: []byte{2}, Prerelease: true},
		Files: []catalog.NewFile{s.file("pad.tgz", "", 42)},
	})
	s.publish(s.js, catalog.Publication{
		Package: "left-pad", Version: &catalog.NewVersion{Name: "1.9.0", SortKey: []byte{1, 9}},
		Files: []catalog.NewFile{s.file("pad.tgz", "", 40)},
	})
	s.stockImage(s.vault, "app")
	return s
}

func (s *server) repositoryIn(namespace *catalog.Namespace, name string) *catalog.Repository {
	s.t.Helper()
	return testkit.Must(s.Catalog.CreateRepository(s.t.Context(), testkit.Actor(), namespace.ID, catalog.NewRepository{Name: name, Format: "OCI"}))(s.t)
}

// stockImage publishes an index of two images that share a layer, with an SBOM and a signature.
func (s *server) stockImage(repository *catalog.Repository, image string) {
	s.t.Helper()
	manifest := func(version catalog.NewVersion, size int, publication catalog.Publication) {
		version.MediaType, version.SortKey = "manifest", []byte{}
		publication.Package, publication.Version = image, &version
		publication.Files = append(publication.Files, s.file("body", catalog.RoleManifest, size))
		s.publish(repository, publication)
	}
	manifest(catalog.NewVersion{Name: "amd", Platform: "linux/amd64"}, 1, catalog.Publication{
		Files: []catalog.NewFile{s.file("cfg", catalog.RoleConfig, 10), s.file("z-base", catalog.RoleLayer, 1000), s.file("a-top", catalog.RoleLayer, 100)},
	})
	manifest(catalog.NewVersion{Name: "arm"}, 2, catalog.Publication{Files: []catalog.NewFile{s.file("z-base", catalog.RoleLayer, 1000)}})
	manifest(catalog.NewVersion{Name: "index", Metadata: []byte(`{"Annotations": {"b": "2", "a": "1"}}`)}, 3, catalog.Publication{
		Children: []catalog.Child{{Name: "arm", Platform: "linux/arm64"}, {Name: "amd"}, {Name: "arm", Platform: "linux/arm64"}},
		Tags:     []catalog.NewTag{{Name: "v1"}, {Name: "edge"}},
	})
	manifest(catalog.NewVersion{Name: "sbom", SubjectDigest: "index", ArtifactType: "spdx"}, 4, catalog.Publication{})
	manifest(catalog.NewVersion{Name: "signature"}, 5, catalog.Publication{Tags: []catalog.NewTag{{Name: "sig-index", SubjectDigest: "index"}}})
}

func (s *server) file(name, role string, size int) catalog.NewFile {
	return catalog.NewFile{Name: name, Role: role, Upload: s.Upload(bytes.Repeat([]byte("x"), size))}
}

func (s *server) publish(repository *catalog.Repository, publication catalog.Publication) {
	s.t.Helper()
	testkit.Check(s.t, s.Publish(repository, publication))
}

func (s *server) trashVersion(repository *catalog.Repository, pkg, name string) {
	s.t.Helper()
	testkit.Check(s.t, s.Catalog.Write(s.t.Context(), testkit.Actor(), repository.Target(pkg), func(tx *catalog.Tx) error {
		return trash.In(tx).Version(s.t.Context(), name)
	}))
}

// queue starts an operation that nothing runs.
func (s *server) queue(repository *catalog.Repository, kind operations.Kind) *operations.Operation {
	s.t.Helper()
	spec := operations.Spec{NamespaceID: repository.Namespace.ID, RepositoryID: repository.ID, Kind: kind, Description: "in " + repository.Name}
	return testkit.Must(s.Operations.Start(s.t.Context(), testkit.Actor(), spec))(s.t)
}

func (s *server) exec(statement string, args ...any) {
	s.t.Helper()
	testkit.Must(s.Pool.Exec(s.t.Context(), statement, args...))(s.t)
}

func inPackage(path, name, selection string) string {
	return `{ repository(path: "` + path + `") { package(name: "` + name + `") { ` + selection + ` } } }`
}
