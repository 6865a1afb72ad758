package oci_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"testing"
	"time"

	v1 "github.com/opencontainers/image-spec/specs-go/v1"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/cleanup"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/progress"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/trash"
	"github.com/purser-registry/purser/internal/verify"
	"github.com/purser-registry/purser/rest/oci"
	"github.com/purser-registry/purser/rest/resttest"
)

const virtualApp = "/v2/acme/all/app"

// mirrored is a registry with the remote repository acme/cache, and acme/all of images and cache.
type mirrored struct {
	*registry
	upstream   *resttest.Upstream
	cache, all *catalog.Repository
}

func newMirrored(t *testing.T, settings catalog.Upstream) *mirrored {
	t.Parallel()
	m := &mirrored{registry: newRegistry(t), upstream: resttest.NewUpstream(t)}
	settings.URL = m.upstream.URL
	m.cache = m.NewRemote("cache", oci.Format, settings)
	m.all = m.NewVirtual("all", oci.Format, "images", "images", "cache")
	return m
}

// offer puts a manifest on the upstream, by digest and by tag, with its layers.
func (m *mirrored) offer(image, tag string, manifest object, layers ...[]byte) object {
	body, mediaType := encode(manifest), manifest["mediaType"].(string)
	for _, reference := range []string{tag, digestOf(body)} {
		m.upstream.Serve("/v2/"+image+"/manifests/"+reference, string(body), "Content-Type", mediaType, "Docker-Content-Digest", digestOf(body))
	}
	for _, data := range append(layers, []byte(config)) {
		m.upstream.Serve("/v2/"+image+"/blobs/"+digestOf(data), string(data))
	}
	return descriptor(mediaType, body)
}

func (m *mirrored) expectCount(query string, want int64) {
	m.T.Helper()
	if got := m.Count("SELECT count(*) FROM " + query); got != want {
		m.T.Errorf("%s: %d rows, want %d", query, got, want)
	}
}

func TestAnIndexIsCachedInTheOrderOfAPull(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{MetadataMaxAge: time.Hour})
	layer, unused := content(1, 100_000), content(2, 10)
	child := m.offer("app", "arm", imageOf(layer), layer)
	index := indexOf(child, m.offer("app", "amd", imageOf(unused), unused))
	indexDigest := digestIn(m.offer("app", "1", index))
	pull := []string{
		virtualApp + "/manifests/1", virtualApp + "/manifests/" + digestIn(child),
		virtualApp + "/blobs/" + digestOf([]byte(config)), virtualApp + "/blobs/" + digestOf(layer),
	}
	m.expectContent(pull[0], encode(index))
	m.ExpectWarm(m.upstream, pull...)
	m.expectContent(pull[3], layer)
	m.expectCount("edges WHERE child_id IS NULL", 1)
	m.expectCount("files WHERE blob_id IS NULL OR held_until IS NOT NULL", 0)
	m.expectCount("audit_events WHERE action LIKE 'version.%'", 0)

	// Another image's manifest takes over the layer that the repository has.
	m.offer("other", "1", imageOf(layer, unused))
	m.Do("GET", "/v2/acme/all/other/manifests/1", nil).Expect(http.StatusOK)
	m.expectContent("/v2/acme/all/other/blobs/"+digestOf(layer), layer)
	m.CheckBooks()

	for _, name := range []string{indexDigest, digestIn(child)} {
		testkit.Check(t, m.Catalog.Write(t.Context(), testkit.Actor(), m.cache.Target("app"), func(tx *catalog.Tx) error {
			return trash.In(tx).Version(t.Context(), name)
		}))
	}
	m.ExpectWarm(m.upstream, pull...)
	m.CheckBooks()

	m.Configure(m.all, func(s *catalog.RepositorySettings) { s.MemberNames = []string{"images"} })
	tombstone := testkit.Must(m.Catalog.DeleteRepository(t.Context(), testkit.Actor(), m.cache, true))(t)
	ids := []int64{tombstone}
	m.Finish(m.Trash.StartOnTombstones(t.Context(), testkit.Actor(), operations.Purge, ids, testkit.Must(m.Trash.Tombstones(t.Context(), ids))(t), false))
	m.expectCount("files", 0)
	m.expectCount("upstreams", 0)
	m.CheckBooks()
}

