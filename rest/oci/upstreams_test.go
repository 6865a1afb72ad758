package oci_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	v1 "github.com/opencontainers/image-spec/specs-go/v1"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/rest/oci"
	"github.com/purser-registry/purser/rest/resttest"
)

func TestWellKnownRegistries(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	later := &mirrored{upstream: resttest.NewUpstream(t)}
	later.offer("theirs", "1", imageOf())
	r.NewRemote("later", oci.Format, catalog.Upstream{URL: later.upstream.URL, MetadataMaxAge: time.Hour})
	for name, double := range map[string]func(testing.TB) *resttest.Upstream{
		"hub": resttest.DockerHub, "ghcr": resttest.GHCR, "ecr": resttest.ECRPublic, "basic": resttest.BasicRegistry,
	} {
		for login, password := range map[string]string{"anonymous": "", "right": resttest.Password, "wrong": "wrong"} {
			m, path := &mirrored{upstream: double(t)}, "/v2/acme/all-"+name+login
			m.offer("app", "1", imageOf())
			cache := r.NewRemote(name+login, oci.Format, r.LoggedIn(m.upstream, password))
			r.NewVirtual("all-"+name+login, oci.Format, "", name+login, "later")
			health, works := testkit.Must(r.Upstreams.Check(t.Context(), cache))(t), login == "right" || login == "anonymous" && name != "basic"
			if health.Healthy() != works {
				t.Errorf("%s with the %s login has the problem %q", name, login, health.Problem)
			}
			if !works {
				r.Do("GET", path+"/app/manifests/1", nil).Expect(http.StatusServiceUnavailable)
				r.Do("GET", path+"/absent/manifests/1", nil).Expect(http.StatusServiceUnavailable)
				continue
			}
			r.Do("GET", path+"/absent/manifests/1", nil).Expect(http.StatusNotFound)
			r.ExpectWarm(m.upstream, path+"/app/manifests/1", path+"/theirs/manifests/1", path+"/theirs/blobs/"+digestOf([]byte(config)))
		}
	}
}

func TestACacheIsNoStricterThanClients(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	manifest := with(imageOf(), "config", descriptor(v1.MediaTypeEmptyJSON, []byte("{}")))
	m.offer("app", "1", manifest)
	m.expectContent(virtualApp+"/manifests/1", encode(manifest))
}

func TestThatAnImageHasNoReferrersIsRemembered(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	subject := digestIn(m.offer("app", "1", imageOf()))
	m.upstream.Handle("/v2/app/referrers/"+subject, resttest.Answer(http.StatusMethodNotAllowed, ""))
	for _, failure := range []http.HandlerFunc{nil, resttest.Answer(http.StatusBadGateway, ""), resttest.Answer(http.StatusTooManyRequests, "")} {
		m.upstream.Handle(resttest.Everything, failure)
		m.Do("GET", virtualApp+"/manifests/1", nil).Expect(http.StatusOK)
		m.Do("GET", virtualApp+"/referrers/"+subject, nil).Expect(http.StatusOK, `"manifests":[]`)
	}
}

func TestAFilterWithASpaceHoldsOnEveryPage(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	subject := r.pushImage(app, "1")
	for i := range 2 {
		r.pushManifest(app, "", with(with(with(imageOf(), "subject", subject), "artifactType", "a/b+json; v=1"), "annotations", object{"n": fmt.Sprint(i)}))
	}
	link := r.Do("GET", app+"/referrers/"+digestIn(subject)+"?n=1&artifactType=a/b+json%3B%20v=1", nil).Expect(http.StatusOK, "digest").Header.Get("Link")
	next, _, _ := strings.Cut(strings.TrimPrefix(link, "<"), ">")
	r.Do("GET", next, nil).Expect(http.StatusOK, "digest")
}

func TestARangeOfTheWholeStreams(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	layer, begun := content(1, 100_000), make(chan struct{})
	m.upstream.Handle("/v2/app/blobs/"+digestOf(layer), func(w http.ResponseWriter, r *http.Request) {
		_, _ = w.Write(layer[:90_000])
		w.(http.Flusher).Flush()
		select {
		case <-begun:
			_, _ = w.Write(layer[90_000:])
		case <-r.Context().Done():
		}
	})
	request := testkit.Must(http.NewRequestWithContext(t.Context(), "GET", m.URL+virtualApp+"/blobs/"+digestOf(layer), nil))(t)
	request.Header = http.Header{"Authorization": {"Bearer " + m.AdminToken}, "Range": {"bytes=0-"}}
	response, err := http.DefaultClient.Do(request)
	testkit.Check(t, err)
	defer response.Body.Close()
	close(begun)
	if got, err := io.ReadAll(response.Body); err != nil || !bytes.Equal(got, layer) {
		t.Errorf("got %s with %d bytes, %v", response.Status, len(got), err)
	}
}

