package catalog

import (
	"context"

	"github.com/purser-registry/purser/internal/catalog/catalogdb"
)

// TagFate says whether a revived version gets back the tags that went with it.
type TagFate bool

// A restore brings tags back; a push of the same digest does not.
const (
	WithTags    TagFate = true
	WithoutTags TagFate = false
)

// Revived is a version that has left the trash.
type Revived struct {
	Name string
	// LostTags went with the version and have not come back.
	LostTags []string
}

// Revive takes versions of the live package out of the trash, with every child that they need, and
// returns them all by ID. The caller has checked that their names are free.
func (tx *Tx) Revive(ctx context.Context, ids []int64, tags TagFate) (map[int64]*Revived, error) {
	revived := map[int64]*Revived{}
	var all []int64
	for len(ids) > 0 {
		rows, err := tx.queries.ReviveVersions(ctx, ids)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			revived[row.ID], all = &Revived{Name: row.Name}, append(all, row.ID)
			tx.Changed("version.restore", row.Name)
		}
		ids, err = tx.queries.RelinkChildren(ctx, catalogdb.RelinkChildrenParams{PackageID: tx.Package.ID, ParentIds: ids})
		if err != nil {
			return nil, err
		}
	}
	if len(all) == 0 {
		return revived, nil
	}
	tx.CountLive(int64(len(all)))
	if tags == WithTags {
		if err := tx.queries.ReviveTags(ctx, all); err != nil {
			return nil, err
		}
	}
	lost, err := tx.queries.DropTagsLeftBehind(ctx, all)
	for _, tag := range lost {
		revived[tag.VersionID].LostTags = append(revived[tag.VersionID].LostTags, tag.Name)
	}
	return revived, err
}
