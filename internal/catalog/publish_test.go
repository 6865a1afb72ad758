package catalog_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestSealedVersion(t *testing.T) {
	s := newShelf(t)
	sealed := func(version string) catalog.Publication {
		publication := s.file("lib", version, "lib.tgz", []byte(version))
		publication.Version.Identity, publication.Version.Metadata, publication.Version.Readme = catalog.Sealed, []byte(`{"b":1,"a":2}`), []byte("# Lib")
		publication.Listing, publication.FirstTags = &catalog.Listing{Description: "version " + version}, []catalog.NewTag{{Name: "latest"}}
		return publication
	}
	testkit.Check(t, s.publish(sealed("2")))
	testkit.Check(t, s.publish(sealed("1")))
	expectFault(t, s.publish(sealed("2")), fault.Conflict, "already published")

	pkg, readme, err := s.Catalog.PackageWithReadme(t.Context(), s.repository.Target("lib"))
	testkit.Check(t, err)
	versions := s.Versions(pkg)
	if pkg.Description != "version 2" || len(versions) != 2 || versions[0].Name != "1" || len(versions[0].Tags) != 0 ||
		!slices.Equal(versions[1].Tags, []string{"latest"}) || string(versions[0].Metadata) != `{"b":1,"a":2}` {
		t.Errorf("got %+v with %+v", pkg, versions)
	}
	if string(readme) != "# Lib" {
		t.Errorf("the README is %q", readme)
	}

	s.trash("lib", "1")
	s.trash("lib", "2")
	expectFault(t, errorOf(s.Catalog.Package(t.Context(), s.repository.Target("lib"))), fault.NotFound)
	testkit.Check(t, s.publish(sealed("1")))
	s.expectContent("lib", catalog.FileRef{Tag: "latest", Name: "lib.tgz"}, []byte("1"))
	s.expectCounters(1, 2, 3, 2)
}

func TestFilesOutsideVersions(t *testing.T) {
	s := newShelf(t)
	for _, pkg := range []string{"", "lib"} {
		for _, body := range []string{"old", "newer", ""} {
			file := catalog.NewFile{Name: "catalog.xml", Overwrite: true, Upload: s.Upload([]byte(body))}
			testkit.Check(t, s.publish(catalog.Publication{Package: pkg, Files: []catalog.NewFile{file}}))
			s.expectContent(pkg, catalog.FileRef{Name: "catalog.xml"}, []byte(body))
		}
	}
	s.expectCounters(0, 0, 0, 8)
}

func TestVersionPolicy(t *testing.T) {
	s := newShelf(t)
	for name, policy := range map[string]catalog.VersionPolicy{"releases": catalog.ReleasesOnly, "snapshots": catalog.SnapshotsOnly} {
		strict := s.another(name, catalog.RepositorySettings{VersionPolicy: policy})
		publication := s.file("lib", "1", "jar", []byte("x"))
		publication.Version.Prerelease = policy == catalog.ReleasesOnly
		expectFault(t, strict.publish(publication), fault.Invalid, "only "+name)
		publication.Version.Prerelease = !publication.Version.Prerelease
		testkit.Check(t, strict.publish(publication))
	}
}

func TestTagsMoveUnlessImmutable(t *testing.T) {
	s := newShelf(t).another("strict", catalog.RepositorySettings{ImmutableTags: []string{"v*", "*.sig"}})
	first, second := []byte("first"), []byte("second")
	for _, tag := range []catalog.NewTag{{Name: "latest"}, {Name: "x.sig", SubjectDigest: digestOf(nil)}} {
		for _, body := range [][]byte{first, second} {
			publication := s.manifest(body, "")
			publication.Tags = []catalog.NewTag{tag}
			testkit.Check(t, s.publish(publication))
			s.expectContent("image", catalog.FileRef{Tag: tag.Name, Name: "manifest"}, body)
		}
	}
	testkit.Check(t, s.publish(s.manifest(first, "v1")))
	testkit.Check(t, s.publish(s.manifest(first, "v1")))
	expectFault(t, s.publish(s.manifest([]byte("third"), "v1")), fault.Conflict, "immutable")
	setTag := func(name string) error {
		return s.write("image", func(tx *catalog.Tx) error {
			return tx.SetTag(t.Context(), catalog.NewTag{Name: name}, testkit.Must(tx.Version(t.Context(), digestOf(second)))(t))
		})
	}
	expectFault(t, setTag("v1"), fault.Conflict, "immutable")
	testkit.Check(t, setTag("v2"))
	s.expectContent("image", catalog.FileRef{Tag: "v1", Name: "manifest"}, first)
	s.expectContent("image", catalog.FileRef{Tag: "v2", Name: "manifest"}, second)
	s.expectCounters(2, 11, 2, 11)
}

