package postgres

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// A server that ends more often than this has a fault that starting it again does not cure.
const (
	maxRestarts   = 5
	restartWindow = time.Minute
)

// KeepRunning starts the server again whenever it ends, under the same URL, and then calls
// restarted. It returns nil once ctx ends, and an error if the server cannot be kept running.
// Stop must wait until it has returned.
func (p *Private) KeepRunning(ctx context.Context, restarted func()) error {
	var endings []time.Time
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-p.server.exited:
		}
		endings = append(endings[max(0, len(endings)-maxRestarts):], time.Now())
		if len(endings) > maxRestarts && time.Since(endings[0]) < restartWindow {
			return fmt.Errorf("the private PostgreSQL has stopped %d times in a minute, for the reasons logged above", len(endings))
		}
		p.cluster.logger.Error("the private PostgreSQL has stopped; starting it again", "status", p.server.cmd.ProcessState)
		err := p.restart(ctx)
		switch {
		case err == nil:
			restarted()
			p.cluster.logger.Info("the private PostgreSQL is running again")
		case ctx.Err() == nil:
			return fmt.Errorf("the private PostgreSQL has stopped, and cannot be started again: %w", err)
		}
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
