package e2e

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/sumdb"
	"golang.org/x/mod/sumdb/dirhash"
	"golang.org/x/mod/sumdb/note"

	"github.com/purser-registry/purser/internal/testkit"
)

// goShell has followed the set-up for a repository, with empty caches, and returns its step that publishes.
func goShell(t *testing.T, s *server, repository string, env ...string) (sh *shell, publish string) {
	need(t, "go", "git", "curl")
	sh = newShell(t)
	sh.Env = slices.DeleteFunc(sh.Env, func(variable string) bool {
		return strings.HasPrefix(variable, "GO") && !strings.HasPrefix(variable, "GOROOT=") || strings.HasPrefix(variable, "NETRC=")
	})
	sh.Env = append(append(sh.Env, "GOTOOLCHAIN=local", "GOFLAGS=-modcacherw", "GOVCS=*:off", "GOSUMDB=off", "NO_PROXY=127.0.0.1"), env...)
	sh.run("go", "telemetry", "off")
	for _, step := range s.setup(t, repository, "go") {
		if home, ok := strings.CutPrefix(step.File, "~/"); ok {
			(&shell{t: t, Dir: sh.Home}).write(home, step.Text)
		} else if strings.Contains(step.Text, "curl") {
			publish = step.Text
		} else {
			sh.run("sh", "-ec", step.Text)
		}
	}
	return sh, publish
}

// tagGoModule commits a module that imports others as v1.0.0.
func tagGoModule(sh *shell, path, mark string, imports ...string) {
	mod, source := "module "+path+"\n\ngo 1.21\n", "package lib // "+mark+"\n"
	for _, each := range imports {
		mod, source = mod+"require "+each+" v1.0.0\n", source+fmt.Sprintf("import _ %q\n", each+"/pkg")
	}
	sh.write("go.mod", mod)
	sh.write("pkg/lib.go", source)
	sh.run("sh", "-ec", "git init -q && git add . && git -c user.name=test -c user.email=test@example.com commit -qm release && git tag -f v1.0.0")
}

