package maven

import (
	"net/http"
	"regexp"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/testkit"
)

func (f *fixture) links(directory string) (targets []string) {
	f.T.Helper()
	page := f.get(directory).Expect(http.StatusOK).Body
	for _, match := range regexp.MustCompile(`href="([^"]*)"`).FindAllSubmatch(page, -1) {
		targets = append(targets, string(match[1]))
	}
	return targets
}

func TestListingsLeadToEveryFile(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	expect(t, "empty root", f.links(""), "[]")
	f.publish(lib+"1.0/lib-1.0.jar", lib+"1.0/lib-1.0.pom", snapshots+"lib-1.0-SNAPSHOT.jar", "com/example/core_2.13/1/core_2.13-1.jar",
		"com/example/lib/deep/1/deep-1.jar", "com/example-2/x/1/x-1.jar", "junit/junit/4/junit-4.jar",
		".meta/prefixes.txt", "com/notes.txt", "odd/javascript:%3Cb%3E%22")
	for directory, want := range map[string]string{
		"":             "[.meta/ com/ junit/ odd/]",
		".meta/":       "[../ prefixes.txt]",
		"com/":         "[../ example-2/ example/ notes.txt]",
		"com/example/": "[../ core_2.13/ lib/]",
		lib:            "[../ 1.0-SNAPSHOT/ 1.0/ deep/ maven-metadata.xml]",
		lib + "1.0/":   "[../ lib-1.0.jar lib-1.0.pom]",
		snapshots:      "[../ lib-1.0-SNAPSHOT.jar maven-metadata.xml]",
		"odd/":         "[../ ./javascript:%3Cb%3E%22]",

		lib + "?after=1.0/": "[../ deep/ maven-metadata.xml]",
	} {
		expect(t, directory, f.links(directory), want)
	}
	f.get("odd/").Expect(http.StatusOK, ">javascript:&lt;b&gt;&#34;</a>")
	for _, missing := range []string{"org/", "com/exam/", "com/%25/", "com.example/", lib + "2.0/", lib + "2.0"} {
		f.get(missing).Expect(http.StatusNotFound)
	}
	expect(t, "redirect", f.get(lib+"1.0").Expect(http.StatusFound).Header.Get("Location"), "1.0/")
	expect(t, "redirect", f.Do(http.MethodGet, "/maven/acme/libs", nil).Expect(http.StatusFound).Header.Get("Location"), "libs/")

	var paged []string
	for page := (catalog.BranchPage{Size: 1}); ; page.After = paged[len(paged)-1] {
		h := &handler{Registry: f.registry}
		entries, _, err := h.list(t.Context(), f.repository, directory{"com"}, page)
		testkit.Check(t, err)
		if paged = append(paged, entries...); len(entries) == 0 {
			break
		}
	}
	expect(t, "pages of one", paged, "[example-2/ example/ notes.txt]")
}

func TestDeletesLeaveTombstonesAndFreeTheName(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.publish(lib+"1/lib-1.jar", lib+"1/lib-1.pom", lib+"2/lib-2.jar", lib+"2/lib-2.pom", lib+"3/lib-3.jar", lib+"4/lib-4.jar", "notes.txt")
	expect(t, "versions", f.metadata(lib).Versions, "[1 2 3 4]")
	for _, path := range []string{lib, "com/example", "", lib + metadataName, lib + "1/lib-1.jar.sha1"} {
		f.delete(path).Expect(http.StatusMethodNotAllowed)
	}
	for _, path := range []string{lib + "1/lib-1.jar", lib + "2/", lib + "3", lib + "4/lib-4.jar", "notes.txt"} {
		f.get(path) // into the cache
		f.delete(path).Expect(http.StatusNoContent)
		f.get(path).Expect(http.StatusNotFound)
		f.delete(path).Expect(http.StatusNotFound)
	}
	f.get(lib + "1/lib-1.jar.sha1").Expect(http.StatusNotFound)
	f.get(lib + "2/lib-2.pom").Expect(http.StatusNotFound)
	f.expectFile(lib+"1/lib-1.pom", contentOf(lib+"1/lib-1.pom"))
	expect(t, "release", f.metadata(lib).Release, "1")
	expect(t, "tombstones", f.Count("SELECT count(*) FROM tombstones"), "5")

	f.delete(lib + "1/").Expect(http.StatusNoContent)
	f.get(lib + metadataName).Expect(http.StatusNotFound)
	expect(t, "root", f.links(""), "[]")
	f.put(lib+"2/lib-2.jar", "other bytes").Expect(http.StatusCreated)
	expect(t, "new version", f.links(lib+"2/"), "[../ lib-2.jar]")
	f.CheckBooks()
}
