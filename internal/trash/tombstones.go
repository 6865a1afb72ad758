package trash

import (
	"context"

	"github.com/purser-registry/purser/internal/catalog"
)

// Tombstone says where a deleted item is.
type Tombstone struct {
	ID           int64
	NamespaceID  int64
	RepositoryID int64
	Kind         catalog.ItemKind
	Name         string
}

// Tombstones returns those of the tombstones that exist, oldest first.
func (s *Service) Tombstones(ctx context.Context, ids []int64) ([]Tombstone, error) {
	rows, err := s.queries.TombstonesByID(ctx, ids)
	found := make([]Tombstone, len(rows))
	for i, row := range rows {
		found[i] = Tombstone{ID: row.ID, NamespaceID: row.NamespaceID, RepositoryID: row.RepositoryID, Kind: catalog.ItemKind(row.Kind), Name: row.Name}
	}
	return found, err
}

// Reclaimable says for each tombstone by how much storage falls if it alone is purged and collected.
func (s *Service) Reclaimable(ctx context.Context, ids []int64) (map[int64]int64, error) {
	rows, err := s.queries.ReclaimableByTombstone(ctx, ids)
	bytes := make(map[int64]int64, len(rows))
	for _, row := range rows {
		bytes[row.ID] = row.SizeBytes
	}
	return bytes, err
}
