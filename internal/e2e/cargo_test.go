package e2e

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/testkit"
)

const cargoPath = "/cargo/default/cargo/"

// newCargoShell has the toolchain of the real home, and nothing else of it.
func newCargoShell(t *testing.T) *shell {
	need(t, "cargo")
	sh := newShell(t)
	sh.Env = append(slices.DeleteFunc(sh.Env, func(variable string) bool { return strings.HasPrefix(variable, "CARGO_") }),
		"RUSTUP_HOME="+cmp.Or(os.Getenv("RUSTUP_HOME"), filepath.Join(os.Getenv("HOME"), ".rustup")), "RUSTUP_AUTO_INSTALL=0", "RUST_BACKTRACE=0", "NO_PROXY=127.0.0.1")
	return sh
}

// cargoShell has followed a repository's set-up, and returns its step that publishes.
func cargoShell(t *testing.T, s *server, repository string) (sh *shell, publish string) {
	sh = newCargoShell(t)
	// So that whatever is not meant for loopback fails.
	sh.Env = append(sh.Env, "https_proxy="+s.URL)
	files := map[string]string{}
	for _, step := range s.setup(t, repository, "cargo") {
		if name, ok := strings.CutPrefix(step.File, "~/"); ok {
			files[name] += step.Text + "\n"
			(&shell{t: t, Dir: sh.Home}).write(name, files[name])
		} else {
			publish = step.Text
		}
	}
	return sh, publish
}

func cargoProject(sh *shell, name, version, more, file, code string) {
	sh.write("Cargo.toml", fmt.Sprintf("[package]\nname = %q\nversion = %q\nedition = \"2021\"\ndescription = \"For a test\"\n%s", name, version, more))
	sh.write("src/"+file, code)
}

// cargoOutput returns all that a script writes, since cargo reports on stderr.
func cargoOutput(sh *shell, script string) string {
	sh.t.Helper()
	return sh.run("sh", "-ec", "exec 2>&1\n"+script)
}

func TestCargoOutlastsItsUpstream(t *testing.T) {
	t.Parallel()
	upstream, s := startMirrored(t, "cargo", cargoPath, "--max-cargo-crate-size=1MiB")
	theirs, publish := cargoShell(t, upstream, "default/cargo")
	cargoProject(theirs, "Their_lib", "1.0.0+build", "[features]\nloud = []", "lib.rs", `#[cfg(feature = "loud")] pub const WORD: &str = "HELLO";`)
	cargoOutput(theirs, publish+" --no-verify")

	// The dependency is a public one, which the replaced source brings.
	const needs = `[dependencies]
other = { package = "Their_lib", version = "1", optional = true }
[features]
default = ["greet"]
greet = ["dep:other", "other?/loud"]`
	const registry = " --registry purser-default-all"
	ours, publish := cargoShell(t, s, "default/all")
	publish += " --no-verify"
	cargoProject(ours, "our_lib", "1.0.0", needs, "lib.rs", "pub use other::WORD;")
	cargoOutput(ours, publish)
	cargoProject(ours, "our_lib", "1.1.0", "", "lib.rs", `pub const WORD: &str = "broken";`)
	cargoOutput(ours, publish+"\ncargo yank our_lib@1.1.0"+registry)
	// Cargo's own check misses a yanked version.
	cargoProject(ours, "our_lib", "1.1.0+again", "", "lib.rs", "")
	expectOutput(t, ours.runFailing("sh", "-ec", publish), "409", "already published as 1.1.0")
	cargoProject(ours, "Our-Lib", "2.0.0", "", "lib.rs", "")
	expectOutput(t, ours.runFailing("sh", "-ec", publish), "409", "already published as our_lib")
	for _, size := range []string{"2000000", "12000000"} {
		expectOutput(t, ours.runFailing("sh", "-ec", "head -c "+size+" /dev/urandom > src/noise\n"+publish), "413", "larger than the limit of 1.0 MiB")
	}
	expectOutput(t, cargoOutput(ours, "cargo search our_lib"+registry), `our_lib = "1.0.0"`, "For a test")
	expectOutput(t, cargoOutput(ours, "cargo owner --list our_lib"+registry), "admin")
	expectOutput(t, ours.runFailing("sh", "-ec", "cargo owner --add someone our_lib"+registry), "PUBLISHER")

	app := func(repository, script string) string {
		sh, _ := cargoShell(t, s, repository)
		cargoProject(sh, "app", "0.1.0", "", "main.rs", `fn main() { println!("it says {}", our_lib::WORD) }`)
		return cargoOutput(sh, script)
	}
	expectOutput(t, app("default/all", "cargo add our_lib"+registry+"\ncargo run"), "it says HELLO")
	upstream.terminate()
	expectOutput(t, app("default/all", "cargo add our_lib"+registry+"\ncargo run"), "it says HELLO")

	cargoOutput(ours, "cargo yank --undo our_lib@1.1.0"+registry)
	s.graphql(`mutation { repositoryUpdate(path: "default/cargo", input: {visibility: PUBLIC}) { id } }`, nil, nil)
	expectOutput(t, app("default/cargo", "rm ~/.cargo/credentials.toml\n"+s.install(t, "default/cargo", "our-lib", "cargo")+"\ncargo fetch"), "Downloaded our_lib v1.1.0")
	s.graphql(`mutation { versionsDeprecate(repository: "default/cargo", versions: [{package: "our-lib", name: "1.1.0"}], message: "it is broken") { id } }`, nil, nil)
	expectOutput(t, app("default/all", "cargo add our-lib"+registry+"\ncargo fetch"), "Downloaded our_lib v1.0.0")
}

