package graph

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/testkit"
)

func TestManifests(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	app := func(selection string) *answer { return s.ask(inPackage("acme/images", "app", selection)) }

	app(`tag(name: "v1") { version { name sizeBytes manifest {
		platform platforms totalSizeBytes annotations { key value } config { name }
		children { totalCount nodes { name } } referrers { totalCount nodes { name manifest { subjectDigest artifactType } } }
	} } }`).is(`{"repository": {"package": {"tag": {"version": {"name": "index", "sizeBytes": 3, "manifest": {
		"platform": null, "platforms": ["linux/arm64", "linux/amd64"], "totalSizeBytes": 1116,
		"annotations": [{"key": "a", "value": "1"}, {"key": "b", "value": "2"}], "config": null,
		"children": {"totalCount": 2, "nodes": [{"name": "arm"}, {"name": "amd"}]},
		"referrers": {"totalCount": 2, "nodes": [
			{"name": "signature", "manifest": {"subjectDigest": null, "artifactType": null}},
			{"name": "sbom", "manifest": {"subjectDigest": "index", "artifactType": "spdx"}}]}}}}}}}`)
	app(`version(name: "amd") { manifest { platforms config { name sizeBytes url } layers { nodes { name } } parents { nodes { name } } } }`).
		is(`{"repository": {"package": {"version": {"manifest": {"platforms": ["linux/amd64"],
			"config": {"name": "cfg", "sizeBytes": 10, "url": "acme/images app amd config cfg"},
			"layers": {"nodes": [{"name": "z-base"}, {"name": "a-top"}]}, "parents": {"nodes": [{"name": "index"}]}}}}}}`)
	app(`version(name: "arm") { files(first: 1) { nodes { digest } } }`).
		lists("digest", "sha256:5dde896887f6754c9b15bfe3a441ae4806df2fde94001311e08bf110622e0bbe")
	app(`tags { nodes { name immutable } }`).lists("immutable", "false false true")
	app(`latestVersion { name }`).lists("name", "index")
	app(`versions(topLevel: true) { nodes { name } }`).lists("name", "index")

	s.ask(`mutation { repositoryUpdate(path: "acme/images", input: {immutableTags: null}) { id } }`).succeeds()
	s.trashVersion(s.images, "app", "index")
	app(`versions(topLevel: true) { nodes { name } }`).lists("name", "signature sbom arm amd")
	app(`version(name: "amd") { manifest { parents { totalCount } } } tags { totalCount }`).lists("totalCount", "0 1")
}

func TestPackagesAndVersions(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	pad := func(selection string) *answer { return s.ask(inPackage("acme/js", "left-pad", selection)) }

	pad(`format description keywords versionsCount sizeBytes missing: version(name: "9") { name }
		latestVersion { name license homepage deprecation readme publishedBy manifest { mediaType } dependencies { name range kind } }`).
		is(`{"repository": {"package": {"format": "NPM", "description": "Pads", "keywords": ["pad"], "versionsCount": 3, "sizeBytes": 123, "missing": null,
			"latestVersion": {"name": "1.10.0", "license": "MIT", "homepage": null, "deprecation": "use padStart", "readme": "# Pad <b>",
				"publishedBy": "admin", "manifest": null, "dependencies": [{"name": "a", "range": "^1", "kind": "PEER"}]}}}}`)
	s.ask(`mutation { tagSet(input: {repository: "acme/js", package: "left-pad", name: "latest", version: "1.9.0"}) { name version { name } } }`).
		lists("name", "latest 1.9.0")
	s.ask(`mutation { tagSet(input: {repository: "acme/js", package: "left-pad", name: "next", version: "2.0.0-rc"}) { name } }`).succeeds()
	pad(`latestVersion { name }`).lists("name", "1.9.0")

	s.trashVersion(s.js, "left-pad", "1.9.0")
	pad(`description latestVersion { name }`).is(`{"repository": {"package": {"description": "Pads", "latestVersion": {"name": "1.10.0"}}}}`)

	for _, name := range []string{"1.10.0", "2.0.0-rc"} {
		s.trashVersion(s.js, "left-pad", name)
	}
	s.ask(`{ repository(path: "acme/js") { package(name: "left-pad") { id } packages { totalCount } } search(text: "pad") { totalCount } }`).
		is(`{"repository": {"package": null, "packages": {"totalCount": 0}}, "search": {"totalCount": 0}}`)
}

