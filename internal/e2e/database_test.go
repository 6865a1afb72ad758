package e2e

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/internal/testkit"
)

// ownDatabase is a durable PostgreSQL for one test, which may kill it.
type ownDatabase struct {
	*postgres.Private
	t   *testing.T
	dir string
}

func startDatabase(t *testing.T) *ownDatabase {
	database := &ownDatabase{t: t, dir: t.TempDir()}
	database.Private = testkit.Must(postgres.StartPrivate(t.Context(), postgres.PrivateConfig{Dir: database.dir}))(t)
	t.Cleanup(func() { _ = database.Stop() })
	return database
}

// start brings a killed server back, under the same URL.
func (d *ownDatabase) start() {
	ctx, running := context.WithTimeout(d.t.Context(), serverPatience)
	defer running()
	d.KeepRunning(ctx, running)
}

// killDatabase kills the server in dir and its backends, which would otherwise finish their transactions.
func killDatabase(t *testing.T, dir string) {
	server := strings.Fields(string(testkit.Must(os.ReadFile(filepath.Join(dir, "cluster", "postmaster.pid")))(t)))[0]
	// Stopped, it starts no backend and reaps none, so their IDs stay theirs.
	must(t, syscall.Kill(testkit.Must(strconv.Atoi(server))(t), syscall.SIGSTOP))
	backends, err := exec.Command("pgrep", "-P", server).Output()
	for _, pid := range append(strings.Fields(string(backends)), server) {
		_ = syscall.Kill(testkit.Must(strconv.Atoi(pid))(t), syscall.SIGKILL)
	}
	must(t, err)
}
