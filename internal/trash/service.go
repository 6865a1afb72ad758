// Package trash keeps what has been deleted, and restores or purges it. It checks no access: callers do that first.
package trash

import (
	"context"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/clock"
	"github.com/purser-registry/purser/internal/jobs"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/trash/trashdb"
)

// Config is what a Service is built on.
type Config struct {
	Pool       *pgxpool.Pool
	Catalog    *catalog.Catalog
	Jobs       *jobs.Runner
	Operations *operations.Service
	Logger     *slog.Logger
	// SweepInterval is how often Sweep is called.
	SweepInterval time.Duration
}

// Service restores and purges.
type Service struct {
	Config
	queries *trashdb.Queries
}

// New returns a Service, having registered its operations and its job.
func New(config Config) *Service {
	s := &Service{Config: config, queries: trashdb.New(config.Pool)}
	s.Operations.Handle(operations.Restore, s.advanceRestore)
	s.Operations.Handle(operations.Purge, s.advancePurge)
	clock.HandleRemoval(s.Jobs, func(ctx context.Context, job purgeJob) (bool, error) {
		return catalog.WhileActive(s.PurgeDue(ctx, job.NamespaceID))
	})
	return s
}
