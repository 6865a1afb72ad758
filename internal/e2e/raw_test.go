package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCurlKeepsFilesAndOutlastsTheUpstream(t *testing.T) {
	t.Parallel()
	need(t, "curl")
	upstream, s := startMirrored(t, "raw", "/raw/default/raw")
	sh := newShell(t)
	sh.Env = append(sh.Env, "no_proxy=127.0.0.1", "TOKEN="+s.Token, "ALL="+s.URL+"/raw/default/all", "THEIRS="+upstream.URL+"/raw/default/raw", "THEIR_TOKEN="+upstream.Token)
	script := func(commands string) string {
		t.Helper()
		return sh.run("sh", "-ec", `c() { curl -fsS -u "token:$TOKEN" "$@"; }; `+commands)
	}
	steps := s.setup(t, "default/all", "curl")
	sh.write("app-1.0.zip", "ours")
	expectOutput(t, script(steps[0].Text+"; rm app-1.0.zip; "+steps[1].Text+"; cat app-1.0.zip"), "ours")

	// A real program, under a name that needs escaping.
	script(`cp "$(command -v curl)" 'c++ 100%~é'; curl -fsS -u "token:$THEIR_TOKEN" -T 'c++ 100%~é' -H "X-Checksum-Sha256: $(sha256sum < 'c++ 100%~é')" "$THEIRS/bin/"; mv c++* original`)
	const fetch = `c -o got "$ALL/bin/c++%20100%25~%C3%A9"; cmp got original; head -c 1000 original > got; c -C - -o got "$ALL/bin/c++%20100%25~%C3%A9"; cmp got original; rm got`
	script(fetch)
	upstream.terminate()
	script(fetch)
	script(s.install(t, "default/cache", "/bin/", "curl") + "; cmp c++* original")

	// A rule counts the files of each folder.
	script(`for n in 8 9 10; do echo $n | c -T - "$ALL/nightly/app-$n.zip"; done; c -X DELETE "$ALL/tools/app-1.0.zip"`)
	expectOutput(t, script(`c -H 'Accept: application/json' "$ALL/"`), `["bin/","nightly/"]`)
	sh.Env = append(sh.Env, "PURSER_URL="+s.URL, "PURSER_TOKEN="+s.Token)
	sh.run(s.binary, "graphql", "--wait", `mutation { cleanupRun(repository: "default/raw", rules: [{packages: "/nightly/*", keepNewest: 2}]) { state } }`)
	expectOutput(t, script(`c -H 'Accept: application/json' "$ALL/nightly/"`), `["app-10.zip","app-9.zip"]`)
}

// releaseDeb makes a signed repository in site/ whose only package has the version $1.
const releaseDeb = `
mkdir -p deb/DEBIAN site/pool site/dists/stable/main/binary-all && chmod 755 deb deb/DEBIAN
printf 'Package: lib++\nVersion: %s\nArchitecture: all\nMaintainer: Example <packages@example.com>\nDescription: example\n' "$1" > deb/DEBIAN/control
file="pool/lib++_$1_all.deb" list=main/binary-all/Packages
dpkg-deb --root-owner-group --build deb "site/$file"
cd site
sum() { sha256sum "$1" | cut -c-64; }
{ cat ../deb/DEBIAN/control; printf 'Filename: %s\nSize: %s\nSHA256: %s\n' "$file" "$(wc -c < "$file")" "$(sum "$file")"; } > dists/stable/$list
cd dists/stable
gzip -kf $list
{ printf 'Suite: stable\nDate: %s\nArchitectures: all\nComponents: main\nSHA256:\n' "$(date -Ru)"
  for each in $list $list.gz; do echo " $(sum $each) $(wc -c < $each) $each"; done; } > Release
gpg --batch --yes --clearsign -o InRelease Release`

