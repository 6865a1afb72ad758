package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// startMirrored returns an upstream, and a server whose default/all is its own default/name and a
// cache of the upstream's. Nothing cached counts as fresh, so every read of metadata tries the upstream.
func startMirrored(t *testing.T, name, upstreamPath string, flags ...string) (upstream, s *server) {
	upstream, s = startServer(t), startServer(t, withLoopbackAllowed(), withFlags(flags...))
	s.graphql(fmt.Sprintf(`mutation {
		cache: repositoryCreate(input: {namespace: "default", name: "cache", format: %[1]s, kind: REMOTE,
			upstream: {url: %[3]q, username: "token", secret: %[4]q, metadataMaxAge: "0s"}}) { id }
		all: repositoryCreate(input: {namespace: "default", name: "all", format: %[1]s, kind: VIRTUAL, members: [%[2]q, "cache"], publishTo: %[2]q}) { id }
	}`, strings.ToUpper(name), name, upstream.URL+upstreamPath, upstream.Token), nil, nil)
	var tested struct{ UpstreamTest struct{ Problem string } }
	if s.graphql(`mutation { upstreamTest(repository: "default/cache") { problem } }`, nil, &tested); tested.UpstreamTest.Problem != "" {
		t.Fatal(tested.UpstreamTest.Problem)
	}
	return upstream, s
}

func TestNpmOutlastsItsUpstream(t *testing.T) {
	t.Parallel()
	need(t, "npm")
	upstream, s := startMirrored(t, "npm", npmPath)
	theirs := newNpmShell(t, upstream)
	npmProject(theirs, `{"name": "@public/theirs", "version": "1.0.0"}`, `module.exports = "from the upstream"`)
	theirs.run("npm", "publish")

	sh := newNpmShell(t, s)
	sh.run("sed", "-i", "s,/default/npm/,/default/all/,", filepath.Join(sh.Home, ".npmrc"))
	npmProject(sh, `{"name": "ours", "version": "1.0.0", "dependencies": {"@public/theirs": "^1"}}`, `module.exports = require("@public/theirs")`)
	sh.run("npm", "publish")
	install := func() {
		must(t, os.RemoveAll(filepath.Join(sh.Home, ".npm")))
		npmProject(sh, `{"dependencies": {"ours": "*"}}`, `console.log(require("ours"))`)
		sh.run("npm", "install", "--no-audit")
		expectOutput(t, sh.run("node", "index.js"), "from the upstream")
	}
	install()
	upstream.terminate()
	install()
}

func TestMavenOutlastsItsUpstream(t *testing.T) {
	t.Parallel()
	need(t, "mvn")
	upstream, s := startMirrored(t, "maven", "/maven/default/maven")
	mavenRequest(t, upstream, http.MethodPut, "com/example/parent/1.5/parent-1.5.pom", `<project><modelVersion>4.0.0</modelVersion>
		<groupId>com.example</groupId><artifactId>parent</artifactId><version>1.5</version><packaging>pom</packaging></project>`)
	build := func() {
		sh := newMavenShell(t, s)
		sh.write("settings.xml", `<settings>
			<servers><server><id>purser</id><username>token</username><password>${env.TOKEN}</password></server></servers>
			<mirrors><mirror><id>purser</id><mirrorOf>*</mirrorOf><url>`+s.URL+`/maven/default/all/</url></mirror></mirrors></settings>`)
		// A parent's range needs metadata and a file, and no plugin.
		sh.write("pom.xml", `<project><modelVersion>4.0.0</modelVersion><artifactId>child</artifactId><version>1</version><packaging>pom</packaging>
			<parent><groupId>com.example</groupId><artifactId>parent</artifactId><version>[1,2)</version></parent></project>`)
		expectOutput(t, sh.run("mvn", "-B", "-C", "-s", "settings.xml", "-gs", "settings.xml", "validate"), "parent-1.5.pom", "BUILD SUCCESS")
	}
	build()
	upstream.terminate()
	build()
}

func TestSkopeoOutlastsItsUpstream(t *testing.T) {
	t.Parallel()
	need(t, "skopeo")
	upstream, s := startMirrored(t, "oci", "/default/oci", "--mirror-hosts", "localhost=default/all")
	sh := newOCIShell(t, s)
	sh.Env = append(sh.Env, "NO_PROXY=127.0.0.1,localhost")
	digest := pushImage(upstream, sh, "theirs", "default/oci/base:1")
	pull := func(image string) {
		sh.run("skopeo", skopeoCopy("--src-creds=admin:"+s.Token, "--digestfile=pulled", "docker://"+image, "dir:"+t.TempDir())...)
		expectOutput(t, sh.run("cat", "pulled"), digest)
	}
	pull(s.Host + "/default/all/base:1")
	upstream.terminate()
	pull(s.Host + "/default/all/base:1")
	pull(strings.Replace(s.Host, "127.0.0.1", "localhost", 1) + "/base:1")
	digest = pushImage(s, sh, "theirs", "default/all/base:2")
	pull(s.Host + "/default/oci/base:2")
}

// seedRemotes gives acme a cache of its own repository frontend, and a virtual repository over both.
func (s *seeder) seedRemotes() {
	s.repository("acme/internal", "NPM", "PRIVATE", "Packages of our own")
	s.graphql(fmt.Sprintf(`mutation {
		cache: repositoryCreate(input: {namespace: "acme", name: "npm-public", format: NPM, kind: REMOTE, description: "Public packages",
			upstream: {url: %q, secret: %q, minimumReleaseAge: "3d", deny: ["@internal/*"], ageExempt: ["@acme/*"]}}) { id }
		all: repositoryCreate(input: {namespace: "acme", name: "npm", format: NPM, kind: VIRTUAL, members: ["internal", "npm-public"], publishTo: "internal"}) { id }
		upstreamTest(repository: "acme/npm-public") { healthy }
	}`, s.URL+"/npm/acme/frontend", s.Token), nil, nil)
}
