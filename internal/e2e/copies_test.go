package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/tidwall/gjson"

	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
)

// ask is graphql for an answer that is read by path.
func (s *server) ask(format string, args ...any) gjson.Result {
	s.t.Helper()
	var answer json.RawMessage
	s.graphql(fmt.Sprintf(format, args...), nil, &answer)
	return gjson.GetBytes(answer, "@values.0")
}

// operate runs a mutation that returns an operation, and returns that once it has ended.
func (s *server) operate(mutation string) (operation gjson.Result) {
	s.t.Helper()
	id := s.ask("mutation { %s { id } }", mutation).Get("id").Str
	testkit.Eventually(s.t, mutation, func() bool {
		operation = s.ask(`{ operation(id: %q) { state error finishedAt } }`, id)
		return operation.Get("finishedAt").Str != ""
	})
	return operation
}

// destroyJar deletes, purges and collects a jar, and returns the collection's error.
func (s *server) destroyJar(version string) string {
	s.t.Helper()
	s.expect(http.StatusNoContent, http.MethodDelete, jarPath(version), "")
	s.operate(`trashEmpty(namespace: "default")`)
	return s.operate(`garbageCollect(namespace: "default")`).Get("error").Str
}

func storedFiles(data string) []string {
	files, _ := filepath.Glob(filepath.Join(data, "blobs", "*", "*"))
	return files
}

// production is a server with two jars, whose database is to be copied.
type production struct {
	*server
	database *ownDatabase
	sh       *shell
}

func copyFlags() serverOption { return withFlags("--secret-key", "shared", "--sweep-interval", "1s") }

func startProduction(t *testing.T) production {
	t.Parallel()
	need(t, "pg_basebackup", "pg_dump", "psql")
	database := startDatabase(t)
	p := production{startServer(t, withDatabase(database.URL()), copyFlags()), database, newShell(t)}
	p.expect(http.StatusCreated, http.MethodPut, jarPath("1"), jarContent("1"))
	p.expect(http.StatusCreated, http.MethodPut, jarPath("2"), jarContent("2"))
	return p
}

// sharingBlobs returns a new data folder on the storage of another.
func sharingBlobs(t *testing.T, data string) string {
	own := t.TempDir()
	must(t, os.Symlink(filepath.Join(data, "blobs"), filepath.Join(own, "blobs")))
	return own
}

func (p production) serveFrom(database string) *server {
	s := startServer(p.t, withDatabase(database), withDataDir(sharingBlobs(p.t, p.DataDir)), copyFlags(), withFlags("--admin-token", p.Token))
	s.Token = p.Token
	return s
}

// on gives a command the flags of a database on production's storage.
func (p production) on(database string, command ...string) []string {
	return append(command, "--data", p.DataDir, "--database-url", database)
}

// baseBackup returns the folder of a physical copy that has not been started.
func (p production) baseBackup(flags ...string) string {
	dir := p.t.TempDir()
	p.sh.run("pg_basebackup", append(flags, "--checkpoint=fast", "--no-sync", "-D", filepath.Join(dir, "cluster"), "-d", p.database.URLFor("postgres", "postgres"))...)
	return dir
}

func startCopy(t *testing.T, dir string, settings map[string]string) *postgres.Private {
	started := testkit.Must(postgres.StartPrivate(t.Context(), postgres.PrivateConfig{Dir: dir, Disposable: true, Settings: settings}))(t)
	t.Cleanup(func() { _ = started.Stop() })
	return started
}

func selectText(t *testing.T, database, query string) (text string) {
	t.Helper()
	conn := testkit.Must(pgx.Connect(t.Context(), database))(t)
	defer func() { _ = conn.Close(t.Context()) }()
	must(t, conn.QueryRow(t.Context(), query).Scan(&text))
	return text
}

