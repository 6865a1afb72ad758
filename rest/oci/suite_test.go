package oci_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/rest"
	"github.com/purser-registry/purser/rest/oci"
	"github.com/purser-registry/purser/rest/resttest"
)

func TestRemoteAndVirtual(t *testing.T) {
	marked := func(release resttest.Release) object {
		return with(indexOf(), "annotations", object{"mark": release.Mark})
	}
	resttest.RunSuite(t, resttest.Fixture{
		Build: func(registry *rest.Registry) rest.Protocol {
			return oci.New(registry, oci.Limits{Blob: blobLimit, Manifest: manifestLimit})
		},
		Package: "app",
		Offer: func(upstream *resttest.Upstream, releases ...resttest.Release) {
			var tags []string
			for _, each := range releases {
				tags = append(tags, each.Version)
				(&mirrored{upstream: upstream}).offer("app", each.Version, marked(each))
			}
			upstream.Serve("/v2/app/tags/list", string(encode(object{"tags": tags})))
		},
		Publish: func(s *resttest.Server, repository string, release resttest.Release) *resttest.Response {
			return (&registry{Server: s}).putManifest("/v2/acme/"+repository+"/app", release.Version, marked(release))
		},
		List: func(repository string) string { return "/v2/acme/" + repository + "/app/tags/list" },
		File: func(repository, version string) string { return "/v2/acme/" + repository + "/app/manifests/" + version },
	})
}

func TestABlockedTagHoldsForItsDigest(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{MetadataMaxAge: time.Hour})
	digests := map[string]string{}
	for i, tag := range []string{"cached", "unpulled", "rc-1", "fine"} {
		digests[tag] = virtualApp + "/manifests/" + digestIn(m.offer("app", tag, imageOf(content(byte(i), 10))))
	}
	m.offer("app", "alias", imageOf(content(1, 10)))
	m.upstream.Serve("/v2/app/tags/list", `{"tags":["fine","rc-1"]}`)
	m.Do("GET", virtualApp+"/manifests/cached", nil).Expect(http.StatusOK)
	m.Configure(m.cache, func(s *catalog.RepositorySettings) {
		s.Upstream.Block.List = []string{"app:cached", "app@unpulled", "*:rc-*"}
	})
	for range 2 {
		for _, tag := range []string{"cached", "unpulled", "rc-1"} {
			expectError(t, m.Do("GET", digests[tag], nil), http.StatusForbidden, "DENIED", "app@"+tag+" is blocked")
		}
		expectError(t, m.Do("GET", virtualApp+"/manifests/alias", nil), http.StatusForbidden, "DENIED", "app@unpulled is blocked")
		m.Do("GET", digests["fine"], nil).Expect(http.StatusOK)
		m.upstream.Handle(resttest.Everything, resttest.Answer(http.StatusBadGateway, ""))
		testkit.Check(t, m.Catalog.RefreshUpstream(t.Context(), testkit.Actor(), m.cache))
	}
}

func TestALoginFollowsAnyBearerChallenge(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	logins := resttest.NewUpstream(t)
	logins.Serve("/token", `{"token":"granted"}`)
	logins.Handle("/refusing", resttest.Answer(http.StatusUnauthorized, ""))
	logins.Serve("/empty", `{}`)
	bearer, basic := `Bearer realm="`+logins.URL+`/token",service="a \"b\"",error=invalid_token`, `Basic realm="Registry"`
	for i, each := range []struct {
		lines []string
		want  string
	}{
		{[]string{bearer}, "schemaVersion"}, {[]string{basic, bearer}, "schemaVersion"}, {[]string{basic + ", " + bearer}, "schemaVersion"},
		{[]string{bearer + ", " + basic}, "schemaVersion"}, {[]string{"Negotiate YQ==, NTLM, " + bearer}, "schemaVersion"},
		{[]string{strings.Replace(bearer, "Bearer", "bearer", 1)}, "schemaVersion"},
		{[]string{basic}, "answered 401"}, {[]string{`Bearer realm="Registry"`}, "answered 401"},
		{[]string{strings.Replace(bearer, "/token", "/refusing", 1)}, "refused the login with 401"}, {[]string{strings.Replace(bearer, "/token", "/empty", 1)}, "gave no token"},
	} {
		path := fmt.Sprintf("/app%d/manifests/1", i)
		m.upstream.Handle("/v2"+path, func(w http.ResponseWriter, r *http.Request) {
			if w.Header()["Www-Authenticate"] = each.lines; r.Header.Get("Authorization") != "Bearer granted" {
				w.WriteHeader(http.StatusUnauthorized)
			}
			_, _ = w.Write(encode(imageOf()))
		})
		if body := m.Do("GET", "/v2/acme/cache"+path, nil).Body; !strings.Contains(string(body), each.want) {
			t.Errorf("%q leads to %s", each.lines, body)
		}
	}
}

func TestABlockedTagTakesNoOtherImageDown(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	fine, candidate := m.offer("app", "1", imageOf()), m.offer("app", "2-rc", imageOf(content(1, 1)))
	m.Do("GET", virtualApp+"/manifests/2-rc", nil).Expect(http.StatusOK)
	m.offer("other", "1", imageOf())
	m.Do("GET", "/v2/acme/all/other/manifests/1", nil).Expect(http.StatusOK)
	m.upstream.Handle("/v2/app/tags/list", resttest.Answer(http.StatusForbidden, ""))
	m.Configure(m.cache, func(s *catalog.RepositorySettings) { s.Upstream.Block.List = []string{"*:nightly*", "*-rc"} })
	m.Do("GET", virtualApp+"/manifests/1", nil).Expect(http.StatusOK)
	m.Do("GET", virtualApp+"/manifests/"+digestIn(candidate), nil).Expect(http.StatusForbidden)

	m.upstream.Handle(resttest.Everything, resttest.Answer(http.StatusBadGateway, ""))
	m.Configure(m.cache, func(s *catalog.RepositorySettings) { s.Upstream.Block.List = []string{"*:latest"} })
	m.Do("GET", "/v2/acme/all/other/manifests/"+digestIn(fine), nil).Expect(http.StatusOK)
	m.Do("GET", "/v2/acme/all/other/manifests/2", nil).Expect(http.StatusServiceUnavailable, "502")
}
