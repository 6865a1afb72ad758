package e2e

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// newOCIShell keeps clients on loopback: Cosign, for one, asks the public Sigstore for its roots.
func newOCIShell(t *testing.T, s *server) *shell {
	sh := newShell(t)
	sh.Env = append(sh.Env, "HTTPS_PROXY="+s.URL, "NO_PROXY=127.0.0.1")
	return sh
}

func createOCIRepository(s *server, name, settings string) {
	s.t.Helper()
	s.graphql(`mutation { repositoryCreate(input: {namespace: "default", format: OCI, name: "`+name+`", `+settings+`}) { path } }`, nil, nil)
}

// packLayer returns the name of a new archive that holds hello.txt.
func packLayer(sh *shell, text string) string {
	sh.t.Helper()
	sh.write("hello.txt", text)
	sh.run("tar", "-czf", text+".tar.gz", "hello.txt")
	return text + ".tar.gz"
}

func skopeoCopy(args ...string) []string {
	return append([]string{"copy", "--src-tls-verify=false", "--dest-tls-verify=false"}, args...)
}

// pushImage pushes an image of one layer as admin, and returns its digest.
func pushImage(s *server, sh *shell, text, name string) string {
	sh.t.Helper()
	sh.run("skopeo", skopeoCopy("--dest-creds=admin:"+s.Token, "--digestfile=digest", "tarball:"+packLayer(sh, text), "docker://"+s.Host+"/"+name)...)
	return sh.run("cat", "digest")
}

