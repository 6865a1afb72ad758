package e2e

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// steps chooses a client on the Set up page, and returns the text of each of its steps.
func (b *browser) steps(client, shows string) []string {
	b.t.Helper()
	b.choose("Client", client)
	b.snippet(shows)
	return evaluate[[]string](b, "[...document.querySelectorAll('.snippet pre')].slice(0, -1).map((block) => block.textContent)")
}

func TestUISetUpWorksAsPasted(t *testing.T) {
	t.Parallel()
	need(t, "oras", "helm", "yarn4")
	s := startServer(t)
	b := newBrowser(t, s)
	b.signIn(s.Token)

	b.click("Set up oci", "Fill in a new token", "Create token")
	b.see("Your new token is filled in")
	sh := newOCIShell(t, s)
	sh.write("report.pdf", "figures")
	sh.write("source/Chart.yaml", "apiVersion: v2\nname: chart\nversion: 1.0.0\n")
	sh.run("helm", "package", "source")
	for _, step := range append(b.steps("ORAS", "oras login"), b.steps("Helm", "helm registry login")...) {
		sh.run("sh", "-c", step)
	}
	for name, client := range map[string]string{"app": "oras pull", "chart": "helm pull"} {
		b.open("/namespaces/default/repositories/oci/packages/" + name)
		sh.Dir = t.TempDir()
		sh.run("sh", "-c", b.snippet(client))
		expectOutput(t, sh.run("ls"), map[string]string{"app": "report.pdf", "chart": "chart-1.0.0.tgz"}[name])
	}

	b.open("/namespaces/default/repositories/npm/setup")
	b.click("Fill in a new token", "Create token")
	b.see("Your new token is filled in")
	// Should the settings miss, Yarn goes to a path that is no registry rather than to its default one.
	sh.Env = append(sh.Env, "YARN_NPM_REGISTRY_SERVER="+s.URL+"/nowhere", "YARN_ENABLE_TELEMETRY=0", "YARN_ENABLE_IMMUTABLE_INSTALLS=0")
	npmProject(sh, `{"name": "@default/tool", "version": "1.0.0"}`, "")
	sh.write(".yarnrc.yml", b.steps("Yarn 4", "npmScopes")[0])
	sh.run("yarn4", "install")
	sh.run("yarn4", "npm", "publish")
	s.expect(http.StatusOK, http.MethodGet, npmPath+"@default/tool/1.0.0", "")
}

func TestUIOnAPhoneAndByKeyboard(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	b := newBrowser(t, s)
	b.signIn(s.Token)
	const tool = "/namespaces/default/repositories/npm/packages/tool"

	// "Not found" is not remembered once the package is there.
	b.open(tool)
	b.see("The package tool does not exist")
	newSeeder(s, 1).npm("default/npm", "tool", "1.0.0", "latest", 10, nil)
	b.click("Repositories", "npm", "tool")
	// The confirmation may have gone again by the time of a look.
	evaluate[bool](b, `new MutationObserver(() => window.copied ||= !!driver.find('Copied'))
		.observe(document.body, { subtree: true, attributeFilter: ['aria-label'] }), true`)
	b.click("Copy npm")
	await[bool](b, "window.copied")

	b.open("/tokens")
	b.press(kb.Tab + kb.Enter + kb.Tab + kb.Tab + kb.Enter)
	await[bool](b, "document.activeElement === driver.find('Name')")
	b.press("typed/by keys" + kb.Enter)
	b.see("Your new token", "typed/by keys")
	await[bool](b, "document.activeElement === driver.find('New token')")

	b.look(phone)
	b.click("Open the menu", "admin: account and theme")
	b.audit()
	await[bool](b, "document.querySelector('[role=menu]')?.contains(document.activeElement)")
	b.press(kb.ArrowDown + kb.ArrowDown + kb.Enter)
	b.click("Repositories")
	b.see("New repository", "maven")
	b.reload()
	await[bool](b, "document.documentElement.dataset.mantineColorScheme === 'dark'")
}

func TestUIDeprecatesVersions(t *testing.T) {
	t.Parallel()
	need(t, "npm")
	s := startServer(t)
	b, seed, sh := newBrowser(t, s), newSeeder(s, 1), newNpmShell(t, s)
	for _, version := range []string{"1.0.0", "1.1.0", "2.0.0"} {
		seed.npm("default/npm", "tool", version, "latest", 10, nil)
	}
	b.signIn(seed.token("pipeline", "PUBLISHER", "default/npm"))
	b.open("/namespaces/default/repositories/npm/packages/tool/versions")
	b.click("Select 1.0.0", "Select 1.1.0")
	b.lacks("Preview delete")
	b.click("Deprecate")
	b.fill("Message", "miscounts")
	b.click("Warn clients")
	b.see("Deprecated")

	b.click("1.1.0", "Change the warning", "No longer deprecated", "Lift the warning")
	await[bool](b, "!!driver.find('Deprecate')")
	for version, want := range map[string]string{"1.0.0": "miscounts", "1.1.0": "", "2.0.0": ""} {
		if got := strings.TrimSpace(sh.run("npm", "view", "tool@"+version, "deprecated")); got != want {
			t.Errorf("npm says %q of %s", got, version)
		}
	}
}