func TestTheHealthOfRegistries(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	api, site := resttest.Page("{}"), resttest.Page(resttest.WebPage)
	r.ExpectHealthOf(oci.Format, map[string]resttest.HealthCase{
		"registry":  {Pages: resttest.Pages{"/": site, "/v2/": api}, Verdict: resttest.Confirmed},
		"with-v2":   {URL: "/v2", Pages: resttest.Pages{"/v2/": api}, Verdict: resttest.Confirmed},
		"ghcr":      {URL: resttest.GHCR(t).URL, Verdict: resttest.Confirmed},
		"hub":       {URL: resttest.DockerHub(t).URL, Verdict: resttest.Confirmed},
		"purser":    {URL: r.URL + "/acme/images", Secret: r.AdminToken, Verdict: resttest.Unconfirmed, Text: "path"},
		"website":   {URL: "https://hub.docker.com/_/alpine", Verdict: resttest.Failing, Text: "use https://registry-1.docker.io"},
		"nexus":     {URL: "/repository/docker", Pages: resttest.Pages{"/repository/docker/v2/": api}, Verdict: resttest.Failing, Text: "/repository/docker/v2\n"},
		"nothing":   {Verdict: resttest.Failing, Text: "404 Not Found, so its URL is probably wrong"},
		"forbidden": {Pages: resttest.Pages{"/v2/": resttest.Answer(http.StatusForbidden, "")}, Verdict: resttest.Failing, Text: "403"},
	})
	r.pushImage(app, "1")
	cache := r.NewRemote("cache", oci.Format, catalog.Upstream{URL: r.URL + "/acme/images", Username: "token", SealedSecret: r.Upstreams.Seal(r.AdminToken)})
	r.Do("GET", "/v2/acme/cache/app/manifests/1", nil).Expect(http.StatusOK)
	r.ExpectHealth(cache, resttest.Confirmed, "")
	r.Configure(cache, func(s *catalog.RepositorySettings) { s.Upstream.URL += "-mistyped" })
	r.ExpectHealth(cache, resttest.Unconfirmed, "does not show what was last cached")
}

// refusingLogins is a registry's answer whose token service gives nobody a token.
func refusingLogins(t *testing.T) http.HandlerFunc {
	logins := resttest.NewUpstream(t)
	logins.Handle("/token", resttest.Answer(http.StatusUnauthorized, ""))
	return resttest.Answer(http.StatusUnauthorized, "", "Www-Authenticate", `Bearer realm="`+logins.URL+`/token"`)
}

func TestAMissingLoginIsAFailure(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	m.upstream.Handle(resttest.Everything, refusingLogins(t))
	m.ExpectHealth(m.cache, resttest.Failing, "needs a username and a secret")
	// Nor does an open root excuse it.
	m.upstream.Handle(resttest.Everything, nil)
	m.upstream.Serve("/v2/", "{}")
	m.upstream.Handle("/v2/app/manifests/1", refusingLogins(t))
	m.Do("GET", virtualApp+"/manifests/1", nil).Expect(http.StatusServiceUnavailable, "refused the login")
}

func TestARefusedLoginDoesNotUnblockATag(t *testing.T) {
	for _, each := range [][2]string{{"app:rc-*", "tags/list"}, {"app:rc-1", "manifests/rc-1"}} {
		t.Run(each[1], func(t *testing.T) {
			m := newMirrored(t, catalog.Upstream{Block: catalog.Patterns{List: []string{each[0]}}})
			blocked := virtualApp + "/manifests/" + digestIn(m.offer("app", "rc-1", imageOf()))
			m.upstream.Serve("/v2/", "{}")
			m.upstream.Handle("/v2/app/"+each[1], refusingLogins(t))
			m.Do("GET", blocked, nil).Expect(http.StatusServiceUnavailable, "refused the login")
		})
	}
}

func TestReferrersOutlastARefusal(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	subject, signature := digestIn(m.offer("app", "1", imageOf())), descriptor(v1.MediaTypeImageManifest, []byte("signature"))
	m.Do("GET", virtualApp+"/manifests/1", nil).Expect(http.StatusOK)
	m.upstream.Serve("/v2/", "{}")
	for _, answer := range []http.HandlerFunc{resttest.Page(string(encode(indexOf(signature)))), resttest.Answer(http.StatusForbidden, "")} {
		m.upstream.Handle("/v2/app/referrers/"+subject, answer)
		m.Do("GET", virtualApp+"/referrers/"+subject, nil).Expect(http.StatusOK, digestIn(signature))
	}
	if asked := m.upstream.Requests("/v2/app/referrers/" + subject); asked != 2 {
		t.Errorf("the upstream was asked %d times", asked)
	}
}

func TestAStray401DoesNotHaveCredentialsSentUnasked(t *testing.T) {
	t.Parallel()
	m := &mirrored{registry: newRegistry(t), upstream: resttest.GHCR(t)}
	m.offer("app", "1", imageOf())
	m.NewRemote("cache", oci.Format, m.LoggedIn(m.upstream, resttest.Password))
	m.upstream.Handle(resttest.Everything, resttest.Answer(http.StatusUnauthorized, ""))
	m.Do("GET", "/v2/acme/cache/app/manifests/1", nil).Expect(http.StatusServiceUnavailable, "401")
	m.upstream.Handle(resttest.Everything, nil)
	m.Do("GET", "/v2/acme/cache/app/manifests/1", nil).Expect(http.StatusOK)
}
