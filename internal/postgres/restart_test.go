package postgres_test

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/purser-registry/purser/internal/postgres"
)

func TestKeepRunningNeverGivesUp(t *testing.T) {
	t.Parallel()
	config := postgres.PrivateConfig{Dir: awkwardDir(t.TempDir()), Disposable: true, Settings: map[string]string{"synchronous_commit": "on"}}
	// The first restart fails for want of a file, which is put back once that has been logged.
	control := filepath.Join(config.Dir, "cluster", "global", "pg_control")
	config.Logger = slog.New(slog.NewTextHandler(logWatch(func(record string) {
		if strings.Contains(record, "trying again") {
			_ = os.Rename(control+".away", control)
		}
	}), nil))
	private := start(t, config)
	pool := open(t, private.URL())
	execute(t, pool, "CREATE TABLE kept AS SELECT 7 AS n")
	kill := func() { must(t, syscall.Kill(serverPID(t, config.Dir), syscall.SIGKILL)) }
	kill()
	must(t, os.Rename(control, control+".away"))
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	restarts := 0
	private.KeepRunning(ctx, func() {
		pool.Reset()
		wantValue(t, pool, "SELECT n FROM kept", 7)
		if restarts++; restarts == 3 {
			stop()
		} else {
			kill()
		}
	})
	if _, err := os.Stat(control); err != nil || restarts != 3 {
		t.Errorf("%d restarts; looking for the control file gave %v", restarts, err)
	}
}

type logWatch func(record string)

func (w logWatch) Write(record []byte) (int, error) {
	w(string(record))
	return len(record), nil
}
