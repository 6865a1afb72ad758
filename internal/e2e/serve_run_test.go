package e2e

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
)

// send makes a request as admin. Headers come in pairs of name and value.
func (s *server) send(method, path, body string, headers ...string) (status int, answer string) {
	s.t.Helper()
	request := testkit.Must(http.NewRequestWithContext(s.t.Context(), method, s.URL+path, strings.NewReader(body)))(s.t)
	request.Header = http.Header{"Authorization": {"Bearer " + s.Token}, "Content-Type": {"application/json"}}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := cmp.Or(s.client, http.DefaultClient).Do(request)
	must(s.t, err)
	defer response.Body.Close()
	return response.StatusCode, string(testkit.Must(io.ReadAll(response.Body))(s.t))
}

// expect is send for a request that must get the given status.
func (s *server) expect(status int, method, path, body string, headers ...string) string {
	s.t.Helper()
	got, answer := s.send(method, path, body, headers...)
	if got != status {
		s.t.Fatalf("%s %s: status %d, want %d; body %.300s", method, path, got, status, answer)
	}
	return answer
}

func jarPath(version string) string {
	return "/maven/default/maven/com/example/lib/" + version + "/lib-" + version + ".jar"
}

// jarContent is too large to live in a row.
func jarContent(version string) string { return strings.Repeat(version, 100_000) }

func (s *server) expectJar(version string) {
	s.t.Helper()
	if s.expect(http.StatusOK, http.MethodGet, jarPath(version), "") != jarContent(version) {
		s.t.Errorf("version %s has other bytes than were sent", version)
	}
}

// beginJar sends half of a jar to a handler that is reading it, and returns what sends the rest.
func (s *server) beginJar(version string) (finish func() (status int)) {
	s.t.Helper()
	conn, content := testkit.Must(net.Dial("tcp", s.Host))(s.t), jarContent(version)
	s.t.Cleanup(func() { _ = conn.Close() })
	answers := bufio.NewReader(conn)
	exchange := func(text string) int {
		testkit.Must(io.WriteString(conn, text))(s.t)
		response, err := http.ReadResponse(answers, nil)
		must(s.t, err)
		defer response.Body.Close()
		return response.StatusCode
	}
	const head = "PUT %s HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n"
	if status := exchange(fmt.Sprintf(head, jarPath(version), s.Host, s.Token, len(content))); status != http.StatusContinue {
		s.t.Fatalf("status %d before the body", status)
	}
	testkit.Must(io.WriteString(conn, content[:len(content)/2]))(s.t)
	return func() int { return exchange(content[len(content)/2:]) }
}

func (s *server) postmasterFile() string {
	return filepath.Join(s.DataDir, "postgres", "cluster", "postmaster.pid")
}

func (s *server) awaitLog(text string) {
	s.t.Helper()
	testkit.Eventually(s.t, "the log to say "+text, func() bool { return strings.Contains(s.Stderr.String(), text) })
}

