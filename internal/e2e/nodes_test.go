package e2e

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/tidwall/gjson"

	"github.com/purser-registry/purser/internal/blob/s3test"
	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
)

const nodesSweep = 500 * time.Millisecond

func TestNodesShareOneDatabaseAndBucket(t *testing.T) {
	t.Parallel()
	checkNodes(t, pgtest.EmptyURL(t))
}

func TestNodesBehindPgBouncer(t *testing.T) {
	t.Parallel()
	checkNodes(t, startPgBouncer(t, pgtest.EmptyURL(t)))
}

func checkNodes(t *testing.T, database string) {
	bucket := s3test.New(t)
	shared := []serverOption{withDatabase(database), withS3(bucket, "blobs"), withFlags("--secret-key", "shared", "--sweep-interval", nodesSweep.String())}
	one := startServer(t, shared...)
	two := startServer(t, append(shared, withFlags("--admin-token", one.Token))...)

	// One node issues the pass, with which both are asked from here on.
	two.Token = gjson.Get(one.expect(http.StatusOK, http.MethodGet, "/v2/token?scope=repository:default/oci/app:pull,push", ""), "token").Str
	admin := one.Token
	one.Token = two.Token
	location, layer := two.location(http.StatusAccepted, http.MethodPost, "/v2/default/oci/app/blobs/uploads/", ""), ""
	for i, chunk := range []string{jarContent("a"), jarContent("b"), "small", jarContent("c")} {
		location = []*server{one, two}[i%2].location(http.StatusAccepted, http.MethodPatch, location, chunk)
		layer += chunk
	}
	location = one.location(http.StatusCreated, http.MethodPut, location+"?digest="+sha256Digest(layer+"tail"), "tail")
	if two.expect(http.StatusOK, http.MethodGet, location, "") != layer+"tail" {
		t.Error("the other node serves other bytes")
	}
	one.Token, two.Token = admin, admin

	// A warm read ends, and an operation runs on whichever node takes it.
	one.expect(http.StatusCreated, http.MethodPut, jarPath("1"), jarContent("1"))
	two.expectJar("1")
	one.graphql(`mutation { packagesBulkDelete(input: {repository: "default/maven", all: true, dryRun: false}) { id } }`, nil, nil)
	testkit.Eventually(t, "the other node to miss the jar", func() bool {
		status, _ := two.send(http.MethodGet, jarPath("1"), "")
		return status == http.StatusNotFound
	})
	checkOneSweeper(t, database)

	sh := newShell(t)
	sh.Env = append(sh.Env, bucket.Env()...)
	sh.run(purserBinary, "backup", "saved", "--data", "data", "--database-url", database, "--storage-url", bucket.URL("blobs"))

	checkUndoAcrossNodes(t, one, two)
	checkTheBucketShrinks(t, two, bucket)
}

// checkOneSweeper allows each timer's tick one job. Two nodes with timers of their own would make two.
func checkOneSweeper(t *testing.T, database string) {
	pool := testkit.Must(postgres.Open(t.Context(), database))(t)
	defer pool.Close()
	var sweeps int64
	var span time.Duration
	testkit.Eventually(t, "some sweeps", func() bool {
		err := pool.QueryRow(t.Context(), `
			SELECT count(*), coalesce(max(created_at) - min(created_at), '0') FROM river_job WHERE kind = 'sweep' AND state = 'completed'`).Scan(&sweeps, &span)
		must(t, err)
		return sweeps >= 10
	})
	if most := int64(span/nodesSweep) + 3; sweeps > most {
		t.Errorf("%d sweeps in %s, want at most %d", sweeps, span, most)
	}
}

// location is expect for an answer's Location, which it does not follow.
func (s *server) location(status int, method, path, body string) string {
	s.t.Helper()
	request := testkit.Must(http.NewRequestWithContext(s.t.Context(), method, s.URL+path, strings.NewReader(body)))(s.t)
	request.Header.Set("Authorization", "Bearer "+s.Token)
	response, err := http.DefaultTransport.RoundTrip(request)
	must(s.t, err)
	defer response.Body.Close()
	if response.StatusCode != status {
		s.t.Fatalf("%s %s: got %s, want %d", method, path, response.Status, status)
	}
	return response.Header.Get("Location")
}

