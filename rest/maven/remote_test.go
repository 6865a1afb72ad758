package maven

import (
	"context"
	"crypto/sha1"
	"fmt"
	"io"
	"math"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/trash"
	"github.com/purser-registry/purser/rest/resttest"
)

const (
	cached  = "/maven/acme/cache/"
	virtual = "/maven/acme/all/"
	jar     = lib + "1.0/lib-1.0.jar"
)

// mirrored is a fixture with the remote repository acme/cache, and acme/all of libs and cache.
type mirrored struct {
	*fixture
	upstream   *resttest.Upstream
	cache, all *catalog.Repository
}

func newMirrored(t *testing.T, settings catalog.Upstream) *mirrored {
	t.Parallel()
	m := &mirrored{fixture: newFixture(t), upstream: resttest.NewUpstream(t)}
	settings.URL = m.upstream.URL
	m.cache = m.NewRemote("cache", Format, settings)
	m.all = m.NewVirtual("all", Format, "libs", "libs", "cache")
	return m
}

func (m *mirrored) read(path string, headers ...string) *resttest.Response {
	m.T.Helper()
	return m.Do(http.MethodGet, path, nil, headers...)
}

// open returns once the headers have come.
func (m *mirrored) open(path string) *http.Response {
	request := testkit.Must(http.NewRequestWithContext(m.T.Context(), http.MethodGet, m.URL+path, nil))(m.T)
	request.Header.Set("Authorization", "Bearer "+m.AdminToken)
	return testkit.Must(http.DefaultClient.Do(request))(m.T)
}

func sha1Of(content string) string { return fmt.Sprintf("%x", sha1.Sum([]byte(content))) }

func listOf(versions ...string) string {
	return "<metadata><groupId>com.example</groupId><artifactId>lib</artifactId><versioning><versions><version>" +
		strings.Join(versions, "</version><version>") + "</version></versions></versioning></metadata>"
}

var large = strings.Repeat("0123456789", maxFileSize/10)

func TestAHundredClientsShareOneDownloadAsItArrives(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{MetadataMaxAge: time.Hour})
	const clients = 100
	var reading, finished sync.WaitGroup
	reading.Add(clients)
	m.upstream.Handle("/"+jar, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("X-Checksum-Sha1", sha1Of(large))
		_, _ = io.WriteString(w, large[:90_000])
		w.(http.Flusher).Flush()
		reading.Wait()
		_, _ = io.WriteString(w, large[90_000:])
	})
	for range clients {
		finished.Go(func() {
			response := m.open(virtual + jar)
			defer response.Body.Close()
			head := make([]byte, 1000)
			_, _ = io.ReadFull(response.Body, head)
			reading.Done()
			if tail, err := io.ReadAll(response.Body); err != nil || string(head)+string(tail) != large {
				t.Errorf("got %d more bytes, and %v", len(tail), err)
			}
		})
	}
	finished.Wait()
	expect(t, "requests", m.upstream.Requests(resttest.Everything), "1")
	expect(t, "counters", m.Counters(m.cache), "{1 100000 1 100000}")
	m.read(cached+jar+".sha1").Expect(http.StatusOK, sha1Of(large))
	m.upstream.Serve("/"+lib+metadataName, listOf("1.0"))
	m.ExpectWarm(m.upstream, cached+jar, virtual+jar, virtual+lib+metadataName)
	testkit.Check(t, m.Catalog.FlushDownloads(t.Context()))
	expect(t, "downloaded versions", m.Count("SELECT count(last_downloaded_at) FROM versions"), "1")
	m.CheckBooks()
}

func TestAReadThroughAnEarlierRemoteIsOneHit(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{MetadataMaxAge: time.Hour})
	m.NewRemote("empty", Format, catalog.Upstream{URL: resttest.NewUpstream(t).URL})
	m.NewVirtual("both", Format, "", "empty", "cache")
	m.upstream.Serve("/"+jar, "jar")
	m.read(cached + jar).Expect(http.StatusOK)
	hits := func() int {
		testkit.Check(t, m.Upstreams.Flush(t.Context()))
		return int(testkit.Must(m.Upstreams.Statuses(t.Context(), []int64{m.cache.ID}))(t)[m.cache.ID].Hits)
	}
	before := hits()
	m.read("/maven/acme/both/" + jar).Expect(http.StatusOK)
	expect(t, "hits", hits()-before, "1")
}

