package lifecycle

import (
	"context"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/lifecycle/lifecycledb"
)

// mostListed is how many names of one kind an event lists. Past that it also says how many there are.
const mostListed = 1000

func list(settings events.Settings, field string, names []string, count int64) {
	if settings[field] = names; count > int64(len(names)) {
		settings[field+"Count"] = count
	}
}

// contentsOf is what goes, or comes back, with a package.
func contentsOf(ctx context.Context, queries *lifecycledb.Queries, packageID int64) (events.Settings, error) {
	row, err := queries.PackageContents(ctx, lifecycledb.PackageContentsParams{PackageID: packageID, Most: mostListed})
	contents := events.Settings{}
	list(contents, "versions", row.Versions, row.VersionsCount)
	list(contents, "tags", row.Tags, row.TagsCount)
	return contents, err
}

// announce records an event for each item that is about to go, with what goes with it.
func announce(ctx context.Context, tx *catalog.Tx, kind Kind, verb string, items []item) (err error) {
	queries, contents := lifecycledb.New(tx), map[int64]events.Settings{}
	switch kind {
	case PackageKind:
		contents[items[0].id], err = contentsOf(ctx, queries, items[0].id)
	case VersionKind:
		var rows []lifecycledb.TagsOfVersionsRow
		rows, err = queries.TagsOfVersions(ctx, idsOf(items))
		for _, row := range rows {
			contents[row.VersionID] = events.Settings{}
			list(contents[row.VersionID], "tags", row.Names[:min(len(row.Names), mostListed)], int64(len(row.Names)))
		}
	default:
	}
	for _, each := range items {
		tx.Changed(kind.action(verb), each.name, events.Diff(contents[each.id], nil)...)
	}
	return err
}

func idsOf(items []item) []int64 {
	ids := make([]int64, len(items))
	for i, each := range items {
		ids[i] = each.id
	}
	return ids
}