func TestPushingATrashedDigestRevivesItWithoutItsTags(t *testing.T) {
	s := newShelf(t)
	body, layer := []byte("manifest"), content('l', 100)
	s.hold("image", layer)
	testkit.Check(t, s.publish(s.manifest(body, "old", layer)))
	s.trash("image", digestOf(body))
	expectFault(t, errorOf(s.findBlob(layer)), fault.NotFound)

	testkit.Check(t, s.publish(s.manifest(body, "new", layer)))
	s.expectCounters(1, 108, 1, 108)
	s.expectContent("image", catalog.FileRef{Tag: "new", Name: "manifest"}, body)
	expectFault(t, errorOf(s.find("image", catalog.FileRef{Tag: "old", Name: "manifest"})), fault.NotFound)
	testkit.Must(s.findBlob(layer))(t)
	if all, old := s.Count(`SELECT count(*) FROM tombstones`), s.Count(`SELECT count(*) FROM tombstones WHERE kind = 'TAG' AND name = 'old'`); all != 1 || old != 1 {
		t.Errorf("%d tombstones are left, %d of them the old tag's, want just that", all, old)
	}
}

func TestIndexNeverLacksAChild(t *testing.T) {
	s := newShelf(t)
	child, inner, outer := []byte("child"), []byte("inner"), []byte("outer")
	missing, ok := errors.AsType[*catalog.MissingError](s.publish(s.index(inner, child)))
	if !ok || !slices.Equal(missing.Digests, []string{digestOf(child)}) {
		t.Fatalf("got %v, want the child reported missing", missing)
	}
	s.expectCounters(0, 0, 0, 0)

	testkit.Check(t, s.publish(s.manifest(child, "")))
	testkit.Check(t, s.publish(s.index(inner, child, child)))
	s.trash("image", digestOf(inner))
	s.trash("image", digestOf(child))
	testkit.Check(t, s.publish(s.index(outer, inner)))
	s.expectContent("image", catalog.FileRef{Version: digestOf(child), Name: "manifest"}, child)
	s.expectCounters(3, 15, 3, 15)
}

func TestDownloadTimes(t *testing.T) {
	s := newShelf(t)
	s.put("lib", "1", "jar", []byte("1"))
	s.put("lib", "2", "jar", []byte("2"))
	s.Catalog.NoteDownload(testkit.Must(s.find("lib", catalog.FileRef{Version: "1", Name: "jar"}))(t))
	stamped := func() int64 {
		testkit.Check(t, s.Catalog.FlushDownloads(t.Context()))
		return s.Count(`SELECT (SELECT count(last_downloaded_at) FROM versions) + (SELECT count(last_downloaded_at) FROM packages)`)
	}
	testkit.Check(t, s.write("lib", func(tx *catalog.Tx) error {
		_, err := tx.Exec(t.Context(), "SELECT FROM packages FOR NO KEY UPDATE")
		if got := stamped(); got != 1 {
			t.Errorf("%d rows are stamped while the package is locked, want the version alone", got)
		}
		return err
	}))
	if got := stamped(); got != 2 {
		t.Errorf("%d rows are stamped, want the version and its package", got)
	}
}

func TestTagNamedTwiceIsSetOnce(t *testing.T) {
	s := newShelf(t)
	publication := s.file("lib", "1", "lib.tgz", []byte("1"))
	publication.Tags, publication.FirstTags = []catalog.NewTag{{Name: "latest"}}, []catalog.NewTag{{Name: "latest"}}
	testkit.Check(t, s.publish(publication))
	var events int
	testkit.Check(t, s.Pool.QueryRow(t.Context(), "SELECT count(*) FROM audit_events WHERE action = 'tag.set'").Scan(&events))
	if events != 1 {
		t.Errorf("%d events say that the tag was set, want 1", events)
	}
}
