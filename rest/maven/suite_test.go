package maven

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/rest"
	"github.com/purser-registry/purser/rest/resttest"
)

func TestRemoteAndVirtual(t *testing.T) {
	resttest.RunSuite(t, resttest.Fixture{
		Build:   func(registry *rest.Registry) rest.Protocol { return New(registry, Limits{File: maxFileSize}) },
		Package: "org.example:lib",
		Offer: func(upstream *resttest.Upstream, releases ...resttest.Release) {
			var versions []string
			for _, each := range releases {
				versions = append(versions, each.Version)
				upstream.Serve("/"+pomPath("org.example:lib", each.Version), "<project>"+each.Mark+"</project>", "Last-Modified", each.At.UTC().Format(http.TimeFormat))
			}
			upstream.Serve("/org/example/lib/"+metadataName, listOf(versions...))
		},
		Prerelease: "2.0.0-SNAPSHOT",
		Publish: func(s *resttest.Server, repository string, release resttest.Release) *resttest.Response {
			return s.Do(http.MethodPut, "/maven/acme/"+repository+"/"+pomPath("org.example:lib", release.Version), []byte("<project>"+release.Mark+"</project>"))
		},
		List: func(repository string) string {
			return "/maven/acme/" + repository + "/org/example/lib/" + metadataName
		},
		File: func(repository, version string) string {
			return "/maven/acme/" + repository + "/" + pomPath("org.example:lib", version)
		},
	})
}

func TestListingsObeyTheGuards(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{MetadataMaxAge: time.Hour})
	for path, hours := range map[string]int{lib + "1/lib-1.pom": 99, lib + "2/lib-2.pom": 99, lib + "3/lib-3.pom": 1, "com/example/bad/1/bad-1.pom": 99} {
		m.upstream.Serve("/"+path, "<project/>", "Last-Modified", time.Now().Add(-time.Duration(hours)*time.Hour).UTC().Format(http.TimeFormat))
		m.read(cached + path).Expect(http.StatusOK)
	}
	m.read(virtual+lib).Expect(http.StatusOK, "1/", "2/", "3/")
	m.Configure(m.cache, func(s *catalog.RepositorySettings) {
		s.Upstream.Deny.List, s.Upstream.Block.List, s.Upstream.MinimumReleaseAge = []string{"com.example:bad"}, []string{"com.example:lib@2"}, 24*time.Hour
	})
	link := regexp.MustCompile(`href="(\w[^"]*)"`)
	for _, root := range []string{cached, virtual} {
		for directory, want := range map[string]string{"com/example/": `[href="lib/"]`, lib: `[href="1/" href="maven-metadata.xml"]`, lib + "1/": `[href="lib-1.pom"]`} {
			expect(t, directory, link.FindAllString(string(m.read(root+directory).Expect(http.StatusOK).Body), -1), want)
		}
		for _, directory := range []string{lib + "2/", lib + "3/", "com/example/bad/", "com/example/bad/1/"} {
			m.read(root + directory).Expect(http.StatusNotFound)
		}
	}
}

func TestAPathThatDoesNotParseObeysTheGuards(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{
		Deny: catalog.Patterns{List: []string{"org.denied:lib"}}, Block: catalog.Patterns{List: []string{"org.blocked:lib@1"}}, MinimumReleaseAge: time.Hour,
	})
	m.publish(jar)
	m.upstream.Serve("/org/young/lib/v1/lib-v1.pom", "<project/>")
	for path, status := range map[string]int{
		lib + "v2/other.jar": http.StatusNotFound, lib + "2/x/other.jar": http.StatusNotFound, "org/denied/lib/v1/other.jar": http.StatusNotFound,
		strings.Repeat("a/", 40) + "x": http.StatusNotFound, "org/blocked/lib/1/x/other.jar": http.StatusForbidden, "org/young/lib/v1/other.jar": http.StatusForbidden, "org/fine/lib/v1/other.jar": http.StatusOK,
	} {
		m.upstream.Serve("/"+path, "theirs")
		m.read(virtual + path).Expect(status)
		expect(t, path+" was fetched", m.upstream.Requests("/"+path) > 0, fmt.Sprint(status == http.StatusOK))
	}
}

func TestACachedLooseFileIsWarmUnderAnAge(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{MinimumReleaseAge: time.Hour, MetadataMaxAge: time.Hour})
	m.upstream.Serve("/org/fine/lib/v1/other.jar", "theirs")
	m.ExpectWarm(m.upstream, virtual+"org/fine/lib/v1/other.jar")
}
