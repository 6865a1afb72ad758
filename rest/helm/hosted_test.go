package helm

import (
	"net/http"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestEveryWayToPublish(t *testing.T) {
	s, own := newServer(t)
	expectLinks(s, "own", "")
	const more = "appVersion: 1.10\nunknown: field\ndescription: \"a \\x7f\\x85 b\"\nannotations: {licenses: MIT}\n" +
		"dependencies:\n- {name: Redis, version: ^2, repository: '@public', condition: redis.enabled}\n- {name: near, repository: 'file://../near'}\n"
	first := chartOf("web", "1.9.0", more, "web/README.md", "# Web", "web/charts/near/Chart.yaml", "name: near")
	second, third, odd := chartOf("web", "1.10.0-rc-1", ""), chartOf("web", "v1.10.0+up2", ""), chartOf("Web-1.2.3", "1.0.0", "")
	post(s, first).Expect(http.StatusCreated, `"saved":true`)
	post(s, first).Expect(http.StatusCreated)
	s.Do(http.MethodPost, root+"api/prov", provenanceOf("web", "1.9.0", first)).Expect(http.StatusCreated)
	postForm(s, "prov", string(provenanceOf("web", "1.10.0-rc-1", second)), "chart", string(second)).Expect(http.StatusCreated)
	s.Do(http.MethodPut, root+"web-v1.10.0+up2.tgz", third).Expect(http.StatusCreated)
	s.Do(http.MethodPut, root+"web-v1.10.0+up2.tgz.prov", provenanceOf("web", "v1.10.0+up2", third)).Expect(http.StatusCreated)
	s.Do(http.MethodPut, root+"Web-1.2.3-1.0.0.tgz", odd).Expect(http.StatusCreated)

	expectLinks(s, "own", "Web-1.2.3/Web-1.2.3-1.0.0.tgz web-v1.10.0+up2.tgz web-1.10.0-rc-1.tgz web-1.9.0.tgz")
	entries := entriesIn(t, get(s, root+indexName).Body)
	for name, versions := range entries {
		for _, each := range versions {
			packed := get(s, root+each.URLs[0]).Expect(http.StatusOK).Body
			if expect(t, "the digest", sumOf(packed), each.Digest); name == "web" {
				get(s, root+each.URLs[0]+provenanceSuffix).Expect(http.StatusOK, string(provenanceOf(name, each.Version, packed)))
			}
		}
	}
	expect(t, "the app's version", entries["web"][2].AppVersion, "1.10")
	version := testkit.Must(s.Catalog.Version(t.Context(), own.Target("web"), "1.9.0"))(t)
	details := describe(version.Metadata)
	expect(t, "the details", []any{details.License, details.Dependencies}, "[MIT [{redis ^2 OPTIONAL} {near  RUNTIME}]]")
	expect(t, "what is recorded", []any{s.Count(`SELECT count(*) FROM requirements WHERE name = 'redis'`), s.Count(`SELECT count(*) FROM requirements`), s.Count(`SELECT count(*) FROM readmes`)}, "[1 1 1]")

	for _, other := range [][]byte{chartOf("web", "1.9.0", ""), chartOf("WEB", "1.9.0", ""), chartOf("web", "v1.9", "")} {
		post(s, other).Expect(http.StatusConflict, `"error"`, "cannot be replaced")
	}
	get(s, root+indexName).Expect(http.StatusOK, `"appVersion":"1.10"`)
	post(s, tarOf("old/Chart.yaml", "name: old\nversion: 1.0.0", "old/requirements.yaml", "dependencies: [{name: db, version: 1.x}]")).Expect(http.StatusCreated)
	get(s, root+indexName).Expect(http.StatusOK, `"name":"db"`)
	s.CheckBooks()
}

func TestBadUploadsStoreNothing(t *testing.T) {
	s, _ := newServer(t)
	good := chartOf("web", "1.0.0", "")
	bomb := "a: &a [" + strings.Repeat("x", 50_000) + "]\nkeywords: [" + strings.Repeat("*a,", 1000) + "]"
	for reason, body := range map[string][]byte{
		"not a valid archive":    []byte("<html>"),
		"unexpected EOF":         good[:len(good)-4],
		"no Chart.yaml":          tarOf("web/charts/sub/Chart.yaml", "name: sub\nversion: 1.0.0"),
		"more than one":          chartOf("web", "1.0.0", "", "other/Chart.yaml", "name: other"),
		"outside its folder":     chartOf("web", "1.0.0", "", "web/../../x", ""),
		"is not a chart's name":  chartOf("a b", "1.0.0", ""),
		"is not a version":       chartOf("web", "latest", ""),
		"application or library": chartOf("web", "1.0.0", "type: other"),
		"cannot unmarshal":       chartOf("web", "1.0.0", "keywords: {a: b}"),
		"twice":                  chartOf("web", "1.0.0", strings.Repeat("a:\n", 50_000)),
		"expands to more":        chartOf("web", "1.0.0", bomb),
		"nested past":            chartOf("web", "1.0.0", "keywords: &a [*a]"),
		"limit of 256 KiB":       chartOf("web", "1.0.0", strings.Repeat("#", maxMetadataSize)),
	} {
		post(s, body).Expect(http.StatusBadRequest, reason)
	}
	post(s, make([]byte, chartLimit+1)).Expect(http.StatusRequestEntityTooLarge)
	s.CutOff(http.MethodPost, root+"api/charts", good).Expect(http.StatusBadRequest, "cut off")
	s.Do(http.MethodPut, root+"web-2.0.0.tgz", good).Expect(http.StatusBadRequest, "whose file is web-1.0.0.tgz")
	s.Do(http.MethodPut, root+indexName, good).Expect(http.StatusBadRequest, "is put at")
	s.Do(http.MethodPost, root+"api/prov", provenanceOf("web", "1.0.0", good)).Expect(http.StatusBadRequest, "before its provenance file")
	s.Do(http.MethodPost, root+"api/charts", good, "Authorization", "").Expect(http.StatusUnauthorized)
	postForm(s, "file", string(good)).Expect(http.StatusBadRequest, "a form needs")
	postForm(s, "chart", string(good), "chart", string(good)).Expect(http.StatusBadRequest, "at most one")
	postForm(s, "chart", string(good), "prov", "signed").Expect(http.StatusBadRequest, "not a signed message")
	postForm(s, "chart", string(good), "prov", string(provenanceOf("web", "1.0.0", nil))).Expect(http.StatusBadRequest, "does not sign")
	expect(t, "what is stored", s.Count(`SELECT (SELECT count(*) FROM blobs) + (SELECT count(*) FROM packages)`), "0")

	post(s, good).Expect(http.StatusCreated)
	s.Do(http.MethodPost, root+"api/prov", provenanceOf("web", "1.0.0", nil)).Expect(http.StatusBadRequest, "does not sign")
}

func TestPaths(t *testing.T) {
	for path, want := range map[string]string{
		"web-1.0.0.tgz": "web 1.0.0", "app-v2-1.0.0-rc-1.tgz": "app-v2 1.0.0-rc-1", "k8s-1.30-v0.1.0+a-1.2.3.tgz": "k8s-1.30 v0.1.0+a-1.2.3",
		"a-2-1.5.tgz": "a-2 1.5", "a-1.0.0-2.0.0.tgz": "a 1.0.0-2.0.0", "a-1.0.0/a-1.0.0-2.0.0.tgz": "a-1.0.0 2.0.0",
		"web.tgz": " ", "-1.0.0.tgz": " ", "web-1.0.0": " ", "a/b-1.0.0.tgz": " ",
	} {
		name, version := parsePath(path)
		expect(t, path, name+" "+version, want)
	}
}

func TestRangesAndPatterns(t *testing.T) {
	for _, each := range []struct {
		text, version string
		want          catalog.Fit
	}{{"1.2.0", "v1.2.0", catalog.Admitted}, {"~1.2", "1.3.0", catalog.Excluded}, {"", "2.0.0-rc.1", catalog.Excluded}, {">=1.0.0-0", "2.0.0-rc.1", catalog.Admitted}, {"2.x.x", "odd", catalog.Unsure}} {
		if got := parseRange(each.text).Fit(&catalog.Candidate{Name: each.version}); got != each.want {
			t.Errorf("%+v is %v", each, got)
		}
	}
	for pattern, valid := range map[string]bool{"acme-*": true, "redis@<2.0.0-RC": true, "Redis": false, "public/redis": false} {
		if err := checkPattern(pattern, true); (err == nil) != valid {
			t.Errorf("%s: %v", pattern, err)
		}
	}
}