func TestServeKeepsWhatItAcknowledged(t *testing.T) {
	t.Parallel()
	s := startServer(t, withPrivateDatabase())
	s.expect(http.StatusCreated, http.MethodPut, jarPath("1"), jarContent("1"))
	s.beginJar("2")
	s.kill()

	s = startServer(t, withPrivateDatabase(), withDataDir(s.DataDir))
	s.expectJar("1")
	s.expect(http.StatusNotFound, http.MethodGet, jarPath("2"), "")
	s.expect(http.StatusCreated, http.MethodPut, jarPath("2"), jarContent("2"))

	// The database alone is killed.
	pid := strings.Fields(string(testkit.Must(os.ReadFile(s.postmasterFile()))(t)))[0]
	must(t, syscall.Kill(testkit.Must(strconv.Atoi(pid))(t), syscall.SIGKILL))
	s.awaitLog("starting it again")
	testkit.Eventually(t, "a publish to succeed", func() bool {
		status, answer := s.send(http.MethodPut, jarPath("3"), "small")
		if status != http.StatusCreated && status != http.StatusServiceUnavailable {
			t.Fatalf("status %d while the database is away: %s", status, answer)
		}
		return status == http.StatusCreated
	})
	s.awaitLog("PostgreSQL is running again")
	s.expectJar("2")

	// SIGTERM lets an upload finish, and only then stops the database.
	finish := s.beginJar("4")
	must(t, s.cmd.Process.Signal(syscall.SIGTERM))
	testkit.Eventually(t, "the port to close", func() bool {
		conn, err := net.Dial("tcp", s.Host)
		return err != nil || conn.Close() != nil
	})
	if status := finish(); status != http.StatusCreated {
		t.Errorf("the upload under way got the status %d", status)
	}
	<-s.exited
	if _, err := os.Stat(s.postmasterFile()); !s.cmd.ProcessState.Success() || !os.IsNotExist(err) {
		t.Errorf("ended as %v; looking for a running database gave %v", s.cmd.ProcessState, err)
	}

	s = startServer(t, withPrivateDatabase(), withDataDir(s.DataDir))
	s.expectJar("4")
	if metrics := s.expect(http.StatusOK, http.MethodGet, "/-/metrics", ""); !strings.Contains(metrics, `purser_http_sent_bytes_total{surface="maven"} 100000`) {
		t.Errorf("the download is not measured:\n%s", metrics)
	}
}

func TestServeTwoNodesOnOneDatabase(t *testing.T) {
	t.Parallel()
	database := pgtest.EmptyURL(t)
	one := startServer(t, withDatabase(database), withFlags("--secret-key", "shared"))
	two := startServer(t, withDatabase(database), withDataDir(sharingBlobs(t, one.DataDir)), withFlags("--secret-key", "shared", "--admin-token", one.Token))
	two.Token = one.Token
	for _, content := range []string{"first", "second"} {
		one.expect(http.StatusCreated, http.MethodPut, jarPath("1-SNAPSHOT"), content)
		testkit.Eventually(t, "the other node to serve "+content, func() bool {
			return two.expect(http.StatusOK, http.MethodGet, jarPath("1-SNAPSHOT"), "") == content
		})
	}
	if _, err := os.Stat(filepath.Join(one.DataDir, "postgres")); !os.IsNotExist(err) {
		t.Errorf("looking for a private database gave %v", err)
	}
}

func TestServeLogsNoSecret(t *testing.T) {
	t.Parallel()
	key, databasePassword, wrong := rand.Text(), rand.Text(), rand.Text()
	s := startServer(t, withDatabase(pgtest.EmptyURL(t)+"&password="+databasePassword), withFlags("--log-level", "debug", "--access-log", "--secret-key", key))
	password := s.saved("PURSER_PASSWORD")
	var created struct{ TokenCreate struct{ Secret string } }
	s.graphql(`mutation { tokenCreate(input: {name: "ci", role: PUBLISHER}) { secret } }`, nil, &created)
	secrets := []string{s.Token, key, databasePassword, wrong, password, created.TokenCreate.Secret}

	// Without its storage the server fails requests, which is when it logs most.
	must(t, os.RemoveAll(filepath.Join(s.DataDir, "blobs")))
	for _, secret := range []string{s.Token, wrong, password, created.TokenCreate.Secret} {
		basic := base64.StdEncoding.EncodeToString([]byte("admin:" + secret))
		secrets = append(secrets, basic)
		s.send(http.MethodPut, jarPath("1")+"?token="+secret, jarContent("1"), "Authorization", "Basic "+basic)
		s.send(http.MethodGet, "/v2/token", "", "Authorization", "Basic "+basic)
		s.send(http.MethodPut, "/npm/default/npm/-/user/org.couchdb.user:admin", `{"name": "admin", "password": "`+secret+`"}`)
		s.send(http.MethodPost, "/graphql", `{"query": "{ `+secret+`"}`)
		s.send(http.MethodDelete, "/npm/default/npm/-/user/token/"+secret, "")
	}
	s.terminate()
	s.awaitLog("request failed")
	for i, secret := range secrets {
		if strings.Contains(s.Stdout.String()+s.Stderr.String(), secret) {
			t.Errorf("secret %d is in the log", i)
		}
	}
}
