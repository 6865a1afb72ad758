// Package gc removes the blobs that nothing needs, and sweeps for whatever else has fallen due.
package gc

import (
	"context"
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/riverqueue/river"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/clock"
	"github.com/purser-registry/purser/internal/gc/gcdb"
	"github.com/purser-registry/purser/internal/jobs"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/trash"
)

// Service collects blobs.
type Service struct {
	trash.Config
	// CollectedBytes is its metric.
	CollectedBytes prometheus.Counter
	trash          *trash.Service
	blobs          *blob.Store
	grace          time.Duration
	queries        *gcdb.Queries
}

type (
	sweepJob   struct{}
	tidyJob    struct{}
	collectJob struct {
		NamespaceID int64 `json:"namespaceId"`
	}
)

func (sweepJob) Kind() string   { return "sweep" }
func (tidyJob) Kind() string    { return "tidy" }
func (collectJob) Kind() string { return "collect" }

func (sweepJob) InsertOpts() river.InsertOpts   { return jobs.Once(jobs.Periodic) }
func (tidyJob) InsertOpts() river.InsertOpts    { return jobs.Once(jobs.Cleanup) }
func (collectJob) InsertOpts() river.InsertOpts { return jobs.Once(jobs.Cleanup) }

// New returns a Service that follows the purges of bin, having registered its operations and its jobs.
// An unreferenced blob stays for grace.
func New(bin *trash.Service, blobs *blob.Store, grace time.Duration) *Service {
	s := &Service{
		Config: bin.Config, trash: bin, blobs: blobs, grace: grace, queries: gcdb.New(bin.Pool),
		CollectedBytes: prometheus.NewCounter(prometheus.CounterOpts{Name: "purser_collected_bytes_total", Help: "Bytes of the blobs that this node has collected."}),
	}
	s.Operations.Handle(operations.Collect, s.advanceCollect)
	s.Operations.Handle(operations.Discard, s.advanceDiscard)
	clock.HandleRemoval(s.Jobs, func(ctx context.Context, _ sweepJob) (bool, error) { return false, s.Sweep(ctx) })
	clock.HandleRemoval(s.Jobs, func(ctx context.Context, _ tidyJob) (bool, error) { return s.Tidy(ctx) })
	clock.HandleRemoval(s.Jobs, func(ctx context.Context, job collectJob) (bool, error) {
		more, err := catalog.WhileActive(s.CollectDue(ctx, job.NamespaceID))
		return more, unlessPaused(err)
	})
	s.Jobs.Every(s.SweepInterval, sweepJob{})
	s.Jobs.Every(s.SweepInterval, tidyJob{})
	return s
}

// Sweep enqueues the purges and the collections that are due in active namespaces.
func (s *Service) Sweep(ctx context.Context) error {
	purgeErr := s.trash.Sweep(ctx)
	ids, err := s.queries.NamespacesToCollect(ctx, s.grace)
	due := make([]river.JobArgs, len(ids))
	for i, id := range ids {
		due[i] = collectJob{NamespaceID: id}
	}
	return errors.Join(purgeErr, err, s.Jobs.Enqueue(ctx, due...))
}

// unlessPaused is for scheduled work, which a later sweep takes up once bytes may be removed again.
func unlessPaused(err error) error {
	if _, doubted := errors.AsType[blob.Doubt](err); doubted || errors.Is(err, blob.ErrWatching) {
		return nil
	}
	return err
}

// Tidy removes a chunk of what no namespace is charged for: abandoned uploads, the bytes of collected
// blobs and old operations. It also counts the strays in a part of storage. It reports whether to come back.
func (s *Service) Tidy(ctx context.Context) (more bool, err error) {
	// A file that cannot be removed must not hold up the rest, so its error waits until the end.
	more, stuck := s.blobs.RemoveUnused(ctx)
	if stuck = unlessPaused(stuck); more {
		return true, stuck
	}
	if more, err := s.Operations.ForgetOld(ctx); err != nil || more {
		return true, err
	}
	// The clock picks the shard, so that every one has its turn whichever node does this.
	shard := int(time.Now().UnixNano() / int64(s.SweepInterval) % blob.Shards)
	_, err = s.blobs.FindStrays(ctx, shard)
	return false, errors.Join(stuck, err)
}
