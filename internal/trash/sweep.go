package trash

import (
	"context"
	"errors"
	"time"

	"github.com/riverqueue/river"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/jobs"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/internal/trash/trashdb"
)

const (
	// retryChunkSize is small, as the size of their chunk may be why tombstones failed.
	retryChunkSize  = 10
	postponeTimeout = 5 * time.Second
)

type purgeJob struct {
	NamespaceID int64 `json:"namespaceId"`
}

func (purgeJob) Kind() string                 { return "purge" }
func (purgeJob) InsertOpts() river.InsertOpts { return jobs.Once(jobs.Cleanup) }

// Sweep enqueues a purge for each active namespace that has one due, the longest due first.
func (s *Service) Sweep(ctx context.Context) error {
	ids, err := s.queries.NamespacesToPurge(ctx)
	due := make([]river.JobArgs, len(ids))
	for i, id := range ids {
		due[i] = purgeJob{NamespaceID: id}
	}
	return errors.Join(err, s.Jobs.Enqueue(ctx, due...))
}

// PurgeDue purges a chunk of a namespace's due tombstones, oldest first, and reports whether to come back.
func (s *Service) PurgeDue(ctx context.Context, namespaceID int64) (more bool, err error) {
	due, err := s.nextDue(ctx, namespaceID)
	if err != nil || len(due) == 0 {
		return false, err
	}
	// The running purge passes over what it postpones, and the next sweep finds that again.
	first, delay := due[0], s.SweepInterval/2
	chunk := purgeChunk{
		actor:      events.System(),
		target:     catalog.Target{NamespaceID: namespaceID, RepositoryID: first.RepositoryID, Package: first.PackageName},
		repository: catalog.ItemKind(first.Kind) == catalog.RepositoryKind,
		report: func(tx postgres.Tx, found catalog.Verdicts) error {
			var blocked []int64
			for id, each := range found {
				if each.Outcome == operations.Blocked {
					blocked = append(blocked, id)
				}
			}
			return catalog.PostponePurge(ctx, tx, blocked, delay)
		},
	}
	var ids []int64
	for _, each := range due {
		if each.Kind == first.Kind && each.RepositoryID == first.RepositoryID && each.PackageName == first.PackageName {
			ids = append(ids, each.ID)
		}
	}
	ids, err = operations.NarrowDown(ctx, ids, func(some []int64) error {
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
	return !outOfTime, catalog.PostponePurge(ctx, s.Pool, ids, delay)
}

// nextDue leaves the tombstones that have failed until no other is due, and then takes them in turn.
// In the order of their due times, enough of them would keep a purge from ever reaching the rest.
func (s *Service) nextDue(ctx context.Context, namespaceID int64) ([]trashdb.DueTombstonesRow, error) {
	due, err := s.queries.DueTombstones(ctx, trashdb.DueTombstonesParams{NamespaceID: namespaceID, Most: operations.ChunkSize})
	if err != nil || len(due) > 0 {
		return due, err
	}
	failed, err := s.queries.TombstonesToRetry(ctx, trashdb.TombstonesToRetryParams{NamespaceID: namespaceID, Most: retryChunkSize})
	for _, each := range failed {
		due = append(due, trashdb.DueTombstonesRow(each))
	}
	return due, err
}
