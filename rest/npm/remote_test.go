package npm

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/rawjson"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/trash"
	"github.com/purser-registry/purser/rest/resttest"
)

const virtual = "/npm/acme/all/"

// mirrored is a fixture with the remote repository acme/cache, and acme/all of packages and cache.
type mirrored struct {
	*fixture
	upstream   *resttest.Upstream
	cache, all *catalog.Repository
}

func newMirrored(t *testing.T, settings catalog.Upstream) *mirrored {
	t.Parallel()
	m := &mirrored{fixture: newFixture(t), upstream: resttest.NewUpstream(t)}
	settings.URL, settings.MetadataMaxAge = m.upstream.URL, time.Hour
	m.cache = m.NewRemote("cache", Format, settings)
	m.all = m.NewVirtual("all", Format, "packages", "packages", "cache")
	return m
}

func (m *mirrored) read(path string) *resttest.Response {
	m.T.Helper()
	return m.Do(http.MethodGet, virtual+path, nil)
}

func (m *mirrored) field(path, field string) string {
	m.T.Helper()
	return gjson.GetBytes(m.read(path).Expect(http.StatusOK).Body, field).Raw
}

var longAgo = time.Date(2020, 1, 2, 3, 4, 5, 0, time.UTC)

// offer puts a package on an upstream, whose tarballs are not at the usual path.
func offer(upstream *resttest.Upstream, name, tags string, released map[string]time.Time) {
	versions, times := rawjson.Value("{}"), rawjson.Value("{}")
	for version, at := range released {
		theirs := draft{tarball: []byte(upstream.URL + " " + version)}
		path := "/files/" + name + "/" + version
		upstream.Serve(path, string(theirs.tarball))
		versions = versions.Add(version, fmt.Appendf(nil, `{"name":%q,"version":%q,"dist":{"tarball":%q,"integrity":%q,"signatures":[{"sig":"s"}]}}`,
			name, version, upstream.URL+path, theirs.integrity()))
		times = times.Add(version, knownTime(at))
	}
	upstream.Serve("/"+name, fmt.Sprintf(`{"name":%q,"dist-tags":%s,"versions":%s,"time":%s}`, name, tags, versions, times))
}

func TestALockedInstallWorksOnAColdCache(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	m.Upstreams.MaxFetches = 1 // a tarball's fetch must not keep out the packument that it needs
	offer(m.upstream, "@s/p", `{"latest":"1.0.0"}`, map[string]time.Time{"1.0.0": longAgo})
	m.read("@s/p/-/p-1.0.0.tgz").Expect(http.StatusOK, m.upstream.URL+" 1.0.0")
	equal(t, "tarball", m.field("@s%2fp", `versions.1\.0\.0.dist.tarball`), encode(m.URL+virtual+"@s/p/-/p-1.0.0.tgz"))
	equal(t, "signatures", m.field("@s%2fp", `versions.1\.0\.0.dist.signatures`), `[{"sig":"s"}]`)
	equal(t, "times", m.field("@s%2fp", "time"), `{"modified":"2020-01-02T03:04:05.000Z","1.0.0":"2020-01-02T03:04:05.000Z"}`)
	equal(t, "search", m.field("-/v1/search?text=p", "objects.#.package.name"), `["@s/p"]`)
	m.ExpectWarm(m.upstream, virtual+"@s/p", virtual+"@s/p/-/p-1.0.0.tgz")

	// A lock file that is newer than the cached packument.
	offer(m.upstream, "@s/p", `{"latest":"1.2.0"}`, map[string]time.Time{"1.0.0": longAgo, "1.1.0": longAgo, "1.2.0": longAgo})
	m.read("@s/p/-/p-1.1.0.tgz").Expect(http.StatusOK)
	m.upstream.Serve("/files/@s/p/1.2.0", "tampered")
	m.read("@s/p/-/p-1.2.0.tgz").Expect(http.StatusServiceUnavailable, "integrity")
	m.read("@s/p/-/p-7.0.0.tgz").Expect(http.StatusNotFound)
	equal(t, "cached versions", m.Counters(m.cache).Artifacts, 2)

	testkit.Check(t, m.Catalog.Write(t.Context(), testkit.Actor(), m.cache.Target("@s/p"), func(tx *catalog.Tx) error {
		return trash.In(tx).Package(t.Context())
	}))
	m.read("@s/p/-/p-1.0.0.tgz").Expect(http.StatusOK)
	equal(t, "downloads after a delete", m.upstream.Requests("/files/@s/p/1.0.0"), 2)
	m.upstream.Handle(resttest.Everything, resttest.Answer(http.StatusBadGateway, ""))
	m.read("@s/p/-/p-8.0.0.tgz").Expect(http.StatusServiceUnavailable)
	m.CheckBooks()
}