// checkHarmless lets a copy do its worst while production runs.
func (p production) checkHarmless(database, reason string) {
	t := p.t
	p.expect(http.StatusCreated, http.MethodPut, jarPath("3"), jarContent("3"))
	clone := p.serveFrom(database)
	clone.expectJar("1")
	clone.expect(http.StatusCreated, http.MethodPut, jarPath("4"), jarContent("4"))
	expectOutput(t, clone.destroyJar("1"), reason, "purser storage adopt")
	expectOutput(t, clone.ask(`{ storage { pauses } }`).Raw, reason)
	expectOutput(t, clone.expect(http.StatusOK, http.MethodGet, "/-/metrics", ""), "purser_removals_paused 1")
	expectOutput(t, p.sh.runFailing(purserBinary, p.on(database, "storage", "prune", "--yes")...), reason)
	expectOutput(t, p.sh.runFailing(purserBinary, p.on(database, "backup", "saved", "--keep", "1")...), "--adopt")
	clone.terminate()

	original := p.database.URL()
	p.expectJar("1")
	p.sh.run(purserBinary, p.on(original, "verify", "--hash")...)
	p.sh.run(purserBinary, p.on(original, "backup", "saved", "--keep", "1")...)
	if failure := p.destroyJar("2"); failure != "" {
		t.Errorf("production's own collection failed: %s", failure)
	}
	expectOutput(t, p.sh.run(purserBinary, p.on(original, "storage", "status")...), "This database owns", "1 stray file (98 KiB)")
	expectOutput(t, p.sh.runFailing(purserBinary, p.on(original, "storage", "prune")...), "1 stray file", "--yes")
	expectOutput(t, p.sh.run(purserBinary, p.on(original, "storage", "prune", "--yes")...), "Removed 1 stray file")
	if left := storedFiles(p.DataDir); len(left) != 2 {
		t.Errorf("storage holds %v, want production's two jars", left)
	}

	// Not even a copy that takes the storage stops more than production's removals.
	p.sh.run(purserBinary, p.on(database, "storage", "adopt")...)
	p.terminate()
	again := p.serveFrom(original)
	again.expectJar("3")
	p.sh.run(purserBinary, p.on(original, "verify")...)
	p.sh.run(purserBinary, p.on(original, "backup", "saved")...)
	expectOutput(t, again.destroyJar("3"), "purser storage adopt")
}

func TestADumpRemovesNothing(t *testing.T) {
	p, dump := startProduction(t), pgtest.EmptyURL(t)
	p.sh.run(purserBinary, p.on(p.database.URL(), "backup", "saved")...)
	p.sh.run("pg_dump", "--no-comments", "-f", "dump.sql", p.database.URL())
	p.sh.run("psql", "-v", "ON_ERROR_STOP=1", "-f", "dump.sql", dump)
	p.checkHarmless(dump, "storage names another database")
}

func TestAPhysicalCloneRemovesNothing(t *testing.T) {
	p := startProduction(t)
	p.sh.run(purserBinary, p.on(p.database.URL(), "backup", "saved")...)
	p.checkHarmless(startCopy(t, p.baseBackup(), nil).URL(), "another state of the database")
}

