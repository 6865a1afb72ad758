package blob

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// cleanupChunk is how many rows or keys one statement deals with.
const cleanupChunk = 1000

// RemoveUnused removes a chunk of the bytes that nothing can claim any more: those of abandoned
// uploads, and of collected blobs whose removal was cut short. It reports whether there may be more.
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
	return max(sessions, uploads, int64(len(keys))) == cleanupChunk, s.RemoveDiscarded(ctx, keys)
}

// RemoveDiscarded removes the bytes under keys that are in the table discards, and then their rows.
func (s *Store) RemoveDiscarded(ctx context.Context, keys []string) error {
	var removed []string
	var failure error
	for _, key := range keys {
		if err := s.disk.remove(key); err != nil {
			failure = err
			continue
		}
		removed = append(removed, key)
	}
	if len(removed) == 0 {
		return failure
	}
	return errors.Join(failure, s.queries.ForgetDiscards(ctx, removed))
}

// RemoveStrays removes the bytes in one of the Shards that no row names. Keys are listed before the
// rows are read, and a row is made before its bytes, so an upload under way is never taken for one.
func (s *Store) RemoveStrays(ctx context.Context, shard int) error {
	keys, err := s.disk.keys(shard)
	if err != nil {
		return err
	}
	for chunk := range slices.Chunk(keys, cleanupChunk) {
		strays, err := s.queries.UnnamedKeys(ctx, chunk)
		if err != nil {
			return err
		}
		for _, key := range strays {
			if err := s.disk.remove(key); err != nil {
				return err
			}
		}
	}
	return nil
}

// CheckOwner ties empty storage to this database, and refuses storage that holds another one's
// blobs, which this one would take for strays.
func (s *Store) CheckOwner(ctx context.Context) error {
	database, err := s.queries.StorageOwner(ctx)
	if err != nil {
		return err
	}
	owner, err := s.disk.owner()
	if err != nil || owner == database {
		return err
	}
	for shard := range Shards {
		if keys, err := s.disk.keys(shard); err != nil {
			return err
		} else if len(keys) > 0 {
			return fmt.Errorf("the blobs in %s belong to another database; start with that database, or with empty storage", s.disk.root)
		}
	}
	return s.disk.setOwner(database)
}
