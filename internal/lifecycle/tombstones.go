package lifecycle

import (
	"context"
	"strings"

	"github.com/purser-registry/purser/internal/lifecycle/lifecycledb"
)

// Kind says what sort of item was, or is to be, deleted.
type Kind string

// The kinds, each of which contains the ones after it.
const (
	RepositoryKind Kind = "REPOSITORY"
	PackageKind    Kind = "PACKAGE"
	VersionKind    Kind = "VERSION"
	FileKind       Kind = "FILE"
	TagKind        Kind = "TAG"
)

func (k Kind) noun() string { return strings.ToLower(string(k)) }

// action is the audit log's name for doing something to an item of the kind.
func (k Kind) action(verb string) string { return k.noun() + "." + verb }

// Tombstone says where a deleted item is.
type Tombstone struct {
	ID           int64
	NamespaceID  int64
	RepositoryID int64
	Kind         Kind
	Name         string
}

// Tombstones returns those of the tombstones that exist, oldest first.
func (s *Service) Tombstones(ctx context.Context, ids []int64) ([]Tombstone, error) {
	rows, err := s.queries.TombstonesByID(ctx, ids)
	found := make([]Tombstone, len(rows))
	for i, row := range rows {
		found[i] = Tombstone{ID: row.ID, NamespaceID: row.NamespaceID, RepositoryID: row.RepositoryID, Kind: Kind(row.Kind), Name: row.Name}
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

// itemID is the ID of the row that a tombstone marks.
func itemID(tombstone lifecycledb.Tombstone) int64 {
	for _, id := range []*int64{tombstone.TagID, tombstone.FileID, tombstone.VersionID, tombstone.PackageID} {
		if id != nil {
			return *id
		}
	}
	return tombstone.RepositoryID
}
