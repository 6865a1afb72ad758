package main

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestMain(m *testing.M) {
	testkit.SeedProperties(8)
	pgtest.Main(m)
}

const adminToken = "a-token-for-tests"

// testNode is a whole server in the test's own process. Any warning or error in its log fails the test.
type testNode struct {
	*app
	url    string
	client *http.Client
}

func startNode(t *testing.T, flags ...string) *testNode {
	t.Helper()
	return startNodeOn(t, pgtest.New(t), flags...)
}

func startNodeOn(t *testing.T, pool *pgxpool.Pool, flags ...string) *testNode {
	t.Helper()
	var parsed commands
	parser := parsed.parser(kong.Vars{"data": t.TempDir()})
	testkit.Must(parser.Parse(append([]string{"serve", "--admin-token", adminToken, "--database-url", pool.Config().ConnString()}, flags...)))(t)
	logger := slog.New(slog.NewTextHandler(complaints{t}, &slog.HandlerOptions{Level: max(slog.LevelWarn, parsed.Serve.LogLevel)}))
	started := testkit.Must(newApp(t.Context(), &parsed.Serve, pool, logger))(t)
	testkit.Must(started.install(t.Context(), "http://registry.example", false))(t)
	// A test's nodes share a data folder for its blobs, and must not take each other for an ended process.
	testkit.Check(t, os.RemoveAll(started.flags.lastRunFile()))
	t.Cleanup(testkit.Must(started.start(t.Context()))(t))
	server := httptest.NewServer(started.handler)
	t.Cleanup(server.Close)
	server.Client().Transport.(*http.Transport).MaxIdleConnsPerHost = 32
	return &testNode{app: started, url: server.URL, client: server.Client()}
}

// runCommand runs one of the commands that work beside a server, in this process.
func runCommand(t *testing.T, args ...string) error {
	t.Helper()
	parser := new(commands).parser(kong.Vars{"data": t.TempDir()}, kong.BindTo(t.Context(), (*context.Context)(nil)))
	return testkit.Must(parser.Parse(args))(t).Run()
}

func (n *testNode) storedFiles() int {
	files, _ := filepath.Glob(filepath.Join(n.flags.Data, "blobs", "*", "*"))
	return len(files)
}

type complaints struct{ t *testing.T }

func (c complaints) Write(record []byte) (int, error) {
	// River complains of the work that a shutdown cancels.
	if c.t.Context().Err() == nil {
		c.t.Errorf("the server logged: %s", record)
	}
	return len(record), nil
}
