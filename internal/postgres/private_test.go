package postgres_test

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/postgres"
)

// awkwardDir is too long for a socket, and needs quoting everywhere.
func awkwardDir(parent string) string {
	return filepath.Join(parent, `my data, "new" & it's $HOME\é`, strings.Repeat("deep/", 30))
}

func start(t *testing.T, config postgres.PrivateConfig) *postgres.Private {
	t.Helper()
	private, err := postgres.StartPrivate(t.Context(), config)
	must(t, err)
	t.Cleanup(func() { _ = private.Stop() })
	return private
}

func socketDir(t *testing.T, databaseURL string) string {
	t.Helper()
	parsed, err := url.Parse(databaseURL)
	must(t, err)
	return parsed.Query().Get("host")
}

func wantGone(t *testing.T, path string) {
	t.Helper()
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%s is still there (%v)", path, err)
	}
}

func wantPrivate(t *testing.T, dir string) {
	t.Helper()
	info, err := os.Stat(dir)
	must(t, err)
	if info.Mode().Perm() != 0o700 {
		t.Errorf("%s has mode %v", dir, info.Mode())
	}
}

func TestPrivateKeepsDataInAnyDirectory(t *testing.T) {
	t.Parallel()
	parent := t.TempDir()
	must(t, os.Chmod(parent, 0o700))
	config := postgres.PrivateConfig{Dir: awkwardDir(parent)}
	private := start(t, config)
	pool := open(t, private.URL())
	for setting, want := range map[string]string{
		"fsync": "on", "synchronous_commit": "on", "full_page_writes": "on",
		"jit": "off", "listen_addresses": "", "server_encoding": "UTF8", "is_superuser": "off",
	} {
		wantValue(t, pool, "SHOW "+setting, want)
	}
	wantValue(t, pool, "SELECT 'B' < 'a'", true)
	execute(t, pool, "CREATE EXTENSION pg_trgm; CREATE TABLE kept AS SELECT 7 AS n")
	sockets := socketDir(t, private.URL())
	wantPrivate(t, sockets)

	must(t, private.Stop())
	<-private.Exited()
	wantGone(t, sockets)
	wantValue(t, open(t, start(t, config).URL()), "SELECT n FROM kept", 7)
}

func TestPrivateStartsFromACopy(t *testing.T) {
	t.Parallel()
	config := postgres.PrivateConfig{Dir: t.TempDir(), Disposable: true}
	private := start(t, config)
	execute(t, open(t, private.URL()), "CREATE TABLE kept AS SELECT 7 AS n")
	must(t, private.Stop())

	// A copy has lost its owners and modes.
	original := config.Dir
	config.Dir = filepath.Join(t.TempDir(), "copy")
	must(t, os.CopyFS(config.Dir, os.DirFS(original)))
	private = start(t, config)
	wantPrivate(t, socketDir(t, private.URL()))
	wantValue(t, open(t, private.URL()), "SELECT n FROM kept", 7)
}

func TestPrivateSaysWhyItCannotStart(t *testing.T) {
	t.Parallel()
	config := postgres.PrivateConfig{Dir: t.TempDir(), Disposable: true, Settings: map[string]string{"work_mem": "lots"}}
	_, err := postgres.StartPrivate(t.Context(), config)
	wantOneLine(t, err, `"work_mem"`)

	config.Settings = nil
	must(t, os.WriteFile(filepath.Join(config.Dir, "cluster", "postgresql.conf"), []byte("port = = 1\n"), 0o600))
	_, err = postgres.StartPrivate(t.Context(), config)
	wantOneLine(t, err, "postgresql.conf")
}

func TestPrivateRefusesDataItCannotRun(t *testing.T) {
	t.Parallel()
	for version, want := range map[string]string{"9.6\n": "pg_upgrade", "14\n": "pg_upgrade", "99\n": "apt install postgresql-99", "": "damaged"} {
		dir := t.TempDir()
		must(t, os.Mkdir(filepath.Join(dir, "cluster"), 0o700))
		must(t, os.WriteFile(filepath.Join(dir, "cluster", "PG_VERSION"), []byte(version), 0o600))
		_, err := postgres.StartPrivate(t.Context(), postgres.PrivateConfig{Dir: dir})
		wantOneLine(t, err, want)
	}
}

func TestInterruptedCreationLeavesNoCluster(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	// A kill leaves this much; a cancellation has to clear it too.
	must(t, os.MkdirAll(filepath.Join(dir, "cluster.new", "half"), 0o700))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	go func() {
		await(ctx, func() bool {
			_, err := os.Stat(filepath.Join(dir, "cluster.new", "PG_VERSION"))
			return err == nil
		})
		cancel()
	}()
	config := postgres.PrivateConfig{Dir: dir, Disposable: true}
	if _, err := postgres.StartPrivate(ctx, config); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want a cancellation", err)
	}
	wantGone(t, filepath.Join(dir, "cluster"))
	wantGone(t, filepath.Join(dir, "cluster.new"))
	wantValue(t, open(t, start(t, config).URL()), "SELECT 1", 1)
}

func TestPrivateLogsNoStatements(t *testing.T) {
	t.Parallel()
	var log strings.Builder
	logger := slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	private := start(t, postgres.PrivateConfig{Dir: t.TempDir(), Disposable: true, Logger: logger})
	pool := open(t, private.URL())
	execute(t, pool, "CREATE TABLE tokens (token text UNIQUE)")
	_, err := pool.Exec(t.Context(), "INSERT INTO tokens VALUES ('hunter2'), ('hunter2')")
	wantOneLine(t, err, "duplicate key")
	must(t, private.Stop())
	if text := log.String(); !strings.Contains(text, "duplicate key") || strings.Contains(text, "hunter2") || strings.Contains(text, "level=WARN") {
		t.Errorf("want the error at debug level, without its values:\n%s", text)
	}
}

func TestLockDirAdmitsOneServer(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "new", "data")
	release, err := postgres.LockDir(dir)
	must(t, err)
	_, err = postgres.LockDir(dir)
	wantOneLine(t, err, "another purser is using the data directory "+strconv.Quote(dir))
	release()
	release, err = postgres.LockDir(dir)
	must(t, err)
	release()
}
