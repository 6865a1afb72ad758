package maven

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/rest/resttest"
)

func TestAnAbsentNameIsToldFromAWrongPassword(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for i, each := range []struct {
		password string
		private  bool
		want     int
	}{{"", false, http.StatusNotFound}, {resttest.Password, false, http.StatusNotFound}, {"wrong", false, http.StatusServiceUnavailable}, {resttest.Password, true, http.StatusServiceUnavailable}} {
		double, name := resttest.JitPack(t), fmt.Sprint("jitpack", i)
		double.Serve("/"+jar, "jar")
		settings := f.LoggedIn(double, each.password)
		settings.Private = &each.private
		f.NewRemote(name, Format, settings)
		f.Do(http.MethodGet, "/maven/acme/"+name+"/"+lib+"2/lib-2.jar", nil).Expect(each.want)
		f.Do(http.MethodGet, "/maven/acme/"+name+"/"+jar, nil).Expect(http.StatusOK, "jar")
	}
}

func TestACacheServesTheOddFilesOfAVersion(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{MetadataMaxAge: time.Hour, Block: catalog.Patterns{List: []string{"com.example:lib@2"}}})
	for _, path := range []string{lib + "1.0/ivy-1.0.xml", lib + "1.0/ivy.xml", lib + "main-SNAPSHOT/lib-main-5f2a9c1e07-1.jar"} {
		m.upstream.Serve("/"+path, "theirs")
		m.ExpectWarm(m.upstream, virtual+path, virtual+path+".sha1")
	}
	m.read(virtual + lib + "2/ivy.xml").Expect(http.StatusForbidden)
	m.upstream.Handle(resttest.Everything, func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.RequestURI, ";") {
			t.Errorf("the upstream was asked for %s", r.RequestURI)
		}
		http.NotFound(w, r)
	})
	m.read(virtual + lib + "2;x/lib-2.jar").Expect(http.StatusNotFound)
}

func TestOddFilesWaitForTheirAge(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{MinimumReleaseAge: 24 * time.Hour})
	m.upstream.Serve("/"+lib+"1/ivy.xml", "old", "Last-Modified", "Thu, 02 Jan 2020 03:04:05 GMT")
	m.upstream.Serve("/"+lib+"2/ivy.xml", "new", "Last-Modified", time.Now().UTC().Format(http.TimeFormat))
	m.read(cached+lib+"1/ivy.xml").Expect(http.StatusOK, "old")
	m.read(cached+lib+"2/ivy.xml").Expect(http.StatusForbidden, "younger")
}

func TestAnotherHostsRefusalIsNoAbsence(t *testing.T) {
	m, cdn := newMirrored(t, catalog.Upstream{Private: new(false)}), resttest.NewUpstream(t)
	cdn.Handle(resttest.Everything, resttest.Answer(http.StatusForbidden, ""))
	m.upstream.Serve("/", "home")
	m.upstream.Handle("/"+jar, resttest.Answer(http.StatusFound, "", "Location", cdn.URL+"/jar"))
	m.read(cached + jar).Expect(http.StatusServiceUnavailable)
}

func gzipped(text string) string {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = io.WriteString(writer, text)
	_ = writer.Close()
	return packed.String()
}

func TestAContentEncodingIsUndoneUnlessItIsTheFilesOwn(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	for name, each := range map[string][2]string{
		"a.jar": {gzipped("jar"), "jar"}, "b.jar": {"not packed", "not packed"}, "c.tgz": {gzipped("tar"), gzipped("tar")},
		"d.tar.gz": {gzipped(gzipped("tar")), gzipped("tar")}, "e.json.gz": {gzipped("{}"), gzipped("{}")},
	} {
		m.upstream.Serve("/"+lib+"1/lib-1-"+name, each[0], "Content-Encoding", "gzip", "X-Checksum-Sha1", sha1Of(each[1]))
		expect(t, name, string(m.read(cached+lib+"1/lib-1-"+name).Expect(http.StatusOK).Body) == each[1], "true")
	}
	m.upstream.Serve("/"+jar, gzipped("cut short")[:20], "Content-Encoding", "gzip")
	m.read(cached+jar).Expect(http.StatusServiceUnavailable, "damaged gzip")
}

func TestAFileThatMayBeCutOffIsNotKept(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	var whole bytes.Buffer
	archive := zip.NewWriter(&whole)
	testkit.Must(io.WriteString(testkit.Must(archive.Create("a.class"))(t), "code"))(t)
	testkit.Check(t, archive.Close())
	for _, each := range []struct {
		content string
		status  int
		kept    string
	}{{whole.String()[:50], http.StatusServiceUnavailable, "0"}, {"no zip", http.StatusOK, "0"}, {whole.String(), http.StatusOK, "1"}} {
		m.upstream.Handle("/"+jar, func(w http.ResponseWriter, _ *http.Request) {
			w.(http.Flusher).Flush()
			_, _ = io.WriteString(w, each.content)
		})
		m.read(cached + jar).Expect(each.status)
		expect(t, "blobs", m.Count("SELECT count(*) FROM blobs"), each.kept)
	}
}

func TestTheHealthOfRepositories(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	central := resttest.Pages{"/maven2/": resttest.Page(`<!DOCTYPE html><html><head><title>Central Repository: </title></head><body><pre><a href="abbot/" title="abbot/">abbot/</a>`)}
	refusing := func(status int) resttest.Pages {
		return resttest.Pages{resttest.Everything: resttest.Answer(status, "")}
	}
	f.ExpectHealthOf(Format, map[string]resttest.HealthCase{
		"central":     {URL: "/maven2", Pages: central, Verdict: resttest.Confirmed},
		"artifactory": {URL: "/libs", Pages: resttest.Pages{"/libs/": resttest.Page(`<html><head><title>Index of libs/</title></head></html>`)}, Verdict: resttest.Confirmed},
		"purser":      {URL: f.URL + root, Secret: f.AdminToken, Verdict: resttest.Confirmed},
		"bucket":      {Pages: refusing(http.StatusForbidden), Verdict: resttest.Unproven, Text: "403"},
		"github":      {URL: "/acme/lib", Pages: refusing(http.StatusForbidden), Secret: resttest.Password, Verdict: resttest.Unproven, Text: "credentials"},
		"google":      {URL: "/dl/android/maven2", Verdict: resttest.Unproven, Text: "404"},
		"jitpack":     {URL: resttest.JitPack(t).URL, Verdict: resttest.Unproven},
		"home":        {Pages: resttest.Pages{"/": resttest.Page(resttest.WebPage)}, Verdict: resttest.Unproven, Text: "a web page"},
		"short":       {Pages: central, Verdict: resttest.Failing, Text: "/maven2\n"},
		"website":     {URL: "https://mvnrepository.com/repos/central", Verdict: resttest.Failing, Text: "use https://repo.maven.apache.org/maven2"},
	})
	jitpack := resttest.JitPack(t)
	jitpack.Serve("/"+jar, "jar")
	cache := f.NewRemote("cache", Format, f.LoggedIn(jitpack, ""))
	f.Do(http.MethodGet, "/maven/acme/cache/"+jar, nil).Expect(http.StatusOK)
	f.ExpectHealth(cache, resttest.Confirmed, "")
}
