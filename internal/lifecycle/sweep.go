package lifecycle

import (
	"context"
	"errors"
	"time"

	"github.com/riverqueue/river"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/jobs"
	"github.com/purser-registry/purser/internal/lifecycle/lifecycledb"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/postgres"
)

const (
	// operationRetention is how long an operation stays on record, or longer while any of it is in the trash.
	operationRetention = 30 * 24 * time.Hour
	// previewRetention is that of a dry run that someone asked for, of which a form makes one for each change.
	previewRetention = 7 * 24 * time.Hour
	// retryChunkSize is small, as the size of their chunk may be why tombstones failed.
	retryChunkSize  = 10
	postponeTimeout = 5 * time.Second
)

type (
	sweepJob struct{}
	tidyJob  struct{}
	purgeJob struct {
		NamespaceID int64 `json:"namespaceId"`
	}
	collectJob struct {
		NamespaceID int64 `json:"namespaceId"`
	}
)

func (sweepJob) Kind() string   { return "sweep" }
func (tidyJob) Kind() string    { return "tidy" }
func (purgeJob) Kind() string   { return "purge" }
func (collectJob) Kind() string { return "collect" }

func (sweepJob) InsertOpts() river.InsertOpts   { return jobs.Once(jobs.Periodic) }
func (tidyJob) InsertOpts() river.InsertOpts    { return jobs.Once(jobs.Cleanup) }
func (purgeJob) InsertOpts() river.InsertOpts   { return jobs.Once(jobs.Cleanup) }
func (collectJob) InsertOpts() river.InsertOpts { return jobs.Once(jobs.Cleanup) }

func (s *Service) scheduleSweep() {
	jobs.HandleRemoval(s.Jobs, func(ctx context.Context, _ sweepJob) (bool, error) { return false, s.Sweep(ctx) })
	jobs.HandleRemoval(s.Jobs, func(ctx context.Context, _ tidyJob) (bool, error) { return s.Tidy(ctx) })
	jobs.HandleRemoval(s.Jobs, func(ctx context.Context, job purgeJob) (bool, error) {
		return whileActive(s.PurgeDue(ctx, job.NamespaceID))
	})
	jobs.HandleRemoval(s.Jobs, func(ctx context.Context, job collectJob) (bool, error) {
		more, err := whileActive(s.CollectDue(ctx, job.NamespaceID))
		return more, unlessPaused(err)
	})
	jobs.HandleRemoval(s.Jobs, func(ctx context.Context, _ policiesJob) (bool, error) { return s.StartDueCleanups(ctx) })
	s.Jobs.Every(s.SweepInterval, sweepJob{})
	s.Jobs.Every(s.SweepInterval, policiesJob{})
	s.Jobs.Every(s.SweepInterval, tidyJob{})
}

// whileActive ends a job whose namespace has been frozen or deleted. The sweep starts it again if need be.
func whileActive(more bool, err error) (bool, error) {
	if fault.Is(err, fault.ReadOnly) || fault.Is(err, fault.NotFound) {
		return false, nil
	}
	return more, err
}

// unlessPaused is for scheduled work, which a later sweep takes up once bytes may be removed again.
func unlessPaused(err error) error {
	if _, doubted := errors.AsType[blob.Doubt](err); doubted || errors.Is(err, blob.ErrWatching) {
		return nil
	}
	return err
}

// Sweep enqueues a purge or a collection for each active namespace that has one due, the longest due first.
func (s *Service) Sweep(ctx context.Context) error {
	toPurge, purgeErr := s.queries.NamespacesToPurge(ctx)
	toCollect, collectErr := s.queries.NamespacesToCollect(ctx, s.Grace)
	var due []river.JobArgs
	for _, id := range toPurge {
		due = append(due, purgeJob{NamespaceID: id})
	}
	for _, id := range toCollect {
		due = append(due, collectJob{NamespaceID: id})
	}
	return errors.Join(purgeErr, collectErr, s.Jobs.Enqueue(ctx, due...))
}