func TestARecoveryRemovesNothingUntilItIsAdopted(t *testing.T) {
	p := startProduction(t)
	base, superuser := p.baseBackup(), p.database.URLFor("postgres", "purser")
	const lastToken = `SELECT tokens[cardinality(tokens)] FROM storage_owner`
	selectText(t, superuser, `SELECT pg_create_restore_point('before')::text`)
	known := selectText(t, superuser, lastToken)
	p.expect(http.StatusCreated, http.MethodPut, jarPath("3"), jarContent("3"))
	testkit.Eventually(t, "two more tokens", func() bool {
		return selectText(t, superuser, `SELECT (cardinality(tokens) - array_position(tokens, '`+known+`') >= 2)::text FROM storage_owner`) == "true"
	})
	p.terminate()

	must(t, os.WriteFile(filepath.Join(base, "cluster", "recovery.signal"), nil, 0o600))
	recovered := startCopy(t, base, map[string]string{
		"restore_command":      fmt.Sprintf(`cp "%s/cluster/pg_wal/%%f" "%%p"`, p.database.dir),
		"recovery_target_name": "before", "recovery_target_action": "promote", "hot_standby": "off",
	}).URL()
	s := p.serveFrom(recovered)
	s.expect(http.StatusNotFound, http.MethodGet, jarPath("3"), "")
	expectOutput(t, s.destroyJar("1"), "recovery to an earlier time")
	s.awaitLog("purser storage adopt")
	t.Run("in the UI", func(t *testing.T) {
		b := newBrowser(t, s)
		b.signIn(s.Token)
		b.see("recovery to an earlier time")
		b.audit()
	})

	p.sh.run(purserBinary, p.on(recovered, "storage", "adopt")...)
	if failure := s.operate(`garbageCollect(namespace: "default")`).Get("error").Str; failure != "" || len(storedFiles(p.DataDir)) != 2 {
		t.Errorf("got %q and %v, want the second jar and the one that the recovery has lost", failure, storedFiles(p.DataDir))
	}
}

func TestAFailoverNeedsNoAdoption(t *testing.T) {
	p := startProduction(t)
	standby := startCopy(t, p.baseBackup("--write-recovery-conf"), nil)
	p.sh.run(purserBinary, p.on(p.database.URL(), "backup", "saved")...)
	p.expect(http.StatusCreated, http.MethodPut, jarPath("3"), jarContent("3"))
	p.kill()
	// A clean stop sends the standby all that it lacks.
	must(t, p.database.Stop())
	selectText(t, standby.URLFor("postgres", "postgres"), `SELECT pg_promote()::text`)

	s := p.serveFrom(standby.URL())
	s.expectJar("3")
	if failure := s.destroyJar("1"); failure != "" || len(storedFiles(p.DataDir)) != 2 {
		t.Errorf("got %q, and storage holds %v", failure, storedFiles(p.DataDir))
	}
	p.sh.run(purserBinary, p.on(standby.URL(), "backup", "saved", "--keep", "1")...)
}

func TestAMistakenStartChangesNothing(t *testing.T) {
	t.Parallel()
	database, sh := pgtest.EmptyURL(t), newShell(t)
	first := startServer(t, withDatabase(database))
	first.terminate()
	key := strings.TrimSpace(sh.run("cat", filepath.Join(first.DataDir, "secret.key")))
	state := func() string {
		return sh.run("sh", "-c", `cd "$0" && ls && cat credentials secret.key blobs/owner`, first.DataDir)
	}
	before := state()
	serve := func(flags ...string) string {
		return sh.runFailing(purserBinary, append([]string{"serve", "--listen", "127.0.0.1:0"}, flags...)...)
	}
	expectOutput(t, serve("--data", first.DataDir), "belongs to another database", "--database-url")
	expectOutput(t, serve("--data", first.DataDir, "--database-url", pgtest.EmptyURL(t)), "belongs to another database")
	expectOutput(t, serve("--data", "second", "--database-url", database, "--secret-key", key), "every node needs the same storage")
	if after := state(); after != before {
		t.Errorf("the data folder held\n%s\nand holds\n%s", before, after)
	}

	sh.run(purserBinary, "backup", "saved", "--data", first.DataDir, "--database-url", database)
	restored := pgtest.EmptyURL(t)
	sh.run(purserBinary, "restore", "saved", "--data", "restored", "--database-url", restored, "--secret-key", key)
	expectOutput(t, serve("--data", "restored", "--database-url", restored), "secret key is not the one")
	expectOutput(t, sh.runFailing(purserBinary, "restore", "saved", "--data", "restored", "--database-url", restored, "--new-key"), "already holds an installation")
	sh.run("test", "!", "-e", "restored/secret.key")
}