// shortTempDir is for clients whose sockets and run folders must have short paths.
func shortTempDir(t *testing.T) string {
	dir, err := os.MkdirTemp("", "oci")
	must(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	return dir
}

func TestOCIFirstPublishAsPrinted(t *testing.T) {
	t.Parallel()
	need(t, "skopeo")
	s := startServer(t)
	sh := newOCIShell(t, s)
	sh.Env = append(sh.Env, "TMPDIR="+sh.Dir)
	sh.run("sh", "-ec", s.firstPublish("oci")+"\ncmp layer.tar.gz fetched/blobs/sha256/$(sha256sum layer.tar.gz | cut -c-64)")
}

func TestSkopeo(t *testing.T) {
	t.Parallel()
	need(t, "skopeo")
	s := startServer(t)
	createOCIRepository(s, "open", `visibility: PUBLIC, immutableTags: ["v*"]`)
	sh, anonymous := newOCIShell(t, s), newOCIShell(t, s)
	private, public := "docker://"+s.Host+"/default/oci/team/app", "docker://"+s.Host+"/default/open/app"
	inspect := []string{"inspect", "--tls-verify=false"}

	sh.runFailing("skopeo", "login", "--tls-verify=false", "-u", "admin", "-p", "wrong", s.Host)
	sh.run("skopeo", "login", "--tls-verify=false", "-u", "anyone", "-p", s.Token, s.Host)
	digest := pushImage(s, sh, "one", "default/oci/team/app:1")
	sh.run("skopeo", skopeoCopy("--format=v2s2", private+":1", private+":docker")...)
	sh.run("skopeo", skopeoCopy(private+"@"+digest, public+":v1")...)
	expectOutput(t, sh.run("skopeo", append(inspect, "--raw", private+":docker")...), "vnd.docker.distribution.manifest.v2")
	expectOutput(t, sh.run("skopeo", "list-tags", "--tls-verify=false", private), `"1"`, `"docker"`)

	expectOutput(t, anonymous.run("skopeo", append(inspect, public+":v1")...), digest)
	anonymous.run("skopeo", skopeoCopy(public+":v1", "dir:fetched")...)
	expectOutput(t, anonymous.runFailing("skopeo", append(inspect, private+":1")...), "credentials are required")
	expectOutput(t, anonymous.runFailing("skopeo", skopeoCopy("dir:fetched", public+":mine")...), "credentials are required")

	other := "tarball:" + packLayer(sh, "two")
	expectOutput(t, sh.runFailing("skopeo", skopeoCopy(other, "docker://"+s.Host+"/app:1")...), "namespace/repository/image")
	expectOutput(t, sh.runFailing("skopeo", skopeoCopy(other, public+":v1")...), "the tag v1 is immutable")
	s.graphql(`mutation { namespaceUpdate(slug: "default", input: {quotaBytes: 1}) { slug } }`, nil, nil)
	expectOutput(t, sh.runFailing("skopeo", skopeoCopy("tarball:"+packLayer(sh, "three"), private+":3")...), "namespace default is full", "would give back")

	sh.run("skopeo", "delete", "--tls-verify=false", private+":1")
	expectOutput(t, sh.runFailing("skopeo", append(inspect, private+":1")...), "manifest unknown")
}

func TestPodman(t *testing.T) {
	t.Parallel()
	need(t, "podman")
	s := startServer(t)
	sh := newOCIShell(t, s)
	newPodman := func() func(args ...string) string {
		dir := shortTempDir(t)
		flags := []string{
			"--root", dir + "/root", "--runroot", dir + "/run", "--tmpdir", dir + "/tmp",
			"--storage-driver=vfs", "--events-backend=none", "--cgroup-manager=cgroupfs",
		}
		return func(args ...string) string {
			t.Helper()
			return strings.TrimSpace(sh.run("podman", append(flags, args...)...))
		}
	}
	builder, user, image := newPodman(), newPodman(), s.Host+"/default/oci/app"
	builder("login", "--tls-verify=false", "-u", "admin", "-p", s.Token, s.Host)
	builder("manifest", "create", "both")
	for _, architecture := range []string{"amd64", "arm64"} {
		builder("import", "--os=linux", "--arch="+architecture, packLayer(sh, architecture), "localhost/"+architecture)
		builder("manifest", "add", "both", "containers-storage:localhost/"+architecture)
	}
	builder("push", "--tls-verify=false", "localhost/amd64", image+":single")
	builder("manifest", "push", "--tls-verify=false", "--all", "both", "docker://"+image+":both")

	for tag, architecture := range map[string]string{"single": "amd64", "both": "arm64"} {
		id := user("pull", "--quiet", "--tls-verify=false", "--arch="+architecture, image+":"+tag)
		const layers = "--format={{.Architecture}} {{.RootFS.Layers}}"
		if got, want := user("image", "inspect", layers, id), builder("image", "inspect", layers, "localhost/"+architecture); got != want {
			t.Errorf("pulled %s, want %s", got, want)
		}
	}
	expectOutput(t, user("search", "--tls-verify=false", s.Host+"/"), image)

	pushImage(s, sh, "mirrored", "default/oci/library/base:1")
	steps := mirrorSteps(t, s, "Podman")
	mirror := filepath.Join(sh.Home, strings.TrimPrefix(steps[len(steps)-1].File, "~/"))
	must(t, os.MkdirAll(filepath.Dir(mirror), 0o700))
	must(t, os.WriteFile(mirror, []byte(steps[len(steps)-1].Text), 0o600))
	user("pull", "--quiet", "docker.io/base:1")
}

// mirrorSteps returns a client's set-up for a private virtual repository over default/oci.
func mirrorSteps(t *testing.T, s *server, client string) []pasted {
	createOCIRepository(s, "hub", `kind: VIRTUAL, members: ["oci"]`)
	return s.setup(t, "default/hub", client)
}

// startContainerd runs a daemon of the test's own, and returns its socket.
func startContainerd(t *testing.T, sh *shell) string {
	dir := shortTempDir(t)
	socket := filepath.Join(dir, "containerd.sock")
	sh.write("containerd.toml", fmt.Sprintf(`version = 2
root = "%[1]s/root"
state = "%[1]s/state"
disabled_plugins = ["io.containerd.grpc.v1.cri", "io.containerd.internal.v1.opt"]
grpc.address = %[2]q
`, dir, socket))
	daemon := exec.Command("containerd", "--config", filepath.Join(sh.Dir, "containerd.toml"))
	log, err := daemon.StderrPipe()
	must(t, err)
	must(t, daemon.Start())
	t.Cleanup(func() {
		_ = daemon.Process.Signal(syscall.SIGTERM)
		_ = daemon.Wait()
	})
	var said strings.Builder
	for lines := bufio.NewScanner(io.TeeReader(log, &said)); lines.Scan(); {
		if strings.Contains(lines.Text(), "successfully booted") {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return socket
		}
	}
	t.Fatalf("containerd did not start:\n%s", &said)
	return ""
}

func TestContainerd(t *testing.T) {
	t.Parallel()
	need(t, "containerd", "ctr", "skopeo")
	if os.Geteuid() != 0 && os.Getenv("CI") == "" {
		t.Skip("containerd needs root")
	}
	s := startServer(t, withLoopbackAllowed())
	createOCIRepository(s, "open", "visibility: PUBLIC")
	sh := newOCIShell(t, s)
	socket, login := startContainerd(t, sh), "--user=admin:"+s.Token
	ctr := func(namespace string, args ...string) []string {
		return append([]string{"--address", socket, "--namespace", namespace, "images"}, args...)
	}
	digest := pushImage(s, sh, "one", "default/oci/app:1")
	private, public := s.Host+"/default/oci/app:1", s.Host+"/default/open/app:1"

	sh.runFailing("ctr", ctr("builder", "pull", "--plain-http", "--snapshotter=native", private)...)
	sh.run("ctr", ctr("builder", "pull", "--plain-http", "--snapshotter=native", login, private)...)
	sh.run("ctr", ctr("builder", "push", "--plain-http", login, public, private)...)
	// Another namespace has none of the first one's content.
	sh.run("ctr", ctr("user", "pull", "--plain-http", "--snapshotter=native", public)...)
	expectOutput(t, sh.run("ctr", ctr("user", "check", "--snapshotter=native")...), digest, "complete (2/2)")

	steps := mirrorSteps(t, s, "containerd")
	for _, step := range []pasted{steps[0], steps[2]} {
		sh.write(step.File, step.Text)
	}
	sh.Env = append(sh.Env, "CONTAINERD_ADDRESS="+socket, "CONTAINERD_NAMESPACE=pasted", "CONTAINERD_SNAPSHOTTER=native")
	pushImage(s, sh, "two", "default/oci/app:1.0")
	sh.run("sh", "-ec", strings.Replace(steps[1].Text, " /etc/", " etc/", 1))
	expectOutput(t, sh.run("ctr", ctr("mirrored", "pull", "--hosts-dir=etc/containerd/certs.d", "docker.io/app:1")...), digest)

	// The upstream has the image, and ctr asks whether it is there before it logs in.
	s.graphql(fmt.Sprintf(`mutation {
		own: repositoryCreate(input: {namespace: "default", name: "own", format: OCI, visibility: PUBLIC}) { id }
		cache: repositoryCreate(input: {namespace: "default", name: "cache", format: OCI, kind: REMOTE, visibility: PUBLIC, upstream: {url: %q}}) { id }
		all: repositoryCreate(input: {namespace: "default", name: "all", format: OCI, kind: VIRTUAL, visibility: PUBLIC, members: ["own", "cache"], publishTo: "own"}) { id }
	}`, s.URL+"/default/open"), nil, nil)
	virtual := s.Host + "/default/all/app:1"
	sh.run("ctr", ctr("visitor", "pull", "--plain-http", "--snapshotter=native", virtual)...)
	sh.run("ctr", ctr("builder", "push", "--plain-http", login, virtual, private)...)
	expectOutput(t, sh.run("ctr", ctr("checker", "pull", "--plain-http", "--snapshotter=native", s.Host+"/default/own/app:1")...), digest)
}