// newAptShell has followed the set-up with all of apt's files in a folder of its own, so it reads none of the machine's settings or sources.
func newAptShell(t *testing.T, s *server, key string) *shell {
	sh := newShell(t)
	sh.run("mkdir", "-p", "etc/apt/apt.conf.d", "etc/apt/preferences.d", "var/lib/apt/lists/partial", "var/cache/apt/archives/partial")
	sh.write("status", "")
	sh.write("etc/apt/trusted.gpg.d/site.asc", key)
	sh.write("apt.conf", fmt.Sprintf(`Dir "%[1]s/"; Dir::State::status "%[1]s/status"; APT::Sandbox::User "root"; Acquire::http::Proxy "DIRECT"; Acquire::Retries "0";`, sh.Dir)+"\n")
	sh.Env = append(sh.Env, "APT_CONFIG="+filepath.Join(sh.Dir, "apt.conf"), "LC_ALL=C")
	for _, step := range s.setup(t, "default/all", "apt") {
		sh.write(strings.TrimPrefix(step.File, "/"), step.Text+"\n")
	}
	return sh
}

func TestAptThroughACacheOfASignedRepository(t *testing.T) {
	t.Parallel()
	need(t, "apt-get", "dpkg-deb", "gpg", "gpgconf", "gpg-agent", "gpgv")
	vendor := newShell(t)
	vendor.Env = append(vendor.Env, "GNUPGHOME="+vendor.Home, "LC_ALL=C")
	must(t, os.Chmod(vendor.Home, 0o700))
	t.Cleanup(func() { vendor.run("gpgconf", "--kill", "gpg-agent") })
	vendor.run("gpg", "--batch", "--passphrase", "", "--quick-generate-key", "packages@example.com", "ed25519", "sign", "never")
	key := vendor.run("gpg", "--armor", "--export")
	site := httptest.NewServer(http.FileServer(http.Dir(filepath.Join(vendor.Dir, "site"))))
	defer site.Close()

	s := startServer(t, withLoopbackAllowed())
	s.graphql(fmt.Sprintf(`mutation {
		cache: repositoryCreate(input: {namespace: "default", name: "cache", format: RAW, kind: REMOTE, upstream: {url: %q}}) { id }
		all: repositoryCreate(input: {namespace: "default", name: "all", format: RAW, kind: VIRTUAL, members: ["raw", "cache"]}) { id }
	}`, site.URL), nil, nil)
	download := func(sh *shell, version string) {
		t.Helper()
		sh.run("apt-get", "update", "--error-on=any")
		sh.run("apt-get", "download", "lib++")
		name := "lib++_" + version + "_all.deb"
		sh.run("cmp", name, filepath.Join(vendor.Dir, "site", "pool", name))
	}
	// The second release comes well within metadataMaxAge.
	for _, version := range []string{"1.0~rc1", "1.0+b2"} {
		vendor.run("sh", "-ec", releaseDeb, "sh", version)
		download(newAptShell(t, s, key), version)
	}
	site.Close()
	last := newAptShell(t, s, key)
	download(last, "1.0+b2")
	last.run("apt-get", "update", "--error-on=any")
}

func TestUIShowsRawFilesAndTheirSettings(t *testing.T) {
	t.Parallel()
	_, s := startMirrored(t, "raw", "/raw/default/raw")
	const file = "/raw/default/raw/my%20tools/linux/c++%20100%25.zip"
	s.expect(http.StatusCreated, http.MethodPut, file, "one")
	b := newBrowser(t, s)
	b.signIn(s.Token)
	const repositories = "/namespaces/default/repositories/"
	b.open(repositories + "raw")
	b.click("/my tools/linux/", "Files")
	b.see("Any age")
	b.click("c++ 100%.zip")
	const installed = "/raw/default/raw/my%20tools/linux/c%2B%2B%20100%25.zip"
	b.see(installed)
	b.reload()
	b.see(installed)
	b.open(repositories + "raw/settings")
	b.click("Forbid overwriting", "Save")
	b.see("Saved")
	s.expect(http.StatusConflict, http.MethodPut, file, "two")
	b.open(repositories + "cache/settings")
	b.fill("Paths that can change", "/nightly/*")
	b.click("Save")
	b.see("Saved")
	b.audit()
	var saved struct {
		Repository struct {
			Upstream struct{ MutablePaths []string }
		}
	}
	s.graphql(`{ repository(path: "default/cache") { upstream { mutablePaths } } }`, nil, &saved)
	expectOutput(t, fmt.Sprint(saved), "[/nightly/*]")
}