func TestABadDownloadFailsAndIsNotKept(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{MetadataMaxAge: time.Hour})
	for name, handler := range map[string]http.HandlerFunc{
		"cut off":         resttest.Answer(http.StatusOK, large[:90_000], "Content-Length", strconv.Itoa(len(large))),
		"cut off early":   resttest.Answer(http.StatusOK, "abc", "Content-Length", "10"),
		"wrong header":    resttest.Answer(http.StatusOK, large, "Content-Length", strconv.Itoa(len(large)), "X-Checksum-Sha1", sha1Of("")),
		"wrong .sha1":     resttest.Answer(http.StatusOK, "other"),
		"over the limit":  resttest.Answer(http.StatusOK, large+"!"),
		"rate limited":    resttest.Answer(http.StatusTooManyRequests, ""),
		"broken":          resttest.Answer(http.StatusInternalServerError, ""),
		"endless detours": resttest.Answer(http.StatusFound, "", "Location", "/"+jar),
	} {
		m.upstream.Serve("/"+jar+".sha1", sha1Of(large)+"  lib-1.0.jar\r\n")
		m.upstream.Handle("/"+jar, handler)
		response := m.open(virtual + jar)
		if _, err := io.ReadAll(response.Body); err == nil && response.StatusCode != http.StatusServiceUnavailable {
			t.Errorf("%s: the client got a whole answer with status %d", name, response.StatusCode)
		}
		_ = response.Body.Close()
	}
	expect(t, "what was kept", m.Count("SELECT count(*) FROM blobs")+int64(m.StoredFiles()), "0")
	m.upstream.Serve("/"+jar, large)
	expect(t, "length by HEAD", m.Do(http.MethodHead, cached+jar, nil).Expect(http.StatusOK).Header.Get("Content-Length"), "100000")
}

func TestCachedMetadataOutlastsTheUpstream(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	const path = lib + metadataName
	m.upstream.Serve("/"+path, listOf("1.0"), "Etag", `"one"`)
	m.read(cached+path).Expect(http.StatusOK, "1.0")
	m.upstream.Handle("/"+path, func(w http.ResponseWriter, r *http.Request) {
		expect(t, "condition", r.Header.Get("If-None-Match"), `"one"`)
		w.WriteHeader(http.StatusNotModified)
	})
	m.read(cached+path).Expect(http.StatusOK, "1.0")
	m.upstream.Serve("/"+path, listOf("1.0", "1.1"))
	m.read(cached+path).Expect(http.StatusOK, "1.1")
	for _, failure := range []http.HandlerFunc{
		resttest.Answer(http.StatusBadGateway, ""), resttest.Answer(http.StatusOK, "<html>Sign in</html>"),
		resttest.Answer(http.StatusTooManyRequests, "", "Retry-After", "100"),
	} {
		m.upstream.Handle(resttest.Everything, failure)
		m.read(virtual + "org/other/" + metadataName).Expect(http.StatusServiceUnavailable)
		m.read(virtual+path).Expect(http.StatusOK, "1.1")
	}
	expect(t, "requests, with none after the 429", m.upstream.Requests("/"+path), "5")
	testkit.Check(t, m.Catalog.RefreshUpstream(t.Context(), testkit.Actor(), m.cache))
	m.upstream.Handle(resttest.Everything, resttest.Stall)
	m.Resolver.StaleWait = 0
	for range 50 { // only the first waits
		m.read(virtual+path).Expect(http.StatusOK, "1.1")
	}
	m.CheckBooks()
}

func TestA404IsRememberedUntilARefresh(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{MetadataMaxAge: time.Hour})
	m.read(virtual + jar).Expect(http.StatusNotFound)
	m.upstream.Serve("/"+jar, "late")
	m.read(virtual + jar).Expect(http.StatusNotFound)
	testkit.Check(t, m.Catalog.RefreshUpstream(t.Context(), testkit.Actor(), m.cache))
	m.read(virtual+jar).Expect(http.StatusOK, "late")
}

