package maven

import (
	"crypto/sha1"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
)

func TestAWrongChecksumCanBeExempted(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{ChecksumExempt: catalog.Patterns{List: []string{"com.example:lib@2"}}})
	for _, path := range []string{lib + "2/lib-2.jar", lib + "2/ivy.xml", lib + "3/lib-3.jar"} {
		m.upstream.Serve("/"+path, "theirs")
		m.upstream.Serve("/"+path+".sha1", strings.Repeat("0", 40))
	}
	m.read(virtual+lib+"3/lib-3.jar").Expect(http.StatusServiceUnavailable, "checksumExempt")
	m.read(virtual+lib+"2/lib-2.jar").Expect(http.StatusOK, "theirs")
	m.read(virtual+lib+"2/ivy.xml").Expect(http.StatusOK, "theirs")
	m.read(virtual+lib+"2/lib-2.jar.sha1").Expect(http.StatusOK, fmt.Sprintf("%x", sha1.Sum([]byte("theirs"))))
}

func TestASnapshotIsDeletedWhereItWent(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for name, policy := range map[string]catalog.VersionPolicy{"final": catalog.ReleasesOnly, "early": catalog.SnapshotsOnly} {
		f.NewRepository(catalog.NewRepository{Name: name, Format: Format, RepositorySettings: catalog.RepositorySettings{VersionPolicy: policy}})
	}
	f.Configure(f.NewVirtual("both", Format, "final", "final", "early"), func(s *catalog.RepositorySettings) { s.PublishPrereleasesTo = "early" })
	const both, build = "/maven/acme/both/" + lib, "1-SNAPSHOT/lib-1-20200102.030405-1.jar"
	f.Do(http.MethodPut, both+"1/lib-1.jar", []byte("release")).Expect(http.StatusCreated)
	f.Do(http.MethodPut, both+build, []byte("build")).Expect(http.StatusCreated)
	f.Do(http.MethodPut, both+build+".sha1", fmt.Appendf(nil, "%x", sha1.Sum([]byte("build")))).Expect(http.StatusCreated)
	f.Do(http.MethodGet, both+"1-SNAPSHOT/"+metadataName, nil).Expect(http.StatusOK, "20200102.030405")
	f.Do(http.MethodDelete, both+"1-SNAPSHOT/", nil).Expect(http.StatusNoContent)
	f.Do(http.MethodGet, both+build, nil).Expect(http.StatusNotFound)
	f.Do(http.MethodDelete, both+"1/lib-1.jar", nil).Expect(http.StatusNoContent)
}

func TestLooseFilesKeepToTheAcceptedNames(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.NewRepository(catalog.NewRepository{Name: "ours", Format: Format, RepositorySettings: catalog.RepositorySettings{PublishNames: catalog.Patterns{List: []string{"com.example:*"}}}})
	for path, status := range map[string]int{
		"archetype-catalog.xml": http.StatusCreated, lib + "1.0/jars/lib.jar": http.StatusCreated, "org/other/lib/1.0/jars/lib.jar": http.StatusForbidden,
	} {
		f.Do(http.MethodPut, "/maven/acme/ours/"+path, []byte("x")).Expect(status)
	}
}
