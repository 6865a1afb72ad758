// Package dependents says which hosted versions need which others. It matches the requirements that the catalog
// has recorded with each format's own rules, and reads those that are not recorded yet. It checks no access.
package dependents

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/budget"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/jobs"
)

// Config is what a Service is built on.
type Config struct {
	Pool    *pgxpool.Pool
	Catalog *catalog.Catalog
	Blobs   *blob.Store
	Budget  *budget.Budget
	Jobs    *jobs.Runner
	// SweepInterval is how often unread versions are looked for.
	SweepInterval time.Duration
}

// Service matches requirements against versions.
type Service struct{ Config }

// New returns a Service, having registered its job.
func New(config Config) *Service {
	s := &Service{config}
	jobs.Handle(s.Jobs, func(ctx context.Context, _ rereadJob) (bool, error) { return s.Reread(ctx, 0) })
	s.Jobs.Every(s.SweepInterval, rereadJob{})
	return s
}

// Protect reports whether a repository's versions can be kept by their dependents. A cache's can be fetched again.
func (s *Service) Protect(repository *catalog.Repository) bool {
	return repository.Kind == catalog.Hosted && s.Catalog.RulesOf(repository.Format).Dependencies != nil
}

// parseRange takes a range of a format that this release does not know as unreadable.
func (s *Service) parseRange(format catalog.Format, text string) catalog.Range {
	if rules := s.Catalog.RulesOf(format).Dependencies; rules != nil {
		return rules.ParseRange(text)
	}
	return catalog.Range{}
}

// declaredRanges is the distinct ranges in which the namespace of the package p, in the repository r, asks for it.
// It takes one probe of the index for each, however many versions declare it.
const declaredRanges = `ARRAY(
	WITH RECURSIVE found (range) AS (
		(SELECT q.range FROM requirements q WHERE ` + onPackage + ` ORDER BY q.range LIMIT 1)
		UNION ALL
		SELECT (SELECT q.range FROM requirements q WHERE ` + onPackage + ` AND q.range > found.range ORDER BY q.range LIMIT 1)
		FROM found WHERE found.range IS NOT NULL
	) SELECT range FROM found WHERE range IS NOT NULL)`

const onPackage = `q.name = p.name AND q.format = r.format COLLATE "C" AND q.namespace_id = p.namespace_id`

// byIndex lasts until the transaction ends. The tables may have been filled a moment ago, and have no statistics.
const byIndex = `SELECT set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true)`