func TestAMissIsPassedOnInAFrozenOrFullNamespace(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{MetadataMaxAge: time.Hour})
	m.upstream.Serve("/"+jar, large)
	m.upstream.Serve("/"+lib+metadataName, listOf("1.0"))
	for _, change := range []func(*catalog.Namespace){
		func(n *catalog.Namespace) { n.State = catalog.Frozen },
		func(n *catalog.Namespace) { n.State, n.QuotaBytes = catalog.Active, new(int64(10)) },
	} {
		testkit.Must(m.Catalog.UpdateNamespace(t.Context(), testkit.Actor(), m.Namespace.ID, change))(t)
		m.read(virtual+jar).Expect(http.StatusOK, large)
		m.read(virtual+jar, "Range", "bytes=3-5").Expect(http.StatusPartialContent, "345")
		m.read(virtual+jar+".sha1").Expect(http.StatusOK, sha1Of(large))
		m.read(virtual+lib+metadataName).Expect(http.StatusOK, "1.0")
		expect(t, "what was kept", m.Count("SELECT count(*) FROM blobs")+int64(m.StoredFiles()), "0")
	}
}

func TestTheSecretStaysWithTheUpstream(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	m.Configure(m.cache, func(s *catalog.RepositorySettings) {
		s.Upstream.Username, s.Upstream.SealedSecret = "ci", m.Upstreams.Seal("hunter2")
	})
	mirror := resttest.NewUpstream(t)
	mirror.Handle("/blob", func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, "credentials: ["+r.Header.Get("Authorization")+"]")
	})
	m.upstream.Handle("/"+jar, func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); user == "ci" && password == "hunter2" {
			http.Redirect(w, r, mirror.URL+"/blob", http.StatusFound)
		}
	})
	m.read(cached+jar).Expect(http.StatusOK, "credentials: []")
}

func TestAHostedNameIsNeverAskedOfAnUpstream(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{MetadataMaxAge: time.Hour, Deny: catalog.Patterns{List: []string{"com.acme:*"}}})
	m.upstream.Serve("/"+lib+metadataName, listOf("1.0", "99"))
	m.upstream.Serve("/"+lib+"99/lib-99.jar", "poison")
	m.upstream.Serve("/"+lib+"1.0/lib-1.0-sources.jar", "theirs")
	m.Do(http.MethodPut, virtual+jar, []byte("ours")).Expect(http.StatusCreated)
	m.expectFile(jar, "ours")
	m.Do(http.MethodPut, cached+jar, []byte("ours")).Expect(http.StatusMethodNotAllowed)
	m.read(virtual+lib+metadataName).Expect(http.StatusOK, "<latest>1.0</latest>")
	m.read(virtual+lib).Expect(http.StatusOK, "1.0/")
	m.ExpectWarm(m.upstream, virtual+jar, virtual+lib+metadataName)
	unasked := func() {
		for _, path := range []string{
			lib + "99/lib-99.jar", lib + "2-SNAPSHOT/" + metadataName, lib + "99/" + metadataName, prefixesPath,
			"com/acme/x/1/x-1.jar", "com/acme/x/" + metadataName, "com/acme/3d/" + metadataName,
		} {
			m.read(virtual + path).Expect(http.StatusNotFound)
		}
		expect(t, "requests", m.upstream.Requests(resttest.Everything), "0")
	}
	unasked()
	testkit.Check(t, m.Catalog.Write(t.Context(), testkit.Actor(), m.repository.Target("com.example:lib"), func(tx *catalog.Tx) error {
		return trash.In(tx).Package(t.Context())
	}))
	unasked()

	m.publish(jar)
	m.Configure(m.all, func(s *catalog.RepositorySettings) { s.SharedNames.List = []string{"com.example:*"} })
	merged := m.read(virtual+lib+metadataName).Expect(http.StatusOK, "<release>99</release>", "<version>1.0</version>")
	m.read(virtual+lib+metadataName+".sha1").Expect(http.StatusOK, sha1Of(string(merged.Body)))
	m.read(virtual + lib + "1.0/lib-1.0-sources.jar").Expect(http.StatusNotFound)
	m.ExpectWarm(m.upstream, virtual+jar, virtual+lib+"99/lib-99.jar", virtual+lib+metadataName)
	m.publish(lib + "100/lib-100.jar")
	m.read(virtual+lib+metadataName).Expect(http.StatusOK, "<release>100</release>")
}

