package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type pasted struct{ Client, File, Text string }

func ofClient(t *testing.T, snippets []pasted, client string) []pasted {
	t.Helper()
	found := slices.DeleteFunc(snippets, func(each pasted) bool { return !slices.Contains(strings.Split(each.Client, ", "), client) })
	if len(found) == 0 {
		t.Fatalf("there is no snippet for %s", client)
	}
	return found
}

// setup returns a client's steps, with the token filled in.
func (s *server) setup(t *testing.T, repository, client string) []pasted {
	t.Helper()
	var answer struct{ Repository struct{ Setup []pasted } }
	s.graphql(`query($path: String!) { repository(path: $path) { setup { client file text } } }`, map[string]any{"path": repository}, &answer)
	steps := ofClient(t, answer.Repository.Setup, client)
	for i := range steps {
		steps[i].Text = strings.ReplaceAll(steps[i].Text, "$TOKEN", s.Token)
	}
	return steps
}

// install returns a client's line for a package's latest version.
func (s *server) install(t *testing.T, repository, pkg, client string) string {
	t.Helper()
	var answer struct {
		Repository struct {
			Package struct{ LatestVersion struct{ Install []pasted } }
		}
	}
	s.graphql(`query($path: String!, $name: String!) { repository(path: $path) { package(name: $name) { latestVersion { install { client text } } } } }`,
		map[string]any{"path": repository, "name": pkg}, &answer)
	return ofClient(t, answer.Repository.Package.LatestVersion.Install, client)[0].Text
}

func TestNpmInstallLinesNeverTakeAStrangersPackage(t *testing.T) {
	t.Parallel()
	need(t, "npm")
	s := startServer(t)
	// It stands for the public registry, and has every name too.
	s.graphql(`mutation { repositoryCreate(input: {namespace: "default", name: "strangers", format: NPM, visibility: PUBLIC}) { id } }`, nil, nil)
	public, publisher := s.URL+"/npm/default/strangers/", newNpmShell(t, s)
	names := []string{"plain", "@default/inside", "@other/outside", "@mapped/elsewhere"}
	for _, name := range names {
		for registry, owner := range map[string]string{s.URL + npmPath: "ours", public: "a stranger's"} {
			npmProject(publisher, fmt.Sprintf(`{"name": %q, "version": "1.0.0", "description": %q}`, name, owner), "")
			publisher.run("npm", "publish", "--registry="+registry, "--"+strings.TrimPrefix(registry, "http:")+":_authToken="+s.Token)
		}
	}
	for client, program := range map[string]string{"npm": "npm", "pnpm": "pnpm", "Bun": "bun", "Yarn 1": "yarn", "Yarn 4": "yarn4"} {
		for _, name := range names {
			t.Run(client+"/"+name, func(t *testing.T) {
				need(t, program)
				sh := newShell(t)
				sh.Env = append(sh.Env, "HTTPS_PROXY="+s.URL, "NO_PROXY=127.0.0.1", "npm_config_update_notifier=false", "npm_config_audit=false", "DO_NOT_TRACK=1")
				settings := map[string]string{
					"~/.npmrc":      fmt.Sprintf("registry=%[1]s\n@mapped:registry=%[1]s\n", public),
					"~/.yarnrc":     fmt.Sprintf("registry %q\ndisable-self-update-check true\n", public),
					"~/.yarnrc.yml": fmt.Sprintf("npmRegistryServer: %s\nnpmMinimalAgeGate: 0\nenableTelemetry: false\nnodeLinker: node-modules\n", public),
				}
				step := s.setup(t, "default/npm", client)[0]
				settings[step.File] += step.Text
				for file, text := range settings {
					must(t, os.WriteFile(filepath.Join(sh.Home, file[len("~/"):]), []byte(text), 0o600))
				}
				npmProject(sh, `{"name": "app", "private": true}`, "")
				// Yarn 4 holds back what is new, and each scope has its own setting for that.
				sh.write(".yarnrc.yml", fmt.Sprintf("npmScopes: {other: {npmMinimalAgeGate: 0}, mapped: {npmMinimalAgeGate: 0, npmRegistryServer: %q}}", public))
				sh.run("sh", "-ec", strings.ReplaceAll(s.install(t, "default/npm", name, client), "yarn ", program+" "))
				expectOutput(t, sh.run("cat", "node_modules/"+name+"/package.json"), "ours")
			})
		}
	}
}

