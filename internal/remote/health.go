package remote

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/riverqueue/river"
	"golang.org/x/sync/errgroup"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/jobs"
	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/internal/remote/remotedb"
)

const (
	healthInterval = 5 * time.Minute
	probeTimeout   = 10 * time.Second
	checksPerChunk = 16
	maxRetryAfter  = 5 * time.Minute
)

// condition is how an upstream has lately treated this node.
type condition struct {
	// slow is set when a client has given up waiting, until the upstream next answers.
	slow atomic.Bool
	// limitedUntil is the end of a Retry-After, in Unix nanoseconds.
	limitedUntil atomic.Int64
	// movedAt is when it last sent anything, likewise. The lanes share it, since a file may wait for a document.
	movedAt atomic.Int64
	// hits and misses are those that have not been written yet.
	hits, misses atomic.Int64
	// A change to the upstream gives it new lanes, so nothing waits behind fetches from the old one.
	files, documents *lane
}

type conditionKey struct{ repositoryID, generation int64 }

func (s *Service) conditionOf(source Source) *condition {
	key := conditionKey{source.ID, source.Upstream.Generation}
	found, ok := s.conditions.Load(key)
	if !ok {
		found, _ = s.conditions.LoadOrStore(key, &condition{files: newLane(s.MaxFetches), documents: newLane(s.MaxFetches)})
	}
	return found.(*condition)
}

func (c *condition) moved() { c.movedAt.Store(time.Now().UnixNano()) }

func (c *condition) stillFor() time.Duration { return time.Since(time.Unix(0, c.movedAt.Load())) }

func (c *condition) heard(response *http.Response) {
	c.moved()
	c.slow.Store(false)
	var until int64
	if seconds, err := strconv.ParseInt(response.Header.Get("Retry-After"), 10, 32); err == nil && response.StatusCode == http.StatusTooManyRequests {
		until = time.Now().Add(min(time.Duration(seconds)*time.Second, maxRetryAfter)).UnixNano()
	}
	c.limitedUntil.Store(until)
}

// limited reports whether the upstream has asked to be left alone. It is then asked only for what is not cached.
func (c *condition) limited() bool { return time.Now().UnixNano() < c.limitedUntil.Load() }

// FlushCounts writes the hits and misses counted so far. What it cannot write stays for the next call.
func (s *Service) FlushCounts(ctx context.Context) (failure error) {
	for key, value := range s.conditions.Range {
		counted := value.(*condition)
		counts := remotedb.AddCountsParams{RepositoryID: key.(conditionKey).repositoryID, Hits: counted.hits.Swap(0), Misses: counted.misses.Swap(0)}
		if counts.Hits+counts.Misses == 0 {
			continue
		}
		if err := s.queries.AddCounts(ctx, counts); err != nil {
			counted.hits.Add(counts.Hits)
			counted.misses.Add(counts.Misses)
			failure = err
		}
	}
	return failure
}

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
	if err := s.probe(ctx, Source{Repository: repository}); err != nil {
		health.Problem = strings.ToValidUTF8(err.Error(), "")
	}
	health.LatencyMs = int(time.Since(health.CheckedAt).Milliseconds())
	return health, s.queries.SaveHealth(ctx, remotedb.SaveHealthParams{
		RepositoryID: repository.ID, Generation: repository.Upstream.Generation, Problem: health.Problem, LatencyMs: int32(health.LatencyMs),
	})
}

func (s *Service) probe(ctx context.Context, source Source) error {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	response, err := s.Do(ctx, source, Request{URL: s.formats[source.Format].ProbeURL(source.Upstream)})
	if err == nil {
		return response.Body.Close()
	}
	// Many healthy servers have no page at their root, or show it to nobody.
	refusal, refused := errors.AsType[*StatusError](err)
	if fault.Is(err, fault.NotFound) || refused && refusal.Status == http.StatusForbidden && source.Upstream.SealedSecret == nil {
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
	due, err := s.queries.DueUpstreams(ctx, remotedb.DueUpstreamsParams{Every: healthInterval, Most: checksPerChunk})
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

// Refresh makes every node ask a remote repository's upstream again before it next serves anything
// that can change, or a 404. What is cached stays, for when the upstream does not answer.
func (s *Service) Refresh(ctx context.Context, actor events.Actor, repository *catalog.Repository) error {
	return s.Cache.UpdateSettings(ctx, func(tx postgres.Tx) error {
		if err := remotedb.New(tx).NextGeneration(ctx, repository.ID); err != nil {
			return err
		}
		return events.Record(ctx, tx, actor, repository.Place(), events.Event{Action: "repository.refresh", Name: repository.Name})
	})
}
