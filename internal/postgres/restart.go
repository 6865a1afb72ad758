package postgres

import (
	"context"
	"os"
	"path/filepath"
	"time"
)

// The pause before a restart doubles while the server keeps ending, as it does on a full disk.
const (
	firstPause   = 50 * time.Millisecond
	longestPause = 5 * time.Second
)

// KeepRunning starts the server again whenever it ends, under the same URL, and then calls
// restarted. It keeps trying until ctx ends. Stop must wait until it has returned.
func (p *Private) KeepRunning(ctx context.Context, restarted func()) {
	for pause := firstPause; ; {
		since := time.Now()
		select {
		case <-ctx.Done():
			return
		case <-p.server.exited:
		}
		p.cluster.logger.Error("the private PostgreSQL has stopped; starting it again", "status", p.server.cmd.ProcessState)
		if time.Since(since) > pause {
			pause = firstPause
		}
		for running := false; !running; pause = min(2*pause, longestPause) {
			select {
			case <-ctx.Done():
				return
			case <-time.After(pause):
			}
			err := p.restart(ctx)
			if running = err == nil; !running && ctx.Err() == nil {
				p.cluster.logger.Error("the private PostgreSQL cannot be started; trying again", "error", err)
			}
		}
		restarted()
		p.cluster.logger.Info("the private PostgreSQL is running again")
	}
}

func (p *Private) restart(ctx context.Context) error {
	// Taking the lease anew waits for the backends that outlive a killed server.
	_ = p.cluster.lease.Close()
	if err := p.cluster.claim(ctx); err != nil {
		return err
	}
	// The lock file names the killed server, whose id another process may have by now.
	if err := os.RemoveAll(filepath.Join(p.socketDir, socketName+".lock")); err != nil {
		return err
	}
	return p.launch(ctx)
}
