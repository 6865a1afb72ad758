package e2e

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const npmPath = "/npm/default/npm/"

// newNpmShell sends every request of every npm client to s, with the settings in docs/npm.md.
func newNpmShell(t *testing.T, s *server) *shell {
	sh := newShell(t)
	sh.Env = append(sh.Env, "npm_config_update_notifier=false", "npm_config_fund=false", "npm_config_fetch_retries=0",
		"DO_NOT_TRACK=1", "NO_COLOR=1", "NO_PROXY=127.0.0.1")
	npmrc := fmt.Sprintf("registry=%s\n//%s:_authToken=%s\n", s.URL+npmPath, s.Host+npmPath, s.Token)
	must(t, os.WriteFile(filepath.Join(sh.Home, ".npmrc"), []byte(npmrc), 0o600))
	return sh
}

// npmProject moves sh to a new folder that holds a package.
func npmProject(sh *shell, manifest, code string) {
	sh.Dir = sh.t.TempDir()
	sh.write("package.json", manifest)
	sh.write("index.js", code)
}

// npmGet returns the body of a 200, for the caller to close.
func npmGet(t *testing.T, s *server, path string) io.ReadCloser {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, s.URL+npmPath+path, nil)
	must(t, err)
	request.Header.Set("Authorization", "Bearer "+s.Token)
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	if response.StatusCode != http.StatusOK {
		t.Fatalf("GET %s: %s", path, response.Status)
	}
	return response.Body
}

func npmText(t *testing.T, s *server, path string) string {
	t.Helper()
	body := npmGet(t, s, path)
	defer body.Close()
	text, err := io.ReadAll(body)
	must(t, err)
	return string(text)
}

func TestNpmCommands(t *testing.T) {
	t.Parallel()
	need(t, "npm")
	s := startServer(t)
	sh := newNpmShell(t, s)
	tags := func() string { return npmText(t, s, "-/package/@acme/tool/dist-tags") }
	for _, release := range [][2]string{{"1.0.0", "latest"}, {"2.0.0-rc.1", "next"}, {"1.1.0", "latest"}} {
		npmProject(sh, `{"name": "@acme/tool", "description": "Counts sheep", "version": "`+release[0]+`"}`, "")
		sh.write("README.md", "# Tool "+release[0])
		sh.run("npm", "publish", "--tag", release[1])
	}
	expectOutput(t, sh.runFailing("npm", "publish", "--force"), "409", "@acme/tool 1.1.0 is already published")
	expectOutput(t, sh.run("npm", "view", "@acme/tool"), "@acme/tool@1.1.0", "Counts sheep", "2.0.0-rc.1")
	expectOutput(t, npmText(t, s, "@acme/tool"), `"readme":"# Tool 1.1.0"`)
	expectOutput(t, sh.run("npm", "search", "sheep"), "@acme/tool", "1.1.0")
	sh.run("npm", "ping")

	sh.run("npm", "dist-tag", "add", "@acme/tool@1.0.0", "v1-lts")
	expectOutput(t, tags(), `"v1-lts":"1.0.0"`)
	sh.run("npm", "dist-tag", "rm", "@acme/tool", "v1-lts")
	sh.run("npm", "deprecate", "@acme/tool@1.0.0", "miscounts")
	expectOutput(t, npmText(t, s, "@acme/tool/1.0.0"), `"deprecated":"miscounts"`)

	// npm itself would point latest at the release candidate.
	sh.run("npm", "unpublish", "@acme/tool@1.1.0")
	expectOutput(t, tags(), `{"latest":"1.0.0","next":"2.0.0-rc.1"}`)
	sh.run("npm", "unpublish", "--force", "@acme/tool")
	expectOutput(t, sh.runFailing("npm", "view", "@acme/tool"), "E404")
}

func yarnrc(s *server) string {
	return fmt.Sprintf("npmRegistryServer: %s\nnpmAuthToken: %s\nnpmAlwaysAuth: true\nunsafeHttpWhitelist: [127.0.0.1]\n"+
		"npmMinimalAgeGate: 0\nenableTelemetry: false\nenableImmutableInstalls: false\nnodeLinker: node-modules\n", s.URL+npmPath, s.Token)
}

