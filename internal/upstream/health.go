package upstream

import (
	"context"
	"slices"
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
	maxSamples     = 3
)

// Health is what a check of an upstream found.
type Health struct {
	// Problem is empty if the upstream is healthy.
	Problem string
	// Doubt is set if the check could not tell for sure. With a Problem, the upstream may still work.
	Doubt     *string
	CheckedAt time.Time
	LatencyMs int
}

// Healthy reports whether a registry answered, and nothing was found wrong.
func (h *Health) Healthy() bool { return h.Problem == "" }

// Status is an upstream's health, and how many reads its cache has answered.
type Status struct {
	// Health is nil before the first check of the current URL.
	Health       *Health
	Hits, Misses int64
}

// Statuses returns those of remote repositories, by ID.
func (s *Service) Statuses(ctx context.Context, ids []int64) (map[int64]Status, error) {
	rows, err := s.queries.Statuses(ctx, ids)
	statuses := make(map[int64]Status, len(rows))
	for _, each := range rows {
		row := each.UpstreamStatus
		status := Status{Hits: row.Hits, Misses: row.Misses}
		if row.CheckedAt != nil && each.Current {
			status.Health = &Health{Problem: row.Problem, Doubt: row.Doubt, CheckedAt: *row.CheckedAt, LatencyMs: int(row.LatencyMs)}
		}
		statuses[row.RepositoryID] = status
	}
	return statuses, err
}

// Check asks a remote repository's upstream whether it is there, and records the answer.
func (s *Service) Check(ctx context.Context, repository *catalog.Repository) (*Health, error) {
	client := s.Client(repository, "")
	samples, err := client.samples(ctx)
	if err != nil {
		return nil, err
	}
	health := &Health{CheckedAt: time.Now()}
	doubt, problem := client.diagnose(ctx, samples)
	if problem != nil {
		health.Problem = problem.Error()
	}
	if doubt != "" {
		health.Doubt = &doubt
	}
	health.LatencyMs = int(time.Since(health.CheckedAt).Milliseconds())
	return health, s.saveHealth(ctx, repository, health)
}

func (s *Service) saveHealth(ctx context.Context, repository *catalog.Repository, health *Health) error {
	return s.queries.SaveHealth(ctx, upstreamdb.SaveHealthParams{
		RepositoryID: repository.ID, Generation: repository.Upstream.Generation, Url: repository.Upstream.URL,
		Problem: strings.ToValidUTF8(health.Problem, ""), Doubt: health.Doubt, LatencyMs: int32(health.LatencyMs),
	})
}

// samples returns requests for what was last cached, of a few packages that the guards still admit.
func (c Client) samples(ctx context.Context) (samples []sample, err error) {
	manners, settings := c.service.manners[c.Repository.Format], c.Repository.Upstream
	rows, err := c.service.queries.LastCached(ctx, upstreamdb.LastCachedParams{RepositoryID: c.Repository.ID, Most: maxSamples})
	for _, row := range rows {
		names := []string{row.Package}
		if manners.Names != nil {
			names = manners.Names(settings, row.Package)
		}
		if !slices.ContainsFunc(names, settings.Deny.Match) && (len(settings.Allow.List) == 0 || slices.ContainsFunc(names, settings.Allow.Match)) {
			from := c.service.Client(c.Repository, row.Package)
			samples = append(samples, sample{from, manners.Signs.Sample(from, row.Version, row.File)})
		}
	}
	return samples, err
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
