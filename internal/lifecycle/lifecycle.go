// Package lifecycle takes content out again: delete → tombstone → purge → collection, with a way
// back until the purge. It checks no access: callers do that first.
package lifecycle

import (
	"context"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/jobs"
	"github.com/purser-registry/purser/internal/lifecycle/lifecycledb"
	"github.com/purser-registry/purser/internal/operations"
)

const (
	// MaxNames is how many items one request may name.
	MaxNames = 1000
	// chunkSize is how many items one transaction changes, and so bounds how long a push waits for it.
	chunkSize = 500
	// pageSize is how many items are listed or previewed at a time, which takes no lock.
	pageSize = 2000
)

// Config is what a Service is built on.
type Config struct {
	Pool       *pgxpool.Pool
	Catalog    *catalog.Catalog
	Blobs      *blob.Store
	Jobs       *jobs.Runner
	Operations *operations.Service
	Logger     *slog.Logger
	// SweepInterval is how often due work is looked for.
	SweepInterval time.Duration
	// Grace is how long an unreferenced blob stays.
	Grace time.Duration
	// UploadTTL is how long a push may take, and so how long an untagged manifest is safe from policies.
	UploadTTL time.Duration
}

// Service deletes, restores, purges and collects.
type Service struct {
	Config
	queries        *lifecycledb.Queries
	collectedBytes prometheus.Counter
}

// New returns a Service, having registered its operations and jobs.
func New(config Config) *Service {
	s := &Service{Config: config, queries: lifecycledb.New(config.Pool), collectedBytes: newCollectedBytes()}
	s.Operations.Handle(operations.Delete, s.advanceDelete)
	s.Operations.Handle(operations.Cleanup, s.advanceDelete)
	s.Operations.Handle(operations.Restore, s.advanceRestore)
	s.Operations.Handle(operations.Purge, s.advancePurge)
	s.Operations.Handle(operations.Collect, s.advanceCollect)
	s.scheduleSweep()
	return s
}

// startActive accepts an operation, or returns ReadOnly unless its namespace is active.
func (s *Service) startActive(ctx context.Context, actor events.Actor, spec operations.Spec) (started *operations.Operation, err error) {
	err = pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error {
		if _, err := catalog.LockActiveNamespace(ctx, tx, spec.NamespaceID); err != nil {
			return err
		}
		started, err = s.Operations.StartIn(ctx, tx, actor, spec)
		return err
	})
	return started, err
}
