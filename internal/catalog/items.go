package catalog

import (
	"strings"

	"github.com/purser-registry/purser/internal/catalog/catalogdb"
	"github.com/purser-registry/purser/internal/operations"
)

// ItemKind says what sort of item was, or is to be, deleted.
type ItemKind string

// The kinds, each of which contains the ones after it.
const (
	RepositoryKind ItemKind = "REPOSITORY"
	PackageKind    ItemKind = "PACKAGE"
	VersionKind    ItemKind = "VERSION"
	FileKind       ItemKind = "FILE"
	TagKind        ItemKind = "TAG"
)

// Noun is what to call an item of the kind.
func (k ItemKind) Noun() string { return strings.ToLower(string(k)) }

// action is the audit log's name for doing something to an item of the kind.
func (k ItemKind) action(verb string) string { return k.Noun() + "." + verb }

// itemID is the ID of the row that a tombstone marks.
func itemID(tombstone catalogdb.Tombstone) int64 {
	for _, id := range []*int64{tombstone.TagID, tombstone.FileID, tombstone.VersionID, tombstone.PackageID} {
		if id != nil {
			return *id
		}
	}
	return tombstone.RepositoryID
}

// Item is a live row of the locked package.
type Item struct {
	ID   int64
	Name string
}

func idsOf(items []Item) []int64 {
	ids := make([]int64, len(items))
	for i, each := range items {
		ids[i] = each.ID
	}
	return ids
}

// Verdict is what a restore or a purge made of one tombstone.
type Verdict struct {
	Outcome   operations.Outcome
	Message   string
	BlockedBy []string
}

// Verdicts are by tombstone. One that has none was no longer in the trash, and one that is Pending needs another transaction.
type Verdicts map[int64]Verdict