func TestRemoteMembersAreAskedInOrder(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	second := resttest.NewUpstream(t)
	m.NewRemote("second", Format, catalog.Upstream{URL: second.URL})
	m.Configure(m.all, func(s *catalog.RepositorySettings) { s.MemberNames = append(s.MemberNames, "second") })
	const onlySecond = lib + "2.0/lib-2.0.jar"
	m.upstream.Serve("/"+jar, "first")
	second.Serve("/"+jar, "second")
	second.Serve("/"+onlySecond, "two")
	m.read("/maven/acme/second/"+jar).Expect(http.StatusOK, "second")
	m.read(virtual+jar).Expect(http.StatusOK, "first")
	m.ExpectWarm(m.upstream, virtual+onlySecond)

	snapshotAt := func(stamp string) string {
		return "<metadata><versioning><snapshot><timestamp>" + stamp + "</timestamp></snapshot></versioning></metadata>"
	}
	m.upstream.Serve("/"+lib+"3-SNAPSHOT/"+metadataName, snapshotAt("20260101.000000"))
	second.Serve("/"+lib+"3-SNAPSHOT/"+metadataName, snapshotAt("20260202.000000"))
	m.read(virtual+lib+"3-SNAPSHOT/"+metadataName).Expect(http.StatusOK, "20260202.000000")

	m.upstream.Handle(resttest.Everything, resttest.Answer(http.StatusBadGateway, ""))
	m.read(virtual + lib + "4/lib-4.jar").Expect(http.StatusServiceUnavailable)
	m.read(virtual+onlySecond).Expect(http.StatusOK, "two")
}

func TestYoungAndBlockedVersionsAreWithheld(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{MetadataMaxAge: time.Hour})
	yesterday := time.Now().Add(-24 * time.Hour).UTC()
	for version, released := range map[string]time.Time{"1.0": yesterday.AddDate(-1, 0, 0), "1.1": yesterday.AddDate(0, -1, 0), "1.2": yesterday, "1.3": yesterday} {
		m.upstream.Serve("/"+pomPath("com.example:lib", version), "<project/>", "Last-Modified", released.Format(http.TimeFormat))
	}
	m.upstream.Serve("/"+lib+metadataName, listOf("1.0", "1.1", "1.2", "1.3"))
	m.read(virtual + lib + "1.2/lib-1.2.pom").Expect(http.StatusOK)
	m.Configure(m.cache, func(s *catalog.RepositorySettings) {
		s.Upstream.MinimumReleaseAge, s.Upstream.Block.List = 72*time.Hour, []string{"com.example:lib@1.1"}
	})
	if listed := m.read(virtual+lib+metadataName).Expect(http.StatusOK, "<latest>1.0</latest>", "<release>1.0</release>"); strings.Count(string(listed.Body), "<version>") != 1 {
		t.Errorf("more than 1.0 is listed: %s", listed.Body)
	}
	m.read(virtual+lib+"1.1/lib-1.1.pom").Expect(http.StatusForbidden, "is blocked")
	for _, path := range []string{"1.2/lib-1.2.pom", "1.3/lib-1.3.jar"} {
		m.read(virtual+lib+path).Expect(http.StatusForbidden, "available from "+yesterday.Add(72*time.Hour).Format(time.RFC3339))
	}
	m.ExpectWarm(m.upstream, virtual+lib+metadataName, virtual+lib+"1.0/lib-1.0.pom")
	m.Configure(m.cache, func(s *catalog.RepositorySettings) { s.Upstream.AgeExempt.List = []string{"com.example:*@1.2"} })
	m.upstream.Handle(resttest.Everything, resttest.Answer(http.StatusBadGateway, ""))
	m.read(virtual+lib+metadataName).Expect(http.StatusOK, "<release>1.2</release>")
	m.read(virtual + lib + "1.0/lib-1.0.pom").Expect(http.StatusOK)
}