// The crates are fetched from the public registry, and have capitals, an underscore and build metadata among them.
func TestRealCratesKeepTheirLockFile(t *testing.T) {
	t.Parallel()
	public := newCargoShell(t)
	cargoProject(public, "app", "0.1.0", `[dependencies]
Inflector = { version = "=0.11.4", default-features = false }
lazy_static = "=1.5.0"
wasi = "=0.11.0"`, "lib.rs", "")
	if _, problem, err := public.exec("cargo", []string{"fetch"}); err != nil && os.Getenv("CI") == "" {
		t.Skipf("the public registry cannot be reached: %s", problem)
	} else if err != nil {
		t.Fatal(problem)
	}
	read := func(folder, pattern string) string {
		found := testkit.Must(filepath.Glob(filepath.Join(folder, pattern)))(t)
		if len(found) == 0 {
			return ""
		}
		return string(testkit.Must(os.ReadFile(found[0]))(t))
	}
	const crates = ".cargo/registry/cache/*/"
	// It serves what cargo has kept, in whose copy of an index NULs part the lines from other things.
	double := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/config.json" {
			fmt.Fprintf(w, `{"dl": "http://%s/{prefix}/{crate}-{version}.crate"}`, r.Host)
		} else if strings.HasSuffix(r.URL.Path, ".crate") {
			fmt.Fprint(w, read(public.Home, crates+path.Base(r.URL.Path)))
		}
		for part := range strings.SplitSeq(read(public.Home, ".cargo/registry/index/*/.cache"+r.URL.Path), "\x00") {
			if strings.HasPrefix(part, "{") {
				fmt.Fprintln(w, part)
			}
		}
	}))
	defer double.Close()
	s := startServer(t, withLoopbackAllowed())
	s.graphql(fmt.Sprintf(`mutation { repositoryCreate(input: {namespace: "default", name: "cache", format: CARGO, kind: REMOTE, upstream: {url: %q, metadataMaxAge: "0s"}}) { id } }`, double.URL), nil, nil)

	lock := read(public.Dir, "Cargo.lock")
	versions := map[string]string{"Inflector": "0.11.4", "lazy_static": "1.5.0", "wasi": "0.11.0+wasi-snapshot-preview1"}
	for range 2 {
		sh, _ := cargoShell(t, s, "default/cache")
		sh.Dir = public.Dir
		sh.run("cargo", "fetch", "--locked")
		if sh.run("cargo", "generate-lockfile"); read(sh.Dir, "Cargo.lock") != lock {
			t.Errorf("the lock file has changed from %s to %s", lock, read(sh.Dir, "Cargo.lock"))
		}
		for name, version := range versions {
			if file := crates + name + "-" + version + ".crate"; read(sh.Home, file) == "" || read(sh.Home, file) != read(public.Home, file) {
				t.Errorf("%s came with other bytes through the cache", name)
			}
		}
		double.Close()
	}
	for name, version := range versions {
		var body []byte
		crate := read(public.Home, crates+name+"-"+version+".crate")
		for _, part := range []string{fmt.Sprintf(`{"name": %q, "vers": %q}`, name, version), crate} {
			body = append(binary.LittleEndian.AppendUint32(body, uint32(len(part))), part...)
		}
		s.expect(http.StatusOK, http.MethodPut, cargoPath+"api/v1/crates/new", string(body))
		if s.expect(http.StatusOK, http.MethodGet, cargoPath+"api/v1/crates/"+name+"/"+version+"/download", "") != crate {
			t.Errorf("%s came back with other bytes", name)
		}
	}
}