func TestTagsAreRevalidatedAndDigestsAreChecked(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	layer := content(1, 10)
	first := m.offer("app", "1", imageOf())
	m.expectContent(virtualApp+"/manifests/1", encode(imageOf()))
	m.upstream.Handle("/v2/app/manifests/1", func(w http.ResponseWriter, r *http.Request) {
		if w.Header().Set("Docker-Content-Digest", digestIn(first)); r.Method != http.MethodHead {
			t.Error("an unchanged tag was pulled again")
		}
	})
	m.expectContent(virtualApp+"/manifests/1", encode(imageOf()))
	moved := m.offer("app", "1", imageOf(layer))
	m.expectContent(virtualApp+"/manifests/1", encode(imageOf(layer)))
	m.offer("app", "2", imageOf(layer))
	m.expectContent(virtualApp+"/manifests/2", encode(imageOf(layer)))
	m.expectCount("tags", 2)

	m.upstream.Handle(resttest.Everything, resttest.Answer(http.StatusOK, string(encode(imageOf()))))
	expectError(t, m.Do("GET", virtualApp+"/blobs/"+digestOf(layer), nil), http.StatusServiceUnavailable, "UNAVAILABLE", "bad blob")
	expectError(t, m.Do("GET", virtualApp+"/manifests/"+digestOf(layer), nil), http.StatusServiceUnavailable, "UNAVAILABLE", "bad manifest")
	m.upstream.Handle(resttest.Everything, resttest.Answer(http.StatusUnauthorized, "", "Www-Authenticate", `Basic realm="theirs"`))
	m.expectContent(virtualApp+"/manifests/1", encode(imageOf(layer)))
	expectHeaders(t, m.Do("GET", virtualApp+"/manifests/3", nil).Expect(http.StatusServiceUnavailable), "Www-Authenticate", "")
	m.Configure(m.cache, func(s *catalog.RepositorySettings) { s.Upstream.Block.List = []string{"*@" + digestIn(moved)} })
	expectError(t, m.Do("GET", virtualApp+"/manifests/1", nil), http.StatusForbidden, "DENIED", "blocked")
	m.CheckBooks()
}

func TestTokenLoginLibraryAndNamespaces(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{RegistryName: "docker.io"})
	m.Configure(m.cache, func(s *catalog.RepositorySettings) {
		s.Upstream.Username, s.Upstream.SealedSecret = "ci", m.Upstreams.Seal("hunter2")
	})
	logins := resttest.NewUpstream(t)
	logins.Handle("/token", func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password == "hunter2" && r.URL.Query().Get("scope") == "repository:library/app:pull,push" {
			_, _ = fmt.Fprint(w, `{"access_token":"granted","expires_in":300}`)
		}
	})
	m.upstream.Handle("/v2/library/app/manifests/1", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer granted" {
			challenge := `Bearer realm="` + logins.URL + `/token",service="hub",scope="repository:library/app:pull,push"`
			resttest.Answer(http.StatusUnauthorized, "", "Www-Authenticate", challenge)(w, r)
			return
		}
		_, _ = w.Write(encode(imageOf()))
	})
	for _, path := range []string{virtualApp + "/manifests/1", "/v2/acme/all/library/app/manifests/1?ns=docker.io"} {
		m.expectContent(path, encode(imageOf()))
	}
	m.Do("GET", virtualApp+"/manifests/1?ns=other.example", nil).Expect(http.StatusNotFound)
	if m.expectCount("packages", 1); logins.Requests("/token") != 1 {
		t.Errorf("%d logins, want 1", logins.Requests("/token"))
	}
	m.Configure(m.cache, func(s *catalog.RepositorySettings) { s.Upstream.Deny.List = []string{"library/*"} })
	m.Do("GET", virtualApp+"/manifests/1", nil).Expect(http.StatusNotFound)
}

func TestListsMerge(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{MetadataMaxAge: time.Hour})
	m.upstream.Serve("/v2/app/tags/list", `{"tags":["c","b"]}`, "Link", `</more>; rel="next"`)
	m.upstream.Serve("/more", `{"tags":["d"]}`)
	subject := m.pushImage(virtualApp, "b")
	ours := m.pushManifest(virtualApp, "a", with(imageOf(), "subject", subject))
	theirs := descriptor(v1.MediaTypeImageManifest, []byte("signature"))
	m.upstream.Serve("/v2/app/manifests/sha256-"+digestIn(subject)[7:], string(encode(indexOf(theirs))))
	m.Do("GET", virtualApp+"/tags/list", nil).Expect(http.StatusOK, `"tags":["a","b"]`)

	m.Configure(m.all, func(s *catalog.RepositorySettings) { s.SharedNames.List = []string{"app"} })
	m.Do("GET", virtualApp+"/tags/list", nil).Expect(http.StatusOK, `{"name":"acme/all/app","tags":["a","b","c","d"]}`)
	page := m.Do("GET", virtualApp+"/tags/list?n=2&last=a", nil).Expect(http.StatusOK, `["b","c"]`)
	expectHeaders(t, page, "Link", "<"+virtualApp+`/tags/list?last=c&n=2>; rel="next"`)
	m.Do("GET", virtualApp+"/referrers/"+digestIn(subject), nil).Expect(http.StatusOK, digestIn(ours), digestIn(theirs))
	m.Do("GET", "/v2/acme/cache/app/referrers/"+digestIn(ours), nil).Expect(http.StatusOK, `"manifests":[]`)
	m.offer("app", "c", imageOf(content(1, 1)))
	m.ExpectWarm(m.upstream, virtualApp+"/tags/list", virtualApp+"/referrers/"+digestIn(subject), virtualApp+"/manifests/b", virtualApp+"/manifests/c")
}

