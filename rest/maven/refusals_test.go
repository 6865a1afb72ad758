package maven

import (
	"bufio"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/alexedwards/argon2id"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/metrics"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestBadInputIsRefusedWithItsCauseAndLeavesNothing(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	const held, jar, pom = lib + "1/lib-1.jar", lib + "2/lib-2.jar", lib + "2/lib-2.pom"
	f.publish(held)
	const rows = `SELECT (SELECT count(*) FROM packages) + (SELECT count(*) FROM versions) + (SELECT count(*) FROM files)
		+ (SELECT count(*) FROM blobs) + (SELECT count(*) FROM uploads)`
	before, large, wrongSum := f.Count(rows), strings.Repeat("x", 20_000), strings.Repeat("0", 40)
	for _, each := range []struct {
		path, body string
		status     int
		cause      string
	}{
		{held, large, 409, "lib-1.jar is already published"},
		{held + ".sha1", wrongSum, 400, "wrong SHA-1 checksum"},
		{held + ".md5", wrongSum, 400, "must be 32 hex digits"},
		{held + ".sha256", "", 400, "must be 64 hex digits"},
		{held + ".sha512", large, 413, "limit of 4.0 KiB"},
		{jar, strings.Repeat("x", maxFileSize+1), 413, "100000 bytes"},
		{pom, "<project>" + large + "</projekt>", 400, "lib-2.pom is malformed"},
		{pom, "<project>\n<name>cut", 400, "line 2"},
		{pom, "", 400, "lib-2.pom is not XML"},
		{pom, "<html>Sign in</html>", 400, "is <html>, not <project>"},
		{pom, `<?xml version="1.0" encoding="martian"?><project/>`, 400, `unknown encoding "martian"`},
		{lib + metadataName, "<metadata><versioning>", 400, "maven-metadata.xml is malformed"},
		{snapshots + metadataName, "<metadata><versioning><snapshot><buildNumber>x</buildNumber></snapshot></versioning></metadata>", 400, "malformed"},
		{lib + metadataName, "<metadata><plugins>" + strings.Repeat("<plugin/>", 1001) + "</plugins></metadata>", 413, "1000 plugins"},
		{lib + "2/lib-3.jar", large, 400, "files there are named lib-2[-classifier].extension"},
		{lib + "2/lib-20.jar", large, 400, "does not belong"},
		{lib + "2/lib-2-20260102.030405-1.jar/", large, 400, "names a directory"},
		{snapshots + "lib-1.0-20260102.030405-99999999999.jar", large, 400, "does not belong"},
		{snapshots + "lib-1.0.jar", large, 400, "does not belong"},
		{lib + "2%5C1/lib-2%5C1.jar", large, 400, "which Maven does not allow"},
		{"com.example/lib/2/lib-2.jar", large, 400, "dots become slashes"},
		{"com/example/a:b/2/a:b-2.jar", large, 400, "ids use only"},
		{lib + "../lib/2/lib-2.jar", large, 400, `".."`},
		{lib + "%2e%2e/2/lib-2.jar", large, 400, `".."`},
		{lib + "..;a=b/lib/2/lib-2.jar", large, 400, `".."`},
		{lib + "2/ivy-3.xml", large, 400, "does not belong"},
		{lib + "2/lib-2%00.jar", large, 400, "NUL"},
		{lib + "2/lib-2-%ff.jar", large, 400, "UTF-8"},
		{lib + "2/lib-2-" + large[:2000], large, 400, "1024 bytes"},
	} {
		refusal := f.put(each.path, each.body).Expect(each.status)
		var told struct{ Detail string }
		testkit.Check(t, json.Unmarshal(refusal.Body, &told))
		if !strings.Contains(told.Detail, each.cause) || refusal.Header.Get("Content-Type") != "application/problem+json" {
			t.Errorf("%.100s: the refusal lacks %q: %s", each.path, each.cause, refusal.Body)
		}
	}
	f.put(jar+".sha1", wrongSum).Expect(http.StatusNotFound, "upload a file before its checksum")
	f.put(jar, large, "X-Checksum-Sha1", wrongSum).Expect(http.StatusBadRequest, "wrong SHA-1 checksum")
	for _, path := range []string{jar, pom, lib + metadataName, held + ".sha1"} {
		f.CutOff(http.MethodPut, root+path, []byte("short")).Expect(http.StatusBadRequest, "cut off")
	}
	f.CutOff(http.MethodPut, root+jar, []byte(large)).Expect(http.StatusBadRequest, "cut off")
	f.Do(http.MethodPost, root+jar, nil).Expect(http.StatusMethodNotAllowed, "PUT")
	f.Do(http.MethodGet, "/maven/acme", nil).Expect(http.StatusNotFound, "{namespace}/{repository}")
	f.get("?after=%00").Expect(http.StatusBadRequest, "NUL")

	expect(t, "rows", f.Count(rows), fmt.Sprint(before))
	expect(t, "stored files", f.StoredFiles(), "0")
	f.CheckBooks()
}

// Maven 3.9 fails a build on a 404 that is application/problem+json.
func TestWhatIsAbsentIsAPlain404(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for _, path := range []string{lib + metadataName, snapshots + metadataName + ".sha1", lib + "1/lib-1.pom", ".meta/prefixes.txt", lib} {
		absent := f.get(path).Expect(http.StatusNotFound, "not found")
		expect(t, path, absent.Header.Get("Content-Type"), "text/plain; charset=utf-8")
	}
}

func TestARefusalComesBeforeTheBodyWithItsCauseInTheStatusLine(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	measures, served := metrics.NewRegistry(), make(chan struct{})
	measured := metrics.Requests(measures, nil, New(f.registry, Limits{File: 10}).Handler)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer close(served)
		measured.ServeHTTP(w, r)
	}))
	defer server.Close()
	conn := testkit.Must(net.Dial("tcp", server.Listener.Addr().String()))(t)
	fmt.Fprintf(conn, "PUT %s1/caf%%C3%%A9.jar HTTP/1.1\r\nHost: registry.example\r\nAuthorization: Bearer %s\r\n"+
		"Expect: 100-continue\r\nContent-Length: 5\r\n\r\n", root+lib, f.AdminToken)
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	testkit.Check(t, err)
	defer response.Body.Close()
	testkit.Must(io.ReadAll(response.Body))(t)
	testkit.Check(t, conn.Close())
	expect(t, "status line", response.Status,
		"400 Bad Request: caf?.jar does not belong in com/example/lib/1/: files there are named lib-1[-classifier].extension")

	<-served
	scrape := httptest.NewRecorder()
	metrics.Handler(measures, f.Logger).ServeHTTP(scrape, httptest.NewRequest(http.MethodGet, "/", nil))
	expect(t, "counted as a refusal", strings.Contains(scrape.Body.String(), `purser_http_requests_total{code="400",method="PUT"`), "true")
}

