package e2e

import (
	"fmt"
	"net/http"
	"testing"
)

func TestADependentInstallsAfterACleanup(t *testing.T) {
	t.Parallel()
	need(t, "npm")
	s := startServer(t)
	sh := newNpmShell(t, s)
	for _, version := range []string{"1.0.0", "2.0.0", "3.0.0"} {
		npmProject(sh, `{"name": "@web/a", "version": "`+version+`"}`, `module.exports = "a at `+version+`"`)
		sh.run("npm", "publish")
	}
	npmProject(sh, `{"name": "@web/c", "version": "1.0.0", "dependencies": {"@web/a": "^1.0.0"}, "devDependencies": {"@web/a": "^2"}}`, `module.exports = require("@web/a")`)
	sh.run("npm", "publish")

	newSeeder(s, 1).operate(`cleanupRun(repository: "default/npm", rules: [{keepNewest: 1}])`)
	s.expect(http.StatusNotFound, http.MethodGet, npmPath+"@web/a/2.0.0", "")
	npmProject(sh, `{}`, `console.log(require("@web/c"))`)
	sh.run("npm", "install", "--no-audit", "@web/c")
	expectOutput(t, sh.run("node", "index.js"), "a at 1.0.0")

	newSeeder(s, 1).operate(`cleanupRun(repository: "default/npm", rules: [{keepNewest: 1, ignoreDependents: true}])`)
	s.expect(http.StatusNotFound, http.MethodGet, npmPath+"@web/a/1.0.0", "")
}

func TestUIShowsDependentsAndOptsOut(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	b := newBrowser(t, s)
	for _, version := range []string{"1", "2"} {
		s.expect(http.StatusCreated, http.MethodPut, fmt.Sprintf("/maven/default/maven/g/base/%s/base-%[1]s.pom", version), "<project/>")
	}
	s.expect(http.StatusCreated, http.MethodPut, "/maven/default/maven/g/app/7/app-7.pom",
		"<project><parent><groupId>g</groupId><artifactId>base</artifactId><version>1</version></parent></project>")
	b.signIn(s.Token)
	b.open("/namespaces/default/repositories/maven/packages/g:base/versions/1")
	b.seeRows("Dependents", "g:app")

	b.open("/namespaces/default/repositories/maven/cleanup")
	b.click("Add a rule", "Anything unused for a year, but the newest ten", "Remove “Not downloaded for”")
	b.fill("Keep the newest", "1")
	b.see("Nothing would go")
	b.click("See what is kept")
	b.see("g:app 7 needs it: it asks for 1, and is in default/maven")
	b.open("/namespaces/default/repositories/maven/cleanup")
	b.click("Add a rule", "Anything unused for a year, but the newest ten", "Remove “Not downloaded for”")
	b.fill("Keep the newest", "1")
	b.click("Add a condition", "What other versions depend on")
	b.seeRows("The first that would go", "1")
}