func TestPackumentsMerge(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	offer(m.upstream, "p", `{"latest":"1.0.0","next":"3.0.0"}`, map[string]time.Time{"1.0.0": longAgo, "2.0.0-rc.1": longAgo, "3.0.0": longAgo})
	publisher := "Bearer " + m.NewToken(access.Publisher, access.InRepository(m.all))
	ours := draft{name: "p", version: "2.0.0-rc.1"}
	m.Do(http.MethodPut, virtual+"p", []byte(ours.body()), "Authorization", publisher).Expect(http.StatusCreated)
	m.get("p", "Authorization", publisher).Expect(http.StatusNotFound)
	equal(t, "versions of a hosted name", m.field("p", "versions.@keys"), `["2.0.0-rc.1"]`)
	m.read("p/-/p-3.0.0.tgz").Expect(http.StatusNotFound)
	equal(t, "requests", m.upstream.Requests(resttest.Everything), 0)

	m.Configure(m.all, func(s *catalog.RepositorySettings) { s.SharedNames.List = []string{"p"} })
	equal(t, "versions", m.field("p", "versions.@keys"), `["1.0.0","2.0.0-rc.1","3.0.0"]`)
	equal(t, "tags", m.field("p", "dist-tags"), `{"latest":"1.0.0","next":"3.0.0"}`)
	equal(t, "integrity", m.field("p/2.0.0-rc.1", "dist.integrity"), encode(ours.integrity()))
	m.read("p/-/p-2.0.0-rc.1.tgz").Expect(http.StatusOK, string(ours.content()))
	equal(t, "versions to edit", m.field("p?write=true", "versions.@keys"), `["2.0.0-rc.1"]`)
	m.ExpectWarm(m.upstream, virtual+"p", virtual+"p/-/p-3.0.0.tgz", virtual+"p/-/p-2.0.0-rc.1.tgz")
	m.publish(draft{name: "p", version: "2.0.0"})
	equal(t, "latest", m.field("p", "dist-tags.latest"), `"2.0.0"`)
}

func TestATarballComesFromTheMemberThatListsIt(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	second := resttest.NewUpstream(t)
	m.NewRemote("second", Format, catalog.Upstream{URL: second.URL, MetadataMaxAge: time.Hour})
	m.Configure(m.all, func(s *catalog.RepositorySettings) { s.MemberNames = append(s.MemberNames, "second") })
	offer(m.upstream, "p", `{}`, map[string]time.Time{"1.0.0": longAgo})
	offer(second, "p", `{}`, map[string]time.Time{"1.0.0": longAgo, "2.0.0": longAgo})
	m.Do(http.MethodGet, "/npm/acme/second/p/-/p-1.0.0.tgz", nil).Expect(http.StatusOK)
	equal(t, "latest", m.field("p", "dist-tags.latest"), `"2.0.0"`)
	m.ExpectWarm(m.upstream, virtual+"p", virtual+"p/-/p-2.0.0.tgz")
	m.upstream.Handle(resttest.Everything, resttest.Answer(http.StatusBadGateway, ""))
	m.read("p/-/p-1.0.0.tgz").Expect(http.StatusServiceUnavailable)
}

