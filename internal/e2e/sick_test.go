package e2e

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestAFrozenNodeDelaysOnlyThoseWhoNeedItsLocks(t *testing.T) {
	p := startProduction(t)
	other, database := p.serveFrom(p.database.URL()), p.database.URLFor("postgres", "purser")
	other.ask(`mutation { namespaceCreate(input: {slug: "apart"}) { id } repositoryCreate(input: {namespace: "apart", name: "maven", format: MAVEN}) { id } }`)
	awaitSessions := func(condition string) {
		testkit.Eventually(t, condition, func() bool {
			return selectText(t, database, `SELECT EXISTS (SELECT FROM pg_stat_activity WHERE application_name = 'purser' AND `+condition+`)::text`) == "true"
		})
	}
	// This holds the publish between two of its statements.
	holder := testkit.Must(pgx.Connect(t.Context(), database))(t)
	testkit.Must(holder.Exec(t.Context(), `BEGIN; SELECT FROM packages FOR UPDATE`))(t)
	interrupted := make(chan int, 1)
	go func() {
		status, _ := p.send(http.MethodPut, jarPath("3"), "3")
		interrupted <- status
	}()
	awaitSessions(`wait_event = 'transactionid' AND query LIKE '%CreateVersion%'`)
	must(t, p.cmd.Process.Signal(syscall.SIGSTOP))
	thaw := sync.OnceFunc(func() { must(t, p.cmd.Process.Signal(syscall.SIGCONT)) })
	defer thaw()

	var writers sync.WaitGroup
	for i := range 40 {
		writers.Go(func() {
			if status, answer := other.send(http.MethodPut, jarPath(strconv.Itoa(10+i)), "jar"); status != http.StatusCreated {
				t.Errorf("a writer behind the frozen node got %d: %s", status, answer)
			}
		})
	}
	awaitSessions(`wait_event = 'advisory'`)
	other.expect(http.StatusCreated, http.MethodPut, "/maven/apart/maven/a/b/1/b-1.jar", "jar")
	other.expect(http.StatusOK, http.MethodGet, "/-/ready", "")
	other.expectJar("1")
	other.expect(http.StatusNotFound, http.MethodGet, jarPath("10"), "")
	must(t, holder.Close(t.Context()))
	writers.Wait()

	if thaw(); <-interrupted != http.StatusServiceUnavailable {
		t.Error("the interrupted publish was not told to try again")
	}
	p.await(http.StatusCreated, http.StatusServiceUnavailable, http.MethodPut, jarPath("3"), "3")
}

func TestAStandbyIsAnOutageThatHeals(t *testing.T) {
	p := startProduction(t)
	standby := startCopy(t, p.baseBackup("--write-recovery-conf"), nil)
	p.terminate()
	// A link stands for the name that a failover points at another server.
	address := testkit.Must(os.MkdirTemp("", "purser-address-"))(t)
	defer os.RemoveAll(address)
	point := func(at *postgres.Private) {
		const socket = ".s.PGSQL.5432"
		must(t, os.RemoveAll(filepath.Join(address, socket)))
		must(t, os.Symlink(filepath.Join(testkit.Must(url.Parse(at.URL()))(t).Query().Get("host"), socket), filepath.Join(address, socket)))
	}
	point(p.database.Private)
	s := p.serveFrom("postgres://purser@/purser?host=" + address)
	expectReadOnly := func() {
		t.Helper()
		testkit.Eventually(t, "a write to meet the standby", func() bool {
			status, answer := s.send(http.MethodPut, jarPath("3"), "3")
			if status != http.StatusServiceUnavailable {
				t.Fatalf("status %d: %s", status, answer)
			}
			return strings.Contains(answer, "read-only")
		})
		s.await(http.StatusServiceUnavailable, http.StatusOK, http.MethodGet, "/-/ready", "")
		s.await(http.StatusOK, http.StatusServiceUnavailable, http.MethodGet, jarPath("1"), "")
	}

	point(standby)
	selectText(t, p.database.URLFor("postgres", "postgres"), `SELECT count(pg_terminate_backend(pid, 5000))::text FROM pg_stat_activity WHERE datname = 'purser'`)
	expectReadOnly()
	point(p.database.Private)
	s.await(http.StatusCreated, http.StatusServiceUnavailable, http.MethodPut, jarPath("4"), jarContent("4"))
	s.await(http.StatusOK, http.StatusServiceUnavailable, http.MethodGet, "/-/ready", "")

	point(standby)
	must(t, p.database.Stop())
	expectReadOnly()
	selectText(t, standby.URLFor("postgres", "postgres"), `SELECT pg_promote()::text`)
	s.await(http.StatusCreated, http.StatusServiceUnavailable, http.MethodPut, jarPath("3"), "3")
	s.await(http.StatusOK, http.StatusServiceUnavailable, http.MethodGet, "/-/ready", "")
	s.expectJar("4")
}