// startPgBouncer returns a URL for a database through a pool of transactions.
func startPgBouncer(t *testing.T, database string) string {
	need(t, "pgbouncer")
	direct := testkit.Must(pgx.ParseConfig(database))(t)
	// PgBouncer will not run as root, and as another user cannot reach the database's socket.
	relay := relayTo(t, filepath.Join(direct.Host, fmt.Sprintf(".s.PGSQL.%d", direct.Port)))
	// It listens on a socket, since a port that is free now may be taken by the time it starts.
	sockets := shortTempDir(t)
	must(t, os.Chmod(sockets, 0o777))
	settings := fmt.Sprintf("[databases]\npurser = host=127.0.0.1 port=%d dbname=%s user=%s\n"+
		"[pgbouncer]\nlisten_port = 6432\nunix_socket_dir = %s\nauth_type = any\npool_mode = transaction\ndefault_pool_size = 8\n",
		relay, direct.Database, direct.User, sockets)
	if os.Getuid() == 0 {
		settings += "user = nobody\n"
	}
	sh := newShell(t)
	sh.write("pgbouncer.ini", settings)
	var log output
	cmd := exec.Command("pgbouncer", filepath.Join(sh.Dir, "pgbouncer.ini"))
	cmd.Stderr = &log
	must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	testkit.Eventually(t, "PgBouncer to listen", func() bool { return strings.Contains(log.String(), "process up") })
	return "postgres://purser@/purser?port=6432&default_query_exec_mode=cache_describe&host=" + url.QueryEscape(sockets)
}

// relayTo returns a loopback port that leads to a Unix socket.
func relayTo(t *testing.T, socket string) int {
	listener := testkit.Must(net.Listen("tcp", "127.0.0.1:0"))(t)
	t.Cleanup(func() { _ = listener.Close() })
	pour := func(to, from net.Conn) {
		_, _ = io.Copy(to, from)
		_ = to.Close()
	}
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("unix", socket)
			if err != nil {
				_ = near.Close()
				continue
			}
			go pour(near, far)
			go pour(far, near)
		}
	}()
	return listener.Addr().(*net.TCPAddr).Port
}

func TestClientsFollowRedirectsToS3(t *testing.T) {
	t.Parallel()
	need(t, "npm", "skopeo")
	s := startServer(t, withS3(s3test.New(t), "blobs"), withFlags("--storage-redirect"))
	s.expect(http.StatusCreated, http.MethodPut, jarPath("1"), jarContent("1"))
	// Not while the bucket is on the host that the client asked.
	s.location(http.StatusOK, http.MethodGet, jarPath("1"), "")
	s.Host = strings.Replace(s.Host, "127.0.0.1", "localhost", 1)
	s.URL = "http://" + s.Host
	expectOutput(t, s.location(http.StatusTemporaryRedirect, http.MethodGet, jarPath("1"), ""), "X-Amz-Signature=", "attachment")
	s.location(http.StatusOK, http.MethodHead, jarPath("1"), "")

	sh := newNpmShell(t, s)
	sh.Env = append(sh.Env, "NO_PROXY=127.0.0.1,localhost")
	npmProject(sh, `{"name": "lib", "version": "1.0.0"}`, incompressible())
	sh.run("npm", "publish")
	sh.run("npm", "pack", "lib@1.0.0", "--cache", t.TempDir())
	image := "docker://" + s.Host + "/default/oci/app:1"
	sh.run("skopeo", skopeoCopy("--dest-creds=admin:"+s.Token, "tarball:lib-1.0.0.tgz", image)...)
	sh.run("skopeo", skopeoCopy("--src-creds=admin:"+s.Token, image, "dir:pulled")...)
}