func TestYoungVersionsAreWithheld(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	now := time.Now().UTC()
	offer(m.upstream, "p", `{"latest":"1.2.0","next":"1.3.0"}`, map[string]time.Time{
		"1.0.0": longAgo, "1.1.0": longAgo, "1.1.1-rc.1": longAgo, "1.2.0": now, "1.3.0": now, "2.0.0": longAgo,
	})
	offer(m.upstream, "new", `{}`, map[string]time.Time{"1.0.0": now})
	m.read("p/-/p-1.2.0.tgz").Expect(http.StatusOK)
	m.Configure(m.cache, func(s *catalog.RepositorySettings) {
		s.Upstream.MinimumReleaseAge, s.Upstream.Block.List = 48*time.Hour, []string{"p@1.1.0"}
	})
	equal(t, "versions", m.field("p", "versions.@keys"), `["1.0.0","1.1.1-rc.1","2.0.0"]`)
	equal(t, "tags", m.field("p", "dist-tags"), `{"latest":"1.0.0"}`)
	for _, path := range []string{"p/-/p-1.2.0.tgz", "p/-/p-1.3.0.tgz", "new"} {
		m.read(path).Expect(http.StatusForbidden, "available from "+now.Add(48*time.Hour).Format(time.RFC3339))
	}
	m.read("p/-/p-1.1.0.tgz").Expect(http.StatusForbidden, "blocked")
	m.ExpectWarm(m.upstream, virtual+"p", virtual+"p/-/p-1.0.0.tgz")
	for version, want := range map[string]string{"1.0.0": "NOT_FOUND ANSWERED ", "1.3.0": "NOT_FOUND WITHHELD ", "9.0.0": "NOT_FOUND NOT_FOUND "} {
		got := ""
		for _, step := range testkit.Must(m.Resolver.Explain(t.Context(), testkit.Must(m.Catalog.Repository(t.Context(), "acme", "all"))(t), "p", version, true))(t) {
			got += string(step.Outcome) + " "
		}
		equal(t, "resolution of "+version, got, want)
	}
	m.Configure(m.cache, func(s *catalog.RepositorySettings) { s.Upstream.AgeExempt.List = []string{"new"} })
	m.read("new/-/new-1.0.0.tgz").Expect(http.StatusOK)
}

func TestAnAuditIsPassedOnWithoutSecrets(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{Deny: catalog.Patterns{List: []string{"@reserved/*"}}})
	m.publish(draft{name: "ours", version: "1.0.0"})
	for _, kind := range []string{bulkAudit, "audits"} {
		m.upstream.Handle("/"+securityPath+kind, func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			_, _ = fmt.Fprintf(w, `{"authorization":%q,"sent":%s}`, r.Header.Get("Authorization"), body)
		})
	}
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	_, _ = io.WriteString(compressor, `{"ours":["1.0.0"],"@reserved/x":["1.0.0"],"theirs":["2.0.0"]}`)
	testkit.Check(t, compressor.Close())
	answer := m.Do(http.MethodPost, virtual+securityPath+bulkAudit, packed.Bytes(), "Content-Encoding", "gzip").Expect(http.StatusOK)
	equal(t, "bulk audit", string(answer.Body), `{"authorization":"","sent":{"theirs":["2.0.0"]}}`)
	tree := `{"name":"ours","requires":{"ours":"1","theirs":"2"},"dependencies":{"ours":{},"theirs":{"requires":{"ours":"1"},"dependencies":{"ours":{}}}}}`
	if answer = m.Do(http.MethodPost, virtual+securityPath+"audits", []byte(tree)).Expect(http.StatusOK, "theirs"); strings.Contains(string(answer.Body), "ours") {
		t.Errorf("a hosted name was sent: %s", answer.Body)
	}
	m.upstream.Serve("/"+keysPath, `{"keys":[{"keyid":"k"}]}`)
	equal(t, "the key after its own", m.field(keysPath, "keys.1"), `{"keyid":"k"}`)
}