func TestSearch(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	const query = `query($text: String!, $format: Format) { search(text: $text, format: $format) { nodes { repository { path } } } }`
	s.ask(query, "text", " APP ").lists("path", "acme/images rival/vault acme/jars")
	s.ask(query, "text", "app", "format", "MAVEN").lists("path", "acme/jars")
	for _, literal := range []string{"%", "a_p", `\`, "' OR true --"} {
		s.ask(query, "text", literal).lists("path", "")
	}
	s.ask(query, "text", strings.Repeat("a", 1001)).fails("INVALID text")
}

func TestFilters(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	s.exec(`UPDATE versions SET pushed_at = '2020-01-01Z', last_downloaded_at = '2022-01-01Z' WHERE name = 'index'`)
	s.exec(`UPDATE versions SET pushed_at = '2020-01-01Z' WHERE name = 'sbom'`)
	s.exec(`UPDATE tags SET pushed_at = '2020-01-01Z' WHERE name = 'v1'`)
	s.exec(`UPDATE packages SET pushed_at = '2020-01-01Z', last_downloaded_at = '2022-01-01Z' WHERE name = 'app'`)
	s.ask(`mutation { tagSet(input: {repository: "acme/js", package: "left-pad", name: "next", version: "2.0.0-rc"}) { name } }`).succeeds()
	lists := map[string]string{
		"versions":     inPackage("acme/images", "app", "versions(filter: %s) { totalCount nodes { name } }"),
		"npm versions": inPackage("acme/js", "left-pad", "versions(filter: %s) { totalCount nodes { name } }"),
		"tags":         inPackage("acme/images", "app", "tags(filter: %s) { totalCount nodes { name } }"),
		"packages":     `{ namespace(slug: "acme") { repositories { nodes { packages(filter: %s) { nodes { name } } } } } }`,
		"repositories": `{ namespace(slug: "acme") { repositories(filter: %s) { totalCount nodes { name } } } }`,
	}
	const early, late = `"2021-01-01T00:00:00Z"`, `"2023-01-01T00:00:00+02:00"`
	for _, test := range []struct{ list, filter, want string }{
		{"versions", `{name: "a{md,rm}"}`, "arm amd"},
		{"versions", `{name: "v?"}`, "index"},
		{"versions", `{tagged: false}`, "sbom arm amd"},
		{"versions", `{tagged: true, pushedBefore: ` + early + `}`, "index"},
		{"versions", `{notDownloadedSince: ` + early + `}`, "sbom"},
		{"versions", `{notDownloadedSince: ` + late + `, maxSizeBytes: 4}`, "sbom"},
		{"versions", `{minSizeBytes: 1111}`, "index amd"},
		{"npm versions", `{name: "next"}`, ""},
		{"npm versions", `{name: "1.*"}`, "1.9.0 1.10.0"},
		{"tags", `{name: "*e*"}`, "edge sig-index"},
		{"tags", `{pushedBefore: ` + early + `}`, "v1"},
		{"tags", `{notDownloadedSince: ` + early + `}`, ""},
		{"tags", `{notDownloadedSince: ` + late + `}`, "v1"},
		{"tags", `{tagged: true, minSizeBytes: 1116}`, "edge v1"},
		{"packages", `{tagged: false}`, "com.acme:app"},
		{"packages", `{name: "*app", pushedBefore: ` + early + `}`, "app"},
		{"packages", `{notDownloadedSince: ` + late + `, minSizeBytes: 124}`, "app"},
		{"repositories", `{name: "j*", minSizeBytes: 1030}`, "jars"},
		{"repositories", `{pushedBefore: ` + early + `}`, "images"},
		{"repositories", `{notDownloadedSince: ` + early + `}`, ""},
		{"repositories", `{notDownloadedSince: ` + late + `}`, "images"},
	} {
		got := s.ask(fmt.Sprintf(lists[test.list], test.filter))
		got.lists("name", test.want)
		if test.list != "packages" {
			got.lists("totalCount", fmt.Sprint(len(strings.Fields(test.want))))
		}
	}
	for _, list := range lists {
		s.ask(fmt.Sprintf(list, `{name: "[z-a]"}`)).fails("INVALID filter.name")
		s.ask(fmt.Sprintf(list, `{minSizeBytes: -1}`)).fails("INVALID filter.minSizeBytes")
		s.ask(fmt.Sprintf(list, `{pushedBefore: "2021-01-01"}`)).fails("INVALID filter.pushedBefore", "such as")
	}
	s.ask(fmt.Sprintf(lists["repositories"], `{tagged: true}`)).fails("INVALID filter.tagged")
}

// walk reads a list one item at a time. The query has %s for the list's paging arguments.
func (c client) walk(query string) (names []string) {
	c.t.Helper()
	for after := "null"; ; {
		page := c.ask(fmt.Sprintf(query, "first: 1, after: "+after))
		if names = append(names, page.values("name")...); page.values("hasNextPage")[0] == "false" || len(names) > 10 {
			return names
		}
		after = `"` + page.values("endCursor")[0] + `"`
	}
}

func TestEveryOrderPages(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	s.stockImage(s.images, "aaa")
	s.exec(`UPDATE versions SET last_downloaded_at = now() WHERE name = '1.10.0'`)
	s.exec(`UPDATE packages SET last_downloaded_at = now() WHERE name = 'app'`)
	s.exec(`UPDATE versions SET pushed_at = now() WHERE name <> '1.9.0'`)
	const page = " { nodes { name } pageInfo { hasNextPage endCursor } }"
	versions := inPackage("acme/js", "left-pad", "versions(ORDER %s)"+page)
	tags := inPackage("acme/images", "app", "tags(ORDER %s)"+page)
	packages := `{ repository(path: "acme/images") { packages(ORDER %s)` + page + " } }"
	repositories := `{ namespace(slug: "acme") { repositories(ORDER %s)` + page + " } }"
	ofManifest := func(name, list string) string {
		return inPackage("acme/images", "app", `version(name: "`+name+`") { manifest { `+list+"(%s)"+page+" } }")
	}
	for _, test := range []struct{ query, order, want string }{
		{versions, "CREATED", "1.10.0 2.0.0-rc 1.9.0"},
		{versions, "VERSION", "1.9.0 1.10.0 2.0.0-rc"},
		{versions, "NAME", "1.10.0 1.9.0 2.0.0-rc"},
		{versions, "SIZE", "1.9.0 1.10.0 2.0.0-rc"},
		{versions, "PUSHED", "1.9.0 1.10.0 2.0.0-rc"},
		{versions, "DOWNLOADED", "2.0.0-rc 1.9.0 1.10.0"},
		{inPackage("acme/images", "app", "versions(ORDER %s)"+page), "SIZE", "sbom signature arm amd index"},
		{tags, "NAME", "edge sig-index v1"},
		{tags, "UPDATED", "v1 edge sig-index"},
		{packages, "NAME", "aaa app"},
		{packages, "SIZE", "app aaa"},
		{packages, "PUSHED", "app aaa"},
		{packages, "DOWNLOADED", "aaa app"},
		{repositories, "NAME", "images jars js"},
		{repositories, "SIZE", "js jars images"},
		{repositories, "CREATED", "images jars js"},
		{`{ namespaces(%s) { nodes { name: slug } pageInfo { hasNextPage endCursor } } }`, "", "acme rival"},
		{`{ search(text: "a", %s)` + page + " }", "", "aaa app app left-pad com.acme:app"},
		{inPackage("acme/images", "app", `version(name: "amd") { files(%s)`+page+" }"), "", "a-top body cfg z-base"},
		{ofManifest("amd", "layers"), "", "z-base a-top"},
		{ofManifest("index", "children"), "", "arm amd"},
		{ofManifest("index", "referrers"), "", "signature sbom"},
	} {
		want := strings.Fields(test.want)
		for _, direction := range []string{"_ASC", "_DESC"} {
			query := strings.Replace(test.query, "ORDER", "orderBy: "+test.order+direction, 1)
			if got := s.walk(query); !slices.Equal(got, want) {
				t.Errorf("%s\n got %v\nwant %v", query, got, want)
			}
			if test.order == "" {
				break
			}
			slices.Reverse(want)
		}
	}
}

func TestCursors(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	versions := func(arguments string) *answer {
		return s.ask(inPackage("acme/js", "left-pad", "versions("+arguments+") { nodes { name } pageInfo { hasNextPage endCursor } }"))
	}
	after := `after: "` + versions("first: 1").values("endCursor")[0] + `"`
	s.trashVersion(s.js, "left-pad", "1.9.0")
	versions(after).lists("name", "2.0.0-rc 1.10.0")

	versions(after + ", orderBy: CREATED_ASC").fails("INVALID after")
	versions(`after: "nonsense"`).fails("INVALID after")
	versions(`after: "Q1JFQVRFRF9ERVNDAHg"`).fails("INVALID after") // CREATED_DESC, and x for a number
	versions("first: 0").is(`{"repository": {"package": {"versions": {"nodes": [], "pageInfo": {"hasNextPage": true, "endCursor": null}}}}}`)
	versions("first: null, orderBy: null, after: null").lists("name", "2.0.0-rc 1.10.0")
	versions("first: 1001").fails("INVALID first", "1000")
	versions("first: -1").fails("INVALID first")
}

func TestStatistics(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	testkit.AvoidMidnight()
	s.trashVersion(s.js, "left-pad", "1.9.0")
	s.exec(`INSERT INTO blobs (namespace_id, size_bytes, sha256, content, unreferenced_at) VALUES ($1, 7, sha256('lost'), '', now())`, s.Namespace.ID)
	s.exec(`UPDATE namespace_totals SET deduplicated_size_bytes = deduplicated_size_bytes + 7 WHERE namespace_id = $1`, s.Namespace.ID)
	s.exec(`INSERT INTO storage_history SELECT $1, (now() AT TIME ZONE 'UTC')::date - ago, ago, 0, 0, 0 FROM unnest(ARRAY[0, 2, 3]) ago`, s.Namespace.ID)

	s.ask(`{ namespace(slug: "acme") { statistics {
		componentsCount deduplicatedSizeBytes trashedBytes unreferencedBytes savedBytes lastReconciledAt
		formats { format repositoriesCount artifactsCount sizeBytes } largestPackages(first: 2) { name exclusiveBytes repository { name } }
		history(days: 3) { componentsCount trashedBytes }
	} repositories { nodes { statistics { artifactsCount sizeBytes exclusiveBytes } } } } }`).is(`{"namespace": {"statistics": {
		"componentsCount": 9, "deduplicatedSizeBytes": 1285, "trashedBytes": 40, "unreferencedBytes": 7, "savedBytes": 2000, "lastReconciledAt": null,
		"formats": [
			{"format": "OCI", "repositoriesCount": 1, "artifactsCount": 5, "sizeBytes": 1125},
			{"format": "MAVEN", "repositoriesCount": 1, "artifactsCount": 1, "sizeBytes": 1030},
			{"format": "NPM", "repositoriesCount": 1, "artifactsCount": 2, "sizeBytes": 123}],
		"largestPackages": [
			{"name": "app", "exclusiveBytes": 125, "repository": {"name": "images"}},
			{"name": "com.acme:app", "exclusiveBytes": 30, "repository": {"name": "jars"}}],
		"history": [{"componentsCount": 2, "trashedBytes": 0}, {"componentsCount": 9, "trashedBytes": 40}]
	}, "repositories": {"nodes": [
		{"statistics": {"artifactsCount": 5, "sizeBytes": 1125, "exclusiveBytes": 125}},
		{"statistics": {"artifactsCount": 1, "sizeBytes": 1030, "exclusiveBytes": 30}},
		{"statistics": {"artifactsCount": 2, "sizeBytes": 123, "exclusiveBytes": 123}}]}}}`)
	s.ask(inPackage("acme/images", "app", "versions { nodes { exclusiveBytes } }")).lists("exclusiveBytes", "5 4 3 2 111")
	s.ask(`{ namespace(slug: "acme") { statistics { history(days: 1) { date } } } }`).lists("date", time.Now().UTC().Format(time.DateOnly))
	s.ask(`{ namespace(slug: "acme") { statistics { history(days: 0) { date } } } }`).fails("INVALID days")

	s.stockImage(s.images, "twin")
	s.ask(`{ repository(path: "acme/images") { statistics { exclusiveBytes } packages { nodes { exclusiveBytes } } } }`).lists("exclusiveBytes", "125 0 0")
}