func TestVersionPolicy(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	const release, snapshot = lib + "1-rc1/lib-1-rc1.jar", snapshots + "lib-1.0-20260102.030405-1.jar"
	for _, each := range []struct {
		policy                   catalog.VersionPolicy
		accepted, refused, cause string
	}{
		{catalog.ReleasesOnly, release, snapshot, "takes only releases, and 1.0-SNAPSHOT is a snapshot"},
		{catalog.SnapshotsOnly, snapshot, release, "takes only snapshots, and 1-rc1 is a release"},
	} {
		testkit.Must(f.Catalog.UpdateRepository(t.Context(), testkit.Actor(), f.repository, func(settings *catalog.RepositorySettings) {
			settings.VersionPolicy = each.policy
		}))(t)
		f.publish(each.accepted, "archetype-catalog.xml")
		f.put(each.refused, contentOf(each.refused)).Expect(http.StatusBadRequest, each.cause)
		f.put(lib+metadataName, "<metadata/>").Expect(http.StatusCreated)
	}
	f.expectFile(release, contentOf(release))
}

func TestAFullNamespaceRefusesOnlyNewContent(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	testkit.Must(f.Catalog.UpdateNamespace(t.Context(), testkit.Actor(), f.Namespace.ID, func(namespace *catalog.Namespace) {
		namespace.QuotaBytes = new(int64(100))
	}))(t)
	kept := strings.Repeat("k", 60)
	f.put(lib+"1/lib-1.jar", kept).Expect(http.StatusCreated)
	f.put(lib+"2/lib-2.jar", strings.Repeat("t", 40)).Expect(http.StatusCreated)
	f.delete(lib + "2/").Expect(http.StatusNoContent)
	f.put(lib+"3/lib-3.jar", "new").Expect(http.StatusRequestEntityTooLarge,
		"QUOTA_EXCEEDED", "quota is 100 bytes", "uses 100 bytes", "give back 40 bytes")
	f.put(lib+"4/lib-4.jar", kept).Expect(http.StatusCreated)
	f.put(lib+metadataName, "<metadata/>").Expect(http.StatusCreated)
	expect(t, "versions", f.metadata(lib).Versions, "[1 4]")
	f.CheckBooks()
}