func TestASignInPageIsNotKeptAsARelease(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	const page, pom = "<html>Sign in</html>", lib + "1.0/lib-1.0.pom"
	m.upstream.Handle(resttest.Everything, resttest.Answer(http.StatusOK, page, "Content-Type", "text/html; charset=utf-8"))
	m.read(cached+jar).Expect(http.StatusServiceUnavailable, "web page")
	m.read(cached+pom).Expect(http.StatusServiceUnavailable, "web page")
	expect(t, "what was kept", m.Count("SELECT count(*) FROM blobs"), "0")
	m.read(cached+lib+"1.0/lib-1.0-notes.html").Expect(http.StatusOK, page)

	m.upstream.Handle(resttest.Everything, nil)
	m.upstream.Serve("/"+pom, "<project/>", "Content-Type", "text/html", "X-Checksum-Sha1", sha1Of("<project/>"))
	m.read(cached+pom).Expect(http.StatusOK, "<project/>")
}

// fillLane leaves the only slot to a download of jar whose client is still there, until it is released.
func (m *mirrored) fillLane() (release func()) {
	m.Upstreams.MaxFetches = 1
	released := make(chan struct{})
	m.upstream.Handle("/"+jar, func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, large[:90_000])
		w.(http.Flusher).Flush()
		select {
		case <-released:
		case <-r.Context().Done():
		}
	})
	download := m.open(cached + jar) //nolint:bodyclose // on release
	return func() {
		close(released)
		_ = download.Body.Close()
	}
}

func TestAMissPastTheLimitWaitsItsTurn(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	const wanted = lib + "2.0/lib-2.0.jar"
	m.upstream.Serve("/"+wanted, "wanted")
	m.upstream.Serve("/"+lib+metadataName, listOf("1.0"))
	release := m.fillLane()

	impatient, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	request := testkit.Must(http.NewRequestWithContext(impatient, http.MethodGet, m.URL+cached+wanted, nil))(t)
	request.Header.Set("Authorization", "Bearer "+m.AdminToken)
	if answer, err := http.DefaultClient.Do(request); err == nil {
		t.Errorf("a miss past the limit did not wait, but got %s", answer.Status)
		_ = answer.Body.Close()
	}
	m.read(cached+lib+metadataName).Expect(http.StatusOK, "1.0")
	expect(t, "requests past the limit", m.upstream.Requests("/"+wanted), "0")

	release()
	m.read(cached+wanted).Expect(http.StatusOK, "wanted")
}

func TestAChangedUpstreamDoesNotWaitForTheOldOnesFetches(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	const wanted = lib + "2.0/lib-2.0.jar"
	m.upstream.Serve("/"+wanted, "wanted")
	defer m.fillLane()()
	testkit.Check(t, m.Catalog.RefreshUpstream(t.Context(), testkit.Actor(), m.cache))
	m.read(cached+wanted).Expect(http.StatusOK, "wanted")
	expect(t, "blobs, with the first download still under way", m.Count("SELECT count(*) FROM blobs WHERE size_bytes > 100"), "0")
}

func TestADownloadLeavesTheDisksReserve(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	m.Upstreams.SpoolReserve = math.MaxInt64
	m.upstream.Serve("/"+jar, large)
	m.upstream.Serve("/"+lib+metadataName, listOf("1.0"))
	m.read(cached + jar).Expect(http.StatusInsufficientStorage)
	m.read(cached+lib+metadataName).Expect(http.StatusOK, "1.0")
}

func TestASecretUnderALostKeyIsNamedAsTheCause(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{SealedSecret: access.Key("lost").Seal("upstream", "hunter2")})
	m.read(cached+jar).Expect(http.StatusServiceUnavailable, "enter it again")
}