// PurgeDue purges a chunk of a namespace's due tombstones, oldest first, and reports whether to come back.
func (s *Service) PurgeDue(ctx context.Context, namespaceID int64) (more bool, err error) {
	due, err := s.nextDue(ctx, namespaceID)
	if err != nil || len(due) == 0 {
		return false, err
	}
	first := due[0]
	chunk := purgeChunk{
		actor:      events.System(),
		target:     catalog.Target{NamespaceID: namespaceID, RepositoryID: first.RepositoryID, Package: first.PackageName},
		repository: Kind(first.Kind) == RepositoryKind,
		report: func(tx postgres.Tx, found verdicts) error {
			var blocked []int64
			for id, each := range found {
				if each.outcome == operations.Blocked {
					blocked = append(blocked, id)
				}
			}
			return s.postpone(ctx, lifecycledb.New(tx), blocked)
		},
	}
	var ids []int64
	for _, each := range due {
		if each.Kind == first.Kind && each.RepositoryID == first.RepositoryID && each.PackageName == first.PackageName {
			ids = append(ids, each.ID)
		}
	}
	ids, err = narrowDown(ctx, ids, func(some []int64) error {
		chunk.tombstones = some
		return s.purge(ctx, chunk)
	})
	// A chunk that has used up its job's time would do so again, ahead of everything else.
	outOfTime := errors.Is(ctx.Err(), context.DeadlineExceeded)
	if err == nil || operations.Transient(ctx, err) && !outOfTime || fault.Is(err, fault.NotFound) {
		return true, err
	}
	s.Logger.ErrorContext(ctx, "a purge failed, and will be tried again", "tombstone", ids[0], "package", first.PackageName, "error", err)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), postponeTimeout)
	defer cancel()
	return !outOfTime, s.postpone(ctx, s.queries, ids)
}

// nextDue leaves the tombstones that have failed until no other is due, and then takes them in turn.
// In the order of their due times, enough of them would keep a purge from ever reaching the rest.
func (s *Service) nextDue(ctx context.Context, namespaceID int64) ([]lifecycledb.DueTombstonesRow, error) {
	due, err := s.queries.DueTombstones(ctx, lifecycledb.DueTombstonesParams{NamespaceID: namespaceID, Most: chunkSize})
	if err != nil || len(due) > 0 {
		return due, err
	}
	failed, err := s.queries.TombstonesToRetry(ctx, lifecycledb.TombstonesToRetryParams{NamespaceID: namespaceID, Most: retryChunkSize})
	for _, each := range failed {
		due = append(due, lifecycledb.DueTombstonesRow(each))
	}
	return due, err
}

// postpone has the running purge pass over tombstones, and the next sweep find them again.
func (s *Service) postpone(ctx context.Context, queries *lifecycledb.Queries, ids []int64) error {
	if len(ids) == 0 {
		return nil
	}
	return queries.PostponePurge(ctx, lifecycledb.PostponePurgeParams{Ids: ids, Delay: s.SweepInterval / 2})
}

// Tidy removes a chunk of what no namespace is charged for: abandoned uploads, the bytes of collected
// blobs and old operations. It also counts the strays in a part of storage. It reports whether to come back.
func (s *Service) Tidy(ctx context.Context) (more bool, err error) {
	// A file that cannot be removed must not hold up the rest, so its error waits until the end.
	more, stuck := s.Blobs.RemoveUnused(ctx)
	if stuck = unlessPaused(stuck); more {
		return true, stuck
	}
	forgotten, err := s.queries.ForgetOperations(ctx, lifecycledb.ForgetOperationsParams{
		Retention: operationRetention, PreviewRetention: previewRetention, System: events.System().Name,
	})
	if err != nil || forgotten > 0 {
		return true, err
	}
	// The clock picks the shard, so that every one has its turn whichever node does this.
	shard := int(time.Now().UnixNano() / int64(s.SweepInterval) % blob.Shards)
	_, err = s.Blobs.FindStrays(ctx, shard)
	return false, errors.Join(stuck, err)
}
