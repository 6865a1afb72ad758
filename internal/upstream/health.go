package upstream

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/riverqueue/river"
	"golang.org/x/sync/errgroup"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/jobs"
	"github.com/purser-registry/purser/internal/upstream/upstreamdb"
)

const (
	healthInterval = 5 * time.Minute
	probeTimeout   = 10 * time.Second
	checksPerChunk = 16
)

// Health is what a check of an upstream found.
type Health struct {
	// Problem is empty if the upstream is healthy.
	Problem   string
	CheckedAt time.Time
	LatencyMs int
}

// Healthy reports whether the upstream answered, and took the credentials.
func (h *Health) Healthy() bool { return h.Problem == "" }

// Status is an upstream's health, and how many reads its cache has answered.
type Status struct {
	// Health is nil before the first check.
	Health       *Health
	Hits, Misses int64
}

// Statuses returns those of remote repositories, by ID.
func (s *Service) Statuses(ctx context.Context, ids []int64) (map[int64]Status, error) {
	rows, err := s.queries.Statuses(ctx, ids)
	statuses := make(map[int64]Status, len(rows))
	for _, row := range rows {
		status := Status{Hits: row.Hits, Misses: row.Misses}
		if row.CheckedAt != nil {
			status.Health = &Health{Problem: row.Problem, CheckedAt: *row.CheckedAt, LatencyMs: int(row.LatencyMs)}
		}
		statuses[row.RepositoryID] = status
	}
	return statuses, err
}

// Check asks a remote repository's upstream whether it is there, and records the answer.
func (s *Service) Check(ctx context.Context, repository *catalog.Repository) (*Health, error) {
	health := &Health{CheckedAt: time.Now()}
	if err := s.probe(ctx, repository); err != nil {
		health.Problem = strings.ToValidUTF8(err.Error(), "")
	}
	health.LatencyMs = int(time.Since(health.CheckedAt).Milliseconds())
	return health, s.queries.SaveHealth(ctx, upstreamdb.SaveHealthParams{
		RepositoryID: repository.ID, Generation: repository.Upstream.Generation, Problem: health.Problem, LatencyMs: int32(health.LatencyMs),
	})
}

func (s *Service) probe(ctx context.Context, remote *catalog.Repository) error {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	err := s.Client(remote, "").probe(ctx)
	// A registry that names its token service is there, though it may have no token for nobody in particular.
	if refusal, ok := errors.AsType[*statusError](err); ok && refusal.denies() && remote.Upstream.SealedSecret == nil && refusal.despiteLogin(true) {
		return nil
	}
	// Many healthy servers have no page at their root, or show it to nobody.
	if fault.Is(err, fault.NotFound) || IsForbidden(err) && remote.Upstream.SealedSecret == nil {
		return nil
	}
	return err
}

type healthJob struct{}

func (healthJob) Kind() string                 { return "check_upstreams" }
func (healthJob) InsertOpts() river.InsertOpts { return jobs.Once(jobs.Audit) }

// Schedule sets the timer of the health checks.
func (s *Service) Schedule() { s.Jobs.Every(time.Minute, healthJob{}) }

// CheckDue checks some of the upstreams that have changed, or have not been checked lately.
func (s *Service) CheckDue(ctx context.Context) (more bool, err error) {
	due, err := s.queries.DueUpstreams(ctx, upstreamdb.DueUpstreamsParams{Every: healthInterval, Most: checksPerChunk})
	if err != nil {
		return false, err
	}
	var checking errgroup.Group
	for _, row := range due {
		checking.Go(func() error {
			repository, err := s.Catalog.Repository(ctx, row.Slug, row.Name)
			if err == nil {
				_, err = s.Check(ctx, repository)
			} else if fault.Is(err, fault.NotFound) {
				return nil
			}
			return err
		})
	}
	return len(due) == checksPerChunk, checking.Wait()
}

func (c Client) probeURL() string {
	return c.service.manners[c.Repository.Format].ProbeURL(c.Repository.Upstream)
}

func (c Client) probe(ctx context.Context) error {
	response, err := c.Do(ctx, Request{URL: c.probeURL()})
	if err != nil {
		return err
	}
	return response.Body.Close()
}