func basic(secret string) string {
	return "Basic " + base64.StdEncoding.EncodeToString([]byte("anyone:"+secret))
}

func TestEachMethodNeedsItsRole(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	const jar = lib + "1/lib-1.jar"
	f.publish(jar)
	testkit.Must(f.Catalog.UpdateRepository(t.Context(), testkit.Actor(), f.repository, func(settings *catalog.RepositorySettings) {
		settings.Visibility = catalog.Public
	}))(t)
	token := func(role access.Role) string { return basic(f.NewToken(role, access.InRepository(f.repository))) }
	for _, each := range []struct{ caller, authorization, want string }{
		{"anonymous", "", "[200 401 401]"},
		{"wrong password", basic("wrong"), "[401 401 401]"},
		{"reader", token(access.Reader), "[200 403 403]"},
		{"publisher", token(access.Publisher), "[200 201 403]"},
		{"maintainer", token(access.Maintainer), "[200 201 204]"},
	} {
		var statuses []int
		for _, method := range []string{http.MethodGet, http.MethodPut, http.MethodDelete} {
			statuses = append(statuses, f.Do(method, root+jar, []byte(contentOf(jar)), "Authorization", each.authorization).Status)
		}
		expect(t, each.caller, statuses, each.want)
	}
}

func TestAPasswordMayComeInLatin1(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	hash := testkit.Must(argon2id.CreateHash("café", &argon2id.Params{Memory: 8, Iterations: 1, Parallelism: 1, SaltLength: 8, KeyLength: 16}))(t)
	testkit.Must(f.Pool.Exec(t.Context(), "UPDATE users SET password_hash = $1", hash))(t)
	for password, status := range map[string]int{"café": 200, "caf\xe9": 200, "caf\xe8": 401} {
		f.get("", "Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte("admin:"+password))).Expect(status)
	}
}

func TestAPrivateRepositoryLooksLikeAMissingOne(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.publish(lib + "1/lib-1.jar")
	other := f.NewRepository(catalog.NewRepository{Name: "other", Format: Format})
	for authorization, status := range map[string]int{"": 401, basic(f.NewToken(access.Admin, access.InRepository(other))): 404} {
		for _, method := range []string{http.MethodGet, http.MethodHead, http.MethodPut, http.MethodDelete} {
			for _, path := range []string{"", lib + metadataName, lib + "1/lib-1.jar", lib + "1/lib-1.jar.sha1", lib + "1/misnamed.jar"} {
				private := f.Do(method, root+path, nil, "Authorization", authorization).Expect(status)
				missing := f.Do(method, "/maven/acme/none/"+path, nil, "Authorization", authorization).Expect(status)
				private.Header.Del("Date")
				missing.Header.Del("Date")
				expect(t, method+" "+path, fmt.Sprint(private.Header, string(private.Body)),
					fmt.Sprint(missing.Header, strings.ReplaceAll(string(missing.Body), "none", "libs")))
			}
		}
	}
	expect(t, "challenge", f.get("", "Authorization", "").Header.Get("WWW-Authenticate"), `Basic realm="Purser"`)
}