func TestARepairShowsThroughAVirtualRepository(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	ours := draft{name: "p", version: "1.0.0"}
	m.publish(ours)
	testkit.Must(m.Pool.Exec(t.Context(), `UPDATE blobs SET damaged_at = now()`))(t)
	// Once this is warm, the cache is in use.
	m.ExpectWarm(m.upstream, virtual+"p")
	m.read("p/-/p-1.0.0.tgz").Expect(http.StatusNotFound, "damaged")
	m.publish(ours)
	m.read("p/-/p-1.0.0.tgz").Expect(http.StatusOK, string(ours.content()))
}

func TestAVersionWithoutADateIsDatedWhenFirstSeen(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{MinimumReleaseAge: 24 * time.Hour})
	offer(m.upstream, "p", `{"latest":"2.0.0"}`, map[string]time.Time{"1.0.0": longAgo, "2.0.0": {}})
	equal(t, "versions", m.field("p", "versions.@keys"), `["1.0.0"]`)
	m.read("p/-/p-2.0.0.tgz").Expect(http.StatusForbidden, "minimum release age")
	equal(t, "dates on record", m.Count(`SELECT count(*) FROM release_dates WHERE version = '2.0.0'`), 1)

	testkit.Must(m.Pool.Exec(t.Context(), `UPDATE release_dates SET released_at = released_at - interval '25 hours'`))(t)
	m.Configure(m.cache, func(*catalog.RepositorySettings) {})
	equal(t, "versions a day later", m.field("p", "versions.@keys"), `["1.0.0","2.0.0"]`)
}

func TestBlockTakesRanges(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{Block: catalog.Patterns{List: []string{"other, p@ <2.0.0 || >=3.1 <4", "p@5.x"}}})
	released := map[string]time.Time{}
	for version := range strings.FieldsSeq("1.9.0 2.0.0-rc.1 2.0.0 3.0.0 3.1.0 4.0.0 5.2.0") {
		released[version] = longAgo
	}
	offer(m.upstream, "p", `{}`, released)
	equal(t, "versions", m.field("p", "versions.@keys"), `["2.0.0","3.0.0","4.0.0"]`)
	m.read("p/-/p-1.9.0.tgz").Expect(http.StatusForbidden, "blocked")
}

func TestAWithdrawnVersionIsStillServedAndMarked(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	both := map[string]time.Time{"1.0.0": longAgo, "2.0.0": longAgo}
	offer(m.upstream, "p", `{"latest":"2.0.0"}`, both)
	m.read("p/-/p-2.0.0.tgz").Expect(http.StatusOK)
	expect := func(versions, latest string, marked int64) {
		t.Helper()
		testkit.Check(t, m.Catalog.RefreshUpstream(t.Context(), testkit.Actor(), m.cache))
		equal(t, "versions", m.field("p", "versions.@keys"), versions)
		equal(t, "latest", m.field("p", "dist-tags.latest"), latest)
		equal(t, "deprecated", m.field("p/2.0.0", "deprecated") != "", marked == 1)
		equal(t, "marked", m.Count(`SELECT count(withdrawn_at) FROM versions`), marked)
		m.ExpectWarm(m.upstream, virtual+"p", virtual+"p/-/p-2.0.0.tgz")
	}
	offer(m.upstream, "p", `{}`, map[string]time.Time{"1.0.0": longAgo})
	expect(`["1.0.0","2.0.0"]`, `"1.0.0"`, 1)
	m.upstream.Handle("/p", nil)
	expect(`["2.0.0"]`, `"2.0.0"`, 1)
	offer(m.upstream, "p", `{"latest":"2.0.0"}`, both)
	expect(`["1.0.0","2.0.0"]`, `"2.0.0"`, 0)
}
