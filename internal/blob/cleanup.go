package blob

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"github.com/purser-registry/purser/internal/blob/blobdb"
)

// cleanupChunk is how many rows or keys one statement deals with.
const cleanupChunk = 1000

const removalsAtOnce = 16

// RemoveUnused removes a chunk of the bytes that nothing can claim any more: those of abandoned
// uploads, and of collected blobs whose removal was cut short. It reports whether there may be more.
// Like RemoveDiscarded, it returns Confirm's errors.
func (s *Store) RemoveUnused(ctx context.Context) (more bool, err error) {
	sessions, err := s.queries.ExpireSessions(ctx, cleanupChunk)
	if err != nil {
		return false, err
	}
	uploads, err := s.queries.ExpireUploads(ctx, cleanupChunk)
	if err != nil {
		return false, err
	}
	keys, err := s.queries.Discards(ctx, cleanupChunk)
	if err != nil {
		return false, err
	}
	removed, err := s.removeDiscarded(ctx, keys)
	return max(sessions, uploads, int64(removed)) == cleanupChunk, err
}

// RemoveDiscarded removes the bytes under keys that are in the table discards, and then their rows.
// While a backup runs it leaves them to a later RemoveUnused.
func (s *Store) RemoveDiscarded(ctx context.Context, keys []string) error {
	_, err := s.removeDiscarded(ctx, keys)
	return err
}

func (s *Store) removeDiscarded(ctx context.Context, keys []string) (int, error) {
	if len(keys) == 0 {
		return 0, nil
	}
	// These keys were discarded before this question, so a backup that begins after it cannot need them.
	if allowed, err := s.queries.RemovalAllowed(ctx); err != nil || !allowed {
		return 0, err
	}
	removed, err := s.remove(ctx, keys)
	if len(removed) > 0 {
		err = errors.Join(err, s.queries.ForgetDiscards(ctx, removed))
	}
	return len(removed), err
}

// remove returns the keys that are gone. One that fails does not keep the others, unless storage is down.
func (s *Store) remove(ctx context.Context, keys []string) (removed []string, failure error) {
	if len(keys) == 0 {
		return nil, nil
	} else if err := s.Confirm(ctx); err != nil {
		return nil, err
	}
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(removalsAtOnce)
	for _, key := range keys {
		group.Go(func() error {
			err := s.storage.Remove(ctx, key)
			mu.Lock()
			defer mu.Unlock()
			if err == nil {
				removed = append(removed, key)
			}
			if failure = cmp.Or(failure, err); errors.Is(err, errOutage) {
				return err
			}
			return nil
		})
	}
	_ = group.Wait()
	return removed, failure
}

// KeepDiscarded keeps every node from removing the bytes of collected blobs until tx ends. It waits
// for another transaction that has called it.
func KeepDiscarded(ctx context.Context, tx pgx.Tx) error {
	return blobdb.New(tx).ForbidRemoval(ctx)
}
