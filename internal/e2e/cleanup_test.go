package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

func TestCleanupRecipes(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	for i, version := range []string{"1.0", "1.1", "1.2", "2.0"} {
		path := fmt.Sprintf("/maven/default/maven/com/example/app/%s/app-%[1]s.jar", version)
		s.expect(http.StatusCreated, http.MethodPut, path, strings.Repeat(fmt.Sprint(i), 20_000))
	}
	s.runRecipes("cleanup.md")
}

func TestMavenMetadataFollowsACleanup(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	const app = "/maven/default/maven/com/example/app/"
	for _, file := range []string{"1-SNAPSHOT/app-1-20260101.000000-1", "1/app-1", "2-SNAPSHOT/app-2-20260101.000000-9", "2-SNAPSHOT/app-2-20260101.000000-10"} {
		s.expect(http.StatusCreated, http.MethodPut, app+file+".jar", file)
	}
	s.expect(http.StatusOK, http.MethodGet, app+"maven-metadata.xml", "")
	newSeeder(s, 1).operate(`cleanupRun(repository: "default/maven", rules: [{keepBuilds: 1}, {releasedFor: "0s"}])`)

	if metadata := s.expect(http.StatusOK, http.MethodGet, app+"maven-metadata.xml", ""); strings.Contains(metadata, "1-SNAPSHOT") || !strings.Contains(metadata, "2-SNAPSHOT") {
		t.Errorf("want only the snapshot that has no release:\n%s", metadata)
	}
	s.expect(http.StatusNotFound, http.MethodGet, app+"2-SNAPSHOT/app-2-20260101.000000-9.jar", "")
	s.expect(http.StatusOK, http.MethodGet, app+"2-SNAPSHOT/app-2-20260101.000000-10.jar", "")
}

func TestUIPreviewsSavesAndRunsAPolicy(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	b := newBrowser(t, s)
	for _, version := range []string{"1.0", "1.1", "1.2"} {
		newSeeder(s, 1).maven("default/maven", "com.example", "app", version, 100)
	}
	b.signIn(s.Token)
	b.open("/namespaces/default/repositories/maven/cleanup")
	b.click("Add a rule", "Anything unused for a year, but the newest ten")
	b.see("Nothing would go")
	b.click("Remove “Not downloaded for”")
	b.fill("Keep the newest", "1")
	b.seeRows("The first that would go", "1.1", "1.0")
	b.fill("Always keep", "[")
	b.see("rule 1:", "[")
	b.fill("Always keep", "1.0")
	b.seeRows("The first that would go", "1.1")
	b.click("Save the policy")
	b.see("It next runs")

	b.click("Review and run now", "Delete 1 item")
	b.see("1 item still in the trash")
	b.click("Done")
	b.see("Nothing would go")
	b.seeRows("Runs", "Run ")
}