func TestAPushIsNotToldOfAnotherMembersLayers(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	layer := content(1, 10)
	m.offer("app", "1", imageOf(layer), layer)
	for actions, status := range map[string]int{"pull": http.StatusOK, "pull,push": http.StatusNotFound} {
		var pass struct{ Token string }
		testkit.Check(t, json.Unmarshal(m.Do("GET", "/v2/token?scope=repository:acme/all/app:"+actions, nil).Body, &pass))
		m.Do("HEAD", virtualApp+"/blobs/"+digestOf(layer), nil, "Authorization", "Bearer "+pass.Token).Expect(status)
	}
}

// offerIndex returns what a pull of one of an index's two platforms gets, in order.
func (m *mirrored) offerIndex() (paths []string, bodies [][]byte) {
	layer := content(1, onDisk)
	child := m.offer("app", "arm", imageOf(layer), layer)
	index := indexOf(child, m.offer("app", "amd", imageOf(content(2, 10))))
	m.offer("app", "1", index)
	return []string{
		virtualApp + "/manifests/1", virtualApp + "/manifests/" + digestIn(child),
		virtualApp + "/blobs/" + digestOf([]byte(config)), virtualApp + "/blobs/" + digestOf(layer),
	}, [][]byte{encode(index), encode(imageOf(layer)), []byte(config), layer}
}

func TestWhatIsEvictedIsFetchedAgain(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{MetadataMaxAge: time.Hour})
	paths, bodies := m.offerIndex()
	m.upstream.Serve("/v2/app/tags/list", `{"tags":["1"]}`)
	unpulled := m.offer("app", "2", imageOf(content(3, 10)))
	pull := func() {
		for i, path := range paths {
			m.expectContent(path, bodies[i])
		}
		m.Do("GET", virtualApp+"/manifests/"+digestIn(unpulled), nil).Expect(http.StatusOK)
		m.Do("GET", virtualApp+"/tags/list", nil).Expect(http.StatusOK, `["1"]`)
		m.expectCount("files WHERE blob_id IS NULL", 1)
		m.expectCount("edges WHERE child_id IS NULL", 1)
	}
	pull()
	full, requests := m.Counters(m.cache), m.upstream.Requests(resttest.Everything)

	rules := []*cleanup.Rule{{BeyondSizeBytes: new(int64(0))}}
	for _, dryRun := range []bool{true, false} {
		if run := m.Finish(m.Cleanup.StartCleanup(t.Context(), testkit.Actor(), m.cache, rules, dryRun)); *run.ReclaimableBytes != full.SizeBytes {
			t.Errorf("with dryRun %t it frees %d bytes of %d", dryRun, *run.ReclaimableBytes, full.SizeBytes)
		}
	}
	m.expectCount("packages", 0)
	m.expectCount("tombstones", 0)
	m.Finish(m.GC.StartCollect(t.Context(), testkit.Actor(), m.Namespace))
	m.expectCount("blobs", 0)
	m.CheckBooks()

	pull()
	if again := m.upstream.Requests(resttest.Everything) - requests; again != requests || m.Counters(m.cache) != full {
		t.Errorf("%d requests brought %+v; at first %d brought %+v", again, m.Counters(m.cache), requests, full)
	}
	m.CheckBooks()
}

func TestACacheRepairsItself(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{MetadataMaxAge: time.Hour})
	paths, bodies := m.offerIndex()
	m.ExpectWarm(m.upstream, paths...)
	testkit.Must(m.Pool.Exec(t.Context(), `UPDATE blobs SET content = 'x' WHERE content IS NOT NULL`))(t)
	testkit.Check(t, os.RemoveAll(m.BlobDir))
	check := verify.Check{Pool: m.Pool, Storage: testkit.Must(blob.OpenDisk(m.BlobDir))(t), ByHash: true, Meter: &progress.Meter{}, Found: func(verify.Finding) {}}
	if found := testkit.Must(check.Run(t.Context()))(t); found.Damaged != 4 {
		t.Fatalf("got %+v, want 4 damaged", found)
	}
	testkit.Eventually(t, "pulls to repair every blob", func() bool {
		for _, path := range paths {
			m.Do("HEAD", path, nil)
		}
		return m.Count(`SELECT count(damaged_at) FROM blobs`) == 0
	})
	for i, path := range paths {
		m.expectContent(path, bodies[i])
	}
	if found := testkit.Must(check.Run(t.Context()))(t); found.Damaged != 0 {
		t.Errorf("got %+v after the repair", found)
	}
	m.CheckBooks()
}

func TestAnUpstreamDoesNotStandInForADamagedTag(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	m.Configure(m.all, func(s *catalog.RepositorySettings) { s.SharedNames.List = []string{"app"} })
	m.offer("app", "1", imageOf(content(1, 10)))
	m.pushImage(app, "1")
	testkit.Must(m.Pool.Exec(t.Context(), `UPDATE blobs SET damaged_at = now()`))(t)
	m.Do("GET", virtualApp+"/manifests/1", nil).Expect(http.StatusNotFound, "damaged")
}
