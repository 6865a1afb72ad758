package blob

import (
	"context"
	"slices"

	"github.com/purser-registry/purser/internal/blob/blobdb"
)

// FindStrays returns the keys in one of the Shards that no row names, and records how many they are.
// A row is made before its bytes and outlasts them, so these belong to another state of the database.
func (s *Store) FindStrays(ctx context.Context, shard int) ([]string, error) {
	keys, err := s.storage.Keys(ctx, shard)
	if err != nil {
		return nil, err
	}
	strays, err := s.unnamed(ctx, keys)
	if err == nil && len(strays) > 0 {
		// Again, to leave out what was removed with its row after the first listing.
		keys, err = s.storage.Keys(ctx, shard)
		slices.Sort(keys)
		strays = slices.DeleteFunc(strays, func(key string) bool {
			_, there := slices.BinarySearch(keys, key)
			return !there
		})
	}
	if err != nil {
		return nil, err
	}
	return strays, s.queries.CountStrays(ctx, blobdb.CountStraysParams{Shard: int32(shard), Found: int32(len(strays))})
}

func (s *Store) unnamed(ctx context.Context, keys []string) (strays []string, err error) {
	for chunk := range slices.Chunk(keys, cleanupChunk) {
		found, err := s.queries.UnnamedKeys(ctx, chunk)
		if err != nil {
			return nil, err
		}
		strays = append(strays, found...)
	}
	return strays, nil
}

// RemoveStrays removes what FindStrays found in a shard, if no row names it by now. It returns Confirm's errors.
func (s *Store) RemoveStrays(ctx context.Context, shard int, keys []string) error {
	strays, err := s.unnamed(ctx, keys)
	if err != nil {
		return err
	}
	if _, err := s.remove(ctx, strays); err != nil {
		return err
	}
	_, err = s.FindStrays(ctx, shard)
	return err
}
