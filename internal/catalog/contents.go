package catalog

import (
	"context"

	"github.com/purser-registry/purser/internal/catalog/catalogdb"
	"github.com/purser-registry/purser/internal/events"
)

// mostListed is how many names of one kind an event lists. Past that it also says how many there are.
const mostListed = 1000

func list(settings events.Settings, field string, names []string, count int64) {
	if settings[field] = names; count > int64(len(names)) {
		settings[field+"Count"] = count
	}
}

// contentsOf is what goes, or comes back, with a package.
func (tx *Tx) contentsOf(ctx context.Context, packageID int64) (events.Settings, error) {
	row, err := tx.queries.PackageContents(ctx, catalogdb.PackageContentsParams{PackageID: packageID, Most: mostListed})
	contents := events.Settings{}
	list(contents, "versions", row.Versions, row.VersionsCount)
	list(contents, "tags", row.Tags, row.TagsCount)
	return contents, err
}

// announce records an event for each item that is about to go, with what goes with it.
func (tx *Tx) announce(ctx context.Context, kind ItemKind, verb string, items []Item) (err error) {
	contents := map[int64]events.Settings{}
	switch kind {
	case PackageKind:
		contents[items[0].ID], err = tx.contentsOf(ctx, items[0].ID)
	case VersionKind:
		var rows []catalogdb.TagsOfVersionsRow
		rows, err = tx.queries.TagsOfVersions(ctx, idsOf(items))
		for _, row := range rows {
			contents[row.VersionID] = events.Settings{}
			list(contents[row.VersionID], "tags", row.Names[:min(len(row.Names), mostListed)], int64(len(row.Names)))
		}
	default:
	}
	for _, each := range items {
		tx.Changed(kind.action(verb), each.Name, events.Diff(contents[each.ID], nil)...)
	}
	return err
}