func TestARestrictedPackageStaysOutOfAPublicRepository(t *testing.T) {
	t.Parallel()
	need(t, "npm", "yarn4")
	s := startServer(t)
	s.graphql(`mutation { repositoryUpdate(path: "default/npm", input: {visibility: PUBLIC}) { id } }`, nil, nil)
	sh := newNpmShell(t, s)
	npmProject(sh, `{"name": "@acme/lib", "version": "1.0.0"}`, "")
	expectOutput(t, sh.runFailing("npm", "publish", "--access", "restricted"), "E403", "is public")
	sh.write(".yarnrc.yml", yarnrc(s))
	sh.run("yarn4", "install")
	expectOutput(t, sh.runFailing("yarn4", "npm", "publish"), "npmPublishAccess: public")
	sh.write(".yarnrc.yml", yarnrc(s)+"npmPublishAccess: public\n")
	sh.run("yarn4", "npm", "publish")
}

func TestNpmClientsPublishAndInstall(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	for _, client := range []struct {
		name                     string
		publish, install, locked string
		files                    map[string]string
	}{
		{name: "npm", publish: "publish", install: "install", locked: "ci"},
		{name: "pnpm", publish: "publish --no-git-checks", install: "install", locked: "install --frozen-lockfile"},
		{
			name: "yarn", publish: "publish --non-interactive", install: "install", locked: "install --frozen-lockfile",
			files: map[string]string{".npmrc": "always-auth=true\n", ".yarnrc": fmt.Sprintf("registry %q\ndisable-self-update-check true\n", s.URL+npmPath)},
		},
		{name: "yarn4", publish: "npm publish", install: "install", locked: "install --immutable", files: map[string]string{".yarnrc.yml": yarnrc(s)}},
		{name: "bun", publish: "publish", install: "install", locked: "install --frozen-lockfile"},
	} {
		t.Run(client.name, func(t *testing.T) {
			t.Parallel()
			need(t, "node", client.name)
			sh := newNpmShell(t, s)
			project := func(manifest, code string) {
				npmProject(sh, strings.ReplaceAll(manifest, "CLIENT", client.name), strings.ReplaceAll(code, "CLIENT", client.name))
				for name, content := range client.files {
					sh.write(name, content)
				}
			}
			publish := func(manifest, code string) {
				project(manifest, code)
				if client.name == "yarn4" {
					sh.run(client.name, "install")
				}
				sh.run(client.name, strings.Fields(client.publish)...)
			}
			publish(`{"name": "CLIENT-base", "version": "1.0.0"}`, `module.exports = "base"`)
			publish(`{"name": "@acme/CLIENT", "version": "1.0.0", "dependencies": {"CLIENT-base": "^1"}}`,
				`module.exports = "scoped on " + require("CLIENT-base")`)
			// The second wording is npm's own, when it looks before it sends.
			again := sh.runFailing(client.name, strings.Fields(client.publish)...)
			if !strings.Contains(again, "is already published") && !strings.Contains(again, "previously published") {
				t.Errorf("a second publish does not say why it failed:\n%s", again)
			}

			project(`{"name": "app", "private": true, "dependencies": {"@acme/CLIENT": "^1"}}`, `console.log(require("@acme/CLIENT"))`)
			for _, install := range []string{client.install, client.locked} {
				// With a new home, so that the tarballs cannot come from the client's cache.
				fresh := newNpmShell(t, s)
				fresh.Dir = sh.Dir
				must(t, os.RemoveAll(filepath.Join(sh.Dir, "node_modules")))
				fresh.run(client.name, strings.Fields(install)...)
				expectOutput(t, fresh.run("node", "index.js"), "scoped on base")
			}
		})
	}
}

func TestNpmFirstPublishAsPrinted(t *testing.T) {
	t.Parallel()
	need(t, "npm")
	s := startServer(t)
	sh := newShell(t)
	sh.Env = append(sh.Env, "TMPDIR="+sh.Dir, "npm_config_update_notifier=false")
	expectOutput(t, sh.run("sh", "-ec", s.firstPublish("npm")+"\ncat node_modules/@default/hello/package.json"), `"version": "1.0.0"`)
}
