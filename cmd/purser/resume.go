package main

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

func (c *serveCommand) lastRunFile() string { return filepath.Join(c.Data, "last-run") }

// resumeJobs takes up at once the jobs that were cut off with the last process in this data folder,
// which has ended, since this one holds the folder's lock.
func (a *app) resumeJobs(ctx context.Context) error {
	// Nobody else can reach a private database, so whatever is marked as running there is not.
	if a.flags.DatabaseURL == "" {
		return a.Jobs.TakeOver(ctx)
	}
	record := a.flags.lastRunFile()
	previous, err := os.ReadFile(record)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := a.Jobs.TakeOverFrom(ctx, string(previous)); err != nil {
		return err
	}
	// A full disk must not keep a node from starting, and the jobs are rescued later in any case.
	if err := os.WriteFile(record, []byte(a.Jobs.ID()), 0o600); err != nil {
		a.Logger.Warn("after a crash, this node's jobs will be slow to resume", "error", err)
	}
	return nil
}