func TestMavenSnippetsResolveEveryType(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	publish := func(artifact, more string, suffixes ...string) {
		path := "com/example/" + artifact + "/1/" + artifact + "-1"
		mavenRequest(t, s, http.MethodPut, path+".pom", mavenProject(artifact, "1", more))
		for _, suffix := range suffixes {
			mavenRequest(t, s, http.MethodPut, path+suffix, "content")
		}
	}
	publish("site", "<packaging>war</packaging>", ".war", ".war.asc", "-sources.jar")
	publish("bundle", "<packaging>pom</packaging>", ".zip")
	publish("lib", "", ".jar", ".zip", "-sources.jar")
	publish("managed", "", ".jar")
	const managed = "<dependency><groupId>com.example</groupId><artifactId>managed</artifactId>%s</dependency>"
	publish("platform", "<packaging>pom</packaging><dependencyManagement><dependencies>"+fmt.Sprintf(managed, "<version>1</version>")+"</dependencies></dependencyManagement>")
	lines := func(t *testing.T, client string, artifacts ...string) (text string) {
		for _, artifact := range artifacts {
			text += s.install(t, "default/maven", "com.example:"+artifact, client) + "\n"
		}
		return text
	}
	fetched := []string{"site-1.war", "bundle-1.zip", "lib-1.jar", "managed-1.jar"}

	t.Run("Maven", func(t *testing.T) {
		need(t, "mvn")
		sh, steps := newMavenShell(t, s), s.setup(t, "default/maven", "Maven")
		sh.write("settings.xml", steps[0].Text)
		sh.write("pom.xml", mavenProject("app", "1", steps[1].Text+
			"<dependencyManagement><dependencies>"+lines(t, "Maven", "platform")+"</dependencies></dependencyManagement>"+
			"<dependencies>"+lines(t, "Maven", "site", "bundle", "lib")+fmt.Sprintf(managed, "")+"</dependencies>"))
		sh.run("mvn", "-q", "-gs", "settings.xml", "dependency:copy-dependencies")
		expectOutput(t, sh.run("ls", "target/dependency"), fetched...)
	})
	t.Run("Gradle", func(t *testing.T) {
		need(t, "gradle", "jar")
		sh, steps := newMavenShell(t, s), s.setup(t, "default/maven", "Gradle")
		sh.Env = append(sh.Env, "GRADLE_USER_HOME="+filepath.Join(sh.Home, "gradle"), "GRADLE_OPTS="+quickJVM)
		sh.write("gradle.properties", "org.gradle.jvmargs="+quickJVM+"\n"+steps[0].Text)
		// The plugin is Gradle's own for Java, under another ID. The build has no "implementation" without it.
		sh.write("META-INF/gradle-plugins/com.example.house.properties", "implementation-class=org.gradle.api.plugins.JavaPlugin")
		sh.run("jar", "cf", "house.jar", "META-INF")
		const marker = "com/example/house/com.example.house.gradle.plugin/1/com.example.house.gradle.plugin-1"
		mavenRequest(t, s, http.MethodPut, marker+".jar", sh.run("cat", "house.jar"))
		mavenRequest(t, s, http.MethodPut, marker+".pom", strings.Replace(mavenProject("com.example.house.gradle.plugin", "1", ""), "com.example<", "com.example.house<", 1))
		sh.write("settings.gradle.kts", steps[2].Text)
		sh.write("build.gradle.kts", "plugins { id(\"com.example.house\") version \"1\" }\n"+steps[1].Text+"\ndependencies {\n"+lines(t, "Gradle", "platform", "site", "bundle", "lib")+
			"implementation(\"com.example:managed\")\n}\nprintln(configurations[\"runtimeClasspath\"].files)")
		expectOutput(t, sh.run("gradle", "--no-daemon", "--quiet", "help"), fetched...)
	})
}

func TestAChartsLineFetchesItsHighestVersion(t *testing.T) {
	t.Parallel()
	need(t, "helm")
	s := startServer(t)
	sh := newOCIShell(t, s)
	sh.run("sh", "-ec", s.setup(t, "default/oci", "Helm")[0].Text)
	sh.write("web/Chart.yaml", "apiVersion: v2\nname: web\nversion: 0.0.0\n")
	for _, version := range []string{"1.9.0", "1.10.0+build.7", "2.0.0-rc.1", "1.2.1"} {
		sh.run("helm", "package", "web", "--version", version)
		sh.run("helm", "push", "--plain-http", "web-"+version+".tgz", "oci://"+s.Host+"/default/oci")
	}
	sh.Dir = t.TempDir()
	sh.run("sh", "-ec", s.install(t, "default/oci", "web", "Helm"))
	expectOutput(t, sh.run("helm", "show", "chart", "web-1.10.0+build.7.tgz"), "version: 1.10.0+build.7")
}
