package e2e

import (
	"bufio"
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/testkit"
)

// helmShell has a home of its own, and has added a repository as its set-up says. It returns the step that publishes.
func helmShell(t *testing.T, s *server, repository string) (sh *shell, publish string) {
	need(t, "helm", "curl")
	sh = newShell(t)
	sh.Env = append(sh.Env, "TMPDIR="+sh.Home, "GNUPGHOME="+sh.Home, "NO_PROXY=127.0.0.1")
	steps := s.setup(t, repository, "Helm")
	sh.run("sh", "-ec", steps[0].Text)
	return sh, steps[1].Text
}

const makeSigningKey = `trap 'gpgconf --kill gpg-agent' EXIT
gpg --batch --pinentry-mode loopback --passphrase '' --quick-generate-key releases@example.com rsa2048 sign never
gpg --batch --pinentry-mode loopback --passphrase '' --export-secret-keys > secret.gpg
gpg --export > public.gpg`

func TestHelmOutlastsItsUpstream(t *testing.T) {
	t.Parallel()
	need(t, "gpg")
	upstream, s := startMirrored(t, "helm", "/helm/default/helm")
	theirs, _ := helmShell(t, upstream, "default/helm")
	theirs.run("sh", "-ec", makeSigningKey)
	theirs.run("helm", "create", "their-db-v2")
	theirs.run("sh", "-ec", `printf '\nkeywords: [database]\n' >> their-db-v2/Chart.yaml`)
	theirs.run("helm", "package", "their-db-v2", "--version", "v1.2.0+up3", "--sign", "--key", "releases@example.com", "--keyring", "secret.gpg")
	const signed = "their-db-v2-v1.2.0+up3.tgz"
	theirs.run("curl", "-fsS", "-u", "token:"+upstream.Token, "-F", "chart=@"+signed, "-F", "prov=@"+signed+".prov", upstream.URL+"/helm/default/helm/api/charts")

	dependingOn := func(name, dependency, wanted string) string {
		return fmt.Sprintf("apiVersion: v2\nname: %s\nversion: 1.0.0-rc-1\ndependencies:\n- {name: %s, version: %q, repository: %q}\n", name, dependency, wanted, s.URL+"/helm/default/all")
	}
	ours, publish := helmShell(t, s, "default/all")
	ours.write("Chart.yaml", dependingOn("ours", "their-db-v2", "^1"))
	ours.run("helm", "dependency", "update")
	expectOutput(t, ours.run("sh", "-ec", publish), "saved")
	ours.write("values.yaml", "changed: true")
	expectOutput(t, ours.runFailing("sh", "-ec", publish), "409", "cannot be replaced")

	install := func() {
		sh, _ := helmShell(t, s, "default/all")
		expectOutput(t, sh.run("helm", "search", "repo", "--devel"), "default-all/ours", "default-all/their-db-v2")
		expectOutput(t, sh.run("helm", "pull", "default-all/their-db-v2", "--verify", "--keyring", filepath.Join(theirs.Dir, "public.gpg")), "Chart Hash Verified")
		if !bytes.Equal(testkit.Must(os.ReadFile(filepath.Join(sh.Dir, signed)))(t), testkit.Must(os.ReadFile(filepath.Join(theirs.Dir, signed)))(t)) {
			t.Error("the chart has other bytes than were published")
		}
		sh.write("app/Chart.yaml", dependingOn("app", "ours", ">=1.0.0-0"))
		sh.run("helm", "dependency", "update", "app")
		expectOutput(t, sh.run("helm", "template", "app"), "app/charts/ours/charts/their-db-v2/templates/service.yaml")
	}
	install()
	upstream.terminate()
	install()

	sh, _ := helmShell(t, s, "default/helm")
	expectOutput(t, sh.run("sh", "-ec", s.install(t, "default/helm", "ours", "Helm")+" && ls"), "ours-1.0.0-rc-1.tgz")
	sh.write("app/Chart.yaml", "apiVersion: v2\nname: app\nversion: 1.0.0\n"+s.install(t, "default/helm", "ours", "Chart.yaml"))
	sh.run("helm", "dependency", "update", "app")
}

func TestALargeHelmIndexStreams(t *testing.T) {
	t.Parallel()
	const charts, versions = 150, 150
	upstream := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		index := bufio.NewWriter(w)
		fmt.Fprint(index, "apiVersion: v1\nentries:\n")
		for chart := range charts {
			fmt.Fprintf(index, "  chart-%d:\n", chart)
			for version := range versions {
				fmt.Fprintf(index, "  - annotations:\n      images: |\n%s    apiVersion: v2\n    created: \"2020-01-02T03:04:05Z\"\n    urls:\n    - oci://registry.example/chart\n    version: 1.0.%d\n",
					strings.Repeat("        - image: registry.example/library/server:1.2.3\n", 25), version)
			}
		}
		_ = index.Flush()
	}))
	defer upstream.Close()
	s := startServer(t, withLoopbackAllowed())
	s.graphql(fmt.Sprintf(`mutation { repositoryCreate(input: {namespace: "default", name: "cache", format: HELM, kind: REMOTE,
		upstream: {url: %q, block: ["chart-7@1.0.149"]}}) { id } }`, upstream.URL), nil, nil)
	sh, _ := helmShell(t, s, "default/cache")
	expectOutput(t, sh.run("helm", "search", "repo", "chart-7"), "1.0.148", "default-cache/chart-79")
	expectOutput(t, sh.runFailing("helm", "pull", "default-cache/chart-1"), "403", "can be cached in an OCI repository")
	peak := s.peakRSS() >> 20
	if t.Logf("peak RSS with an index of 32 MiB: %d MiB", peak); peak >= 150 {
		t.Error("the server must stay under 150 MiB")
	}
}
