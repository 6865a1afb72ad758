package maven

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/rest"
)

func TestWhatAClientAddsToAURLIsNoPartOfAName(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for i, form := range []string{
		root + "FILE;build.number=7;build.name=x",
		root + "FILE;",
		root + "FILE;;a=;",
		root + "FILE;vcs.branch=feature/x;vcs.url=https://git.example/../a.git",
		root + "FILE;vcs.message=one%0Atwo%2F" + strings.Repeat("x", 2000),
		root + "FILE;name={é}",
		"/maven/acme/libs;build.timestamp=1;build.name=a%2Fb/FILE",
		"/maven/acme/libs%3Bbuild.timestamp=1/FILE",
		root + ";build.timestamp=1/FILE",
		root + "%3Bbuild.timestamp=1/FILE",
		root + "/FILE",
		"/maven//acme//libs//FILE",
	} {
		version := fmt.Sprintf("%s%d/", lib, i)
		name := fmt.Sprintf("lib-%d.jar", i)
		at := func(path string) string { return strings.Replace(form, "FILE", path, 1) }
		f.Do(http.MethodPut, at(version+name), []byte(form)).Expect(http.StatusCreated)
		// Some clients add the suffix to the name, and others to the URL.
		for _, checksum := range []string{at(version + name + ".sha1"), at(version+name) + ".sha1"} {
			f.Do(http.MethodPut, checksum, []byte(sha1Of(form))).Expect(http.StatusCreated)
			f.Do(http.MethodGet, checksum, nil).Expect(http.StatusOK, sha1Of(form))
		}
		f.Do(http.MethodPut, at(lib+metadataName), []byte("<metadata/>")).Expect(http.StatusCreated)
		f.Do(http.MethodGet, at(lib+metadataName), nil).Expect(http.StatusOK, fmt.Sprintf("<latest>%d<", i))
		f.Do(http.MethodGet, at(version+name), nil).Expect(http.StatusOK, form)
		f.expectFile(version+name, form)
		expect(t, form, f.Count("SELECT count(*) FROM files"), fmt.Sprint(i+1))
		f.Do(http.MethodDelete, at(version+name), nil).Expect(http.StatusNoContent)
	}
}

func TestASemicolonThatStartsNoParameterIsPartOfTheName(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.put(lib+"1;x/lib-1;x.jar;a=b", "version").Expect(http.StatusCreated)
	f.expectFile(lib+"1%3Bx/lib-1%3Bx.jar", "version")
	f.put(lib+"2/lib-2-a%3Bb=c.jar", "classifier").Expect(http.StatusCreated)
	expect(t, "listing", f.links(lib+"2/"), "[../ lib-2-a%3Bb=c.jar]")
}

func TestFilesStoredWithParametersKeepTheirURLs(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	const release, snapshot, parameters = lib + "1/lib-1.jar", snapshots + "lib-1.0-SNAPSHOT.jar", ";build.number=7"
	for _, path := range []string{release, snapshot} {
		at := testkit.Must(parseResource(path + parameters).locate())(t)
		upload := testkit.Must(m.Blobs.Receive(t.Context(), strings.NewReader("older"), blob.Options{Limit: maxFileSize, Hashes: rest.ChecksumHashes}))(t)
		testkit.Check(t, m.Catalog.Publish(t.Context(), testkit.Actor(), m.repository, at.publication(upload)))
		m.expectFile(path+parameters, "older")
		m.expectFile(path+parameters+".sha1", sha1Of("older"))
		m.read(virtual+path+parameters).Expect(http.StatusOK, "older")

		m.put(path+parameters, "newer").Expect(http.StatusCreated)
		m.expectFile(path, "newer")
		m.expectFile(path+"%3Bbuild.number=7", "older")
	}
	m.expectFile(release+parameters, "older")
	m.expectFile(snapshot+parameters, "newer")
	m.NewRepository(catalog.NewRepository{Name: "other", Format: Format})
	m.Configure(m.NewVirtual("both", Format, "other", "other", "libs"), func(s *catalog.RepositorySettings) { s.PublishPrereleasesTo = "libs" })
	for path, through := range map[string]string{release: root, snapshot: "/maven/acme/both/"} {
		m.Do(http.MethodDelete, through+path+parameters, nil).Expect(http.StatusNoContent)
		m.expectFile(path+parameters, "newer")
	}
}

func TestParametersNeverMakeOneFileAnother(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	const snapshot = snapshots + "lib-1.0-SNAPSHOT.jar"
	f.put(snapshot+";n=7", "jar").Expect(http.StatusCreated)
	f.put(snapshot+";n=7.asc", "signature").Expect(http.StatusCreated)
	f.put(snapshot+";n=7.asc.sha1", sha1Of("signature")).Expect(http.StatusCreated)
	f.expectFile(snapshot, "jar")
	f.expectFile(snapshot+".asc", "signature")
	f.put("archetype-catalog.xml;vcs.branch=feature/x", "catalog").Expect(http.StatusCreated)
	f.expectFile("archetype-catalog.xml", "catalog")

	f.put(lib+"1/lib-1.jar", "plain").Expect(http.StatusCreated)
	f.put(lib+"1%3Bn=7/lib-1%3Bn=7.jar", "odd").Expect(http.StatusCreated)
	f.Do(http.MethodDelete, root+lib+"1;n=7/", nil).Expect(http.StatusNoContent)
	f.expectFile(lib+"1/lib-1.jar", "plain")
	f.put(strings.Repeat("x;/", 20_000)+"y", "").Expect(http.StatusBadRequest, "longer than")
}
