package e2e

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/blob/s3test"
	"github.com/purser-registry/purser/internal/testkit"
)

// await returns once a request gets the status, having got only the other one before.
func (s *server) await(status, before int, method, path, body string) (answer string) {
	s.t.Helper()
	testkit.Eventually(s.t, fmt.Sprint(method, " ", path, " to answer ", status), func() bool {
		var got int
		if got, answer = s.send(method, path, body); got != status && got != before {
			s.t.Fatalf("%s %s: status %d: %.300s", method, path, got, answer)
		}
		return got == status
	})
	return answer
}

func (s *server) expectOutageOf(dependency string) {
	s.t.Helper()
	if said := s.await(http.StatusServiceUnavailable, http.StatusOK, http.MethodGet, "/-/ready", ""); said != "the "+dependency+" does not answer, or takes no writes\n" {
		s.t.Errorf("/-/ready says %q", said)
	}
	s.expect(http.StatusOK, http.MethodGet, "/-/healthy", "")
	if !strings.Contains(s.expect(http.StatusOK, http.MethodGet, "/-/metrics", ""), `purser_dependency_up{dependency="`+dependency+`"} 0`) {
		s.t.Error("the metrics do not show the outage")
	}
	s.expect(http.StatusServiceUnavailable, http.MethodPut, jarPath("2"), jarContent("2"))
	s.await(http.StatusServiceUnavailable, http.StatusOK, http.MethodGet, jarPath("1"), "")
}

func (s *server) expectRecovery() {
	s.t.Helper()
	s.await(http.StatusOK, http.StatusServiceUnavailable, http.MethodGet, "/-/ready", "")
	s.await(http.StatusCreated, http.StatusServiceUnavailable, http.MethodPut, jarPath("2"), jarContent("2"))
	if s.await(http.StatusOK, http.StatusServiceUnavailable, http.MethodGet, jarPath("1"), "") != jarContent("1") {
		s.t.Error("the first jar has changed")
	}
}

func TestOutagesHeal(t *testing.T) {
	t.Parallel()
	need(t, "pgrep")
	bucket, database := s3test.New(t), startDatabase(t)
	s := startServer(t, withDatabase(database.URL()), withS3(bucket, "blobs"))
	s.expect(http.StatusCreated, http.MethodPut, jarPath("1"), jarContent("1"))

	killDatabase(t, database.dir)
	s.expectOutageOf("database")
	for _, path := range []string{"/v2/default/oci/app/tags/list", "/npm/default/npm/app"} {
		s.expect(http.StatusServiceUnavailable, http.MethodGet, path, "")
	}
	// This needs only the token, which the cache may serve for a second more.
	s.await(http.StatusServiceUnavailable, http.StatusOK, http.MethodPost, "/graphql", `{"query": "{ viewer { name } }"}`)
	database.start()
	s.expectRecovery()

	bucket.Stop()
	s.expectOutageOf("storage")
	bucket.Start()
	s.expectRecovery()
}

func TestFullDiskHeals(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	if said, err := exec.Command("mount", "-t", "tmpfs", "-o", "size=128m", "tmpfs", data).CombinedOutput(); err != nil {
		t.Skipf("a small file system cannot be mounted: %s", said)
	}
	t.Cleanup(func() { must(t, exec.Command("umount", "-l", data).Run()) })
	s := startServer(t, withPrivateDatabase(), withDataDir(data), withFlags("--min-free-space", "32MiB"))
	s.expect(http.StatusCreated, http.MethodPut, jarPath("1"), jarContent("1"))

	// Uploads stop short of the end, so that the database goes on, and a delete makes room.
	large, stored := strings.Repeat("0", 8<<20), 0
	put := func(content string) (created bool) {
		status, answer := s.send(http.MethodPut, jarPath(fmt.Sprint("3.", stored)), fmt.Sprint(content, stored))
		if status != http.StatusCreated && status != http.StatusInsufficientStorage {
			t.Fatalf("an upload to a disk that fills: status %d: %.300s", status, answer)
		}
		return status == http.StatusCreated
	}
	for put(large) {
		stored++
	}
	// Free space is sampled, so an upload as large as the refused one may just fit.
	larger := large + large
	if put(larger) {
		t.Fatal("an upload went into the reserve")
	}
	s.expect(http.StatusOK, http.MethodGet, "/-/ready", "")
	s.expectJar("1")
	for i := range stored {
		s.expect(http.StatusNoContent, http.MethodDelete, jarPath(fmt.Sprint("3.", i)), "")
	}
	testkit.Eventually(t, "deletes to make room", func() bool {
		s.graphql(`mutation { trashEmpty(namespace: "default") { id } garbageCollect(namespace: "default") { id } }`, nil, nil)
		return put(larger)
	})

	// Something else takes the rest, and the database is killed while it cannot start again.
	filler := testkit.Must(os.Create(filepath.Join(data, "filler")))(t)
	for err := error(nil); err == nil; {
		_, err = io.WriteString(filler, large)
	}
	s.expect(http.StatusInsufficientStorage, http.MethodPut, jarPath("2"), jarContent("2"))
	killDatabase(t, filepath.Join(data, "postgres"))
	testkit.Eventually(t, "a start of the database to fail", func() bool {
		_, _ = io.WriteString(filler, large)
		return strings.Contains(s.Stderr.String(), "cannot be started; trying again")
	})
	s.expectOutageOf("database")
	must(t, filler.Close())
	must(t, os.Remove(filler.Name()))
	s.await(http.StatusOK, http.StatusServiceUnavailable, http.MethodGet, "/-/ready", "")
	s.await(http.StatusCreated, http.StatusServiceUnavailable, http.MethodPut, jarPath("5"), "small")
	s.expectJar("1")
}