func TestGoOutlastsItsUpstreamAndItsChecksumDatabase(t *testing.T) {
	t.Parallel()
	const theirs, ours = "example.org/Public/theirs", "example.com/acme/ours"
	upstream := startServer(t)
	publisher, publish := goShell(t, upstream, "default/go")
	tagGoModule(publisher, theirs, "from the upstream")
	zipSum := publisher.run("sh", "-ec", publish)

	modSum, err := dirhash.Hash1([]string{"go.mod"}, func(name string) (io.ReadCloser, error) { return os.Open(filepath.Join(publisher.Dir, name)) })
	must(t, err)
	signer, verifier, err := note.GenerateKey(rand.Reader, "sum.example.org")
	must(t, err)
	var lookups atomic.Int64
	database := httptest.NewServer(sumdb.NewServer(sumdb.NewTestServer(signer, func(path, version string) ([]byte, error) {
		if lookups.Add(1); path != theirs {
			t.Errorf("the checksum database was asked for %s", path)
			return nil, os.ErrNotExist
		}
		return fmt.Appendf(nil, "%s%s %s/go.mod %s\n", zipSum, path, version, modSum), nil
	})))
	defer database.Close()

	s, trust := startBehindNginx(t, withLoopbackAllowed(), withFlags("--go-checksum-databases", "sum.example.org="+database.URL))
	s.graphql(fmt.Sprintf(`mutation {
		cache: repositoryCreate(input: {namespace: "default", name: "cache", format: GO, kind: REMOTE,
			upstream: {url: %q, username: "token", secret: %q, private: false, metadataMaxAge: "0s"}}) { id }
		all: repositoryCreate(input: {namespace: "default", name: "all", format: GO, kind: VIRTUAL, members: ["cache", "go"], publishTo: "go"}) { id }
	}`, upstream.URL+"/go/default/go", upstream.Token), nil, nil)
	var tested struct{ UpstreamTest struct{ Problem string } }
	if s.graphql(`mutation { upstreamTest(repository: "default/cache") { problem } }`, nil, &tested); tested.UpstreamTest.Problem != "" {
		t.Fatal(tested.UpstreamTest.Problem)
	}
	trust = append(trust, "GOSUMDB="+verifier)

	// A stranger's longer path would otherwise capture the package of that name.
	stranger, publish := goShell(t, upstream, "default/go")
	stranger.write("lib.go", "package lib // a stranger's\n")
	tagGoModule(stranger, ours+"/pkg", "a stranger's")
	stranger.run("sh", "-ec", publish)

	author, publish := goShell(t, s, "default/all", trust...)
	tagGoModule(author, ours, "from here", theirs)
	author.run("sh", "-ec", publish)
	author.run("sh", "-ec", publish)
	tagGoModule(author, ours, "changed")
	expectOutput(t, author.runFailing("sh", "-ec", publish), "409", "never changes")
	author.write("pkg/go.mod", "module nested\n")
	tagGoModule(author, ours, "nested")
	expectOutput(t, author.runFailing("sh", "-ec", publish), "400", "only one go.mod")

	newApp := func() *shell {
		sh, _ := goShell(t, s, "default/all", trust...)
		sh.write("go.mod", "module app\n\ngo 1.21\n")
		sh.write("main.go", "package main\n\nimport _ \""+ours+"/pkg\"\n")
		return sh
	}
	install := func() {
		expectOutput(t, newApp().run("sh", "-ec", "go mod tidy && go mod vendor && cat go.sum $(find vendor -name lib.go)"), "from here", "from the upstream", zipSum)
	}
	install()
	forgetful := newApp()
	forgetful.run("go", "env", "-u", "GONOSUMDB")
	expectOutput(t, forgetful.runFailing("go", "mod", "download", ours+"@v1.0.0"), "add it to GONOSUMDB")
	forgetful.run("sh", "-ec", s.install(t, "default/cache", theirs, "go")+" && "+s.install(t, "default/go", ours, "go"))
	must(t, os.Remove(filepath.Join(forgetful.Home, ".netrc")))
	expectOutput(t, forgetful.runFailing("go", "list", "-m", "-versions", ours), "401")
	if lookups.Load() == 0 {
		t.Error("the checksum database was never asked")
	}
	upstream.terminate()
	database.Close()
	install()
}

func TestRealGoModulesRoundTrip(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	s.graphql(`mutation { repositoryUpdate(path: "default/go", input: {visibility: PUBLIC}) { id } }`, nil, nil)
	ours, _ := goShell(t, s, "default/go")
	// This one has the machine's own settings for go.
	public := &shell{t: t, Dir: t.TempDir(), Env: os.Environ()}
	// They have capitals, a major version in the path, no go.mod, +incompatible and a pseudo-version.
	for _, name := range []string{
		"github.com/Masterminds/semver/v3@v3.2.1", "gopkg.in/yaml.v3@v3.0.1", "github.com/pkg/errors@v0.9.1",
		"github.com/evanphx/json-patch@v4.12.0+incompatible", "github.com/munnerz/goautoneg@v0.0.0-20191010083416-a7dc8b61c822",
	} {
		var want, got struct{ Path, Version, Zip, GoMod, Sum string }
		must(t, json.Unmarshal([]byte(public.run("go", "mod", "download", "-json", name)), &want))
		at := "/go/default/go/" + testkit.Must(module.EscapePath(want.Path))(t) + "/@v/" + want.Version + ".zip"
		expectOutput(t, s.expect(http.StatusCreated, http.MethodPut, at, string(testkit.Must(os.ReadFile(want.Zip))(t))), want.Sum)
		must(t, json.Unmarshal([]byte(ours.run("go", "mod", "download", "-json", want.Path+"@latest")), &got))
		ours.run("cmp", want.Zip, got.Zip)
		ours.run("cmp", want.GoMod, got.GoMod)
	}
}
