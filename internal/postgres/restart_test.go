package postgres_test

import (
	"syscall"
	"testing"

	"github.com/purser-registry/purser/internal/postgres"
)

func TestKeepRunningRestartsUntilItIsHopeless(t *testing.T) {
	t.Parallel()
	config := postgres.PrivateConfig{Dir: awkwardDir(t.TempDir()), Disposable: true, Settings: map[string]string{"synchronous_commit": "on"}}
	private := start(t, config)
	pool := open(t, private.URL())
	execute(t, pool, "CREATE TABLE kept AS SELECT 7 AS n")
	kill := func() { must(t, syscall.Kill(serverPID(t, config.Dir), syscall.SIGKILL)) }
	kill()
	restarts := 0
	err := private.KeepRunning(t.Context(), func() {
		restarts++
		pool.Reset()
		wantValue(t, pool, "SELECT n FROM kept", 7)
		kill()
	})
	wantOneLine(t, err, "stopped 6 times")
	if restarts != 5 {
		t.Errorf("%d restarts, want 5", restarts)
	}
}
