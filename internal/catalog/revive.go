package catalog

import (
	"context"
	"slices"

	"github.com/purser-registry/purser/internal/catalog/catalogdb"
	"github.com/purser-registry/purser/internal/events"
)

// Revived is a version that has left the trash.
type Revived struct {
	Name string
	// Tags went with the version and have come back. LostTags name something else by now.
	Tags, LostTags []string
}

// RestoreVersions takes versions of the live package out of the trash with their tags, every child that they
// need, and the referrers that went with them or after them. An undo restores those of its own operation
// itself, and names that as undoing. It returns them all by ID. The caller has checked that their names are free.
func (tx *Tx) RestoreVersions(ctx context.Context, ids []int64, undoing int64) (map[int64]*Revived, error) {
	all, revived, err := tx.revive(ctx, ids, func(level []int64) ([]int64, error) {
		return tx.queries.ReferrersTrashedWith(ctx, catalogdb.ReferrersTrashedWithParams{Ids: level, ExceptOperation: undoing})
	})
	if err != nil || len(all) == 0 {
		return revived, err
	}
	back, err := tx.queries.ReviveTags(ctx, all)
	if err != nil {
		return nil, err
	}
	for _, tag := range back {
		revived[tag.VersionID].Tags = append(revived[tag.VersionID].Tags, tag.Name)
	}
	lost, err := tx.queries.DropTagsLeftBehind(ctx, all)
	for _, tag := range lost {
		revived[tag.VersionID].LostTags = append(revived[tag.VersionID].LostTags, tag.Name)
	}
	for _, id := range all {
		tx.Changed("version.restore", revived[id].Name, events.Diff(nil, events.Settings{"tags": slices.Sorted(slices.Values(revived[id].Tags))})...)
	}
	return revived, err
}

// reviveByPush takes versions out of the trash with the children that they need. Their tags stay
// there, so that the delete can still be undone, except those that the push sets anyway.
func (tx *Tx) reviveByPush(ctx context.Context, ids []int64, pushed []NewTag) error {
	left := catalogdb.LeaveTagsInTrashParams{Pushed: []string{}}
	for _, tag := range pushed {
		left.Pushed = append(left.Pushed, tag.Name)
	}
	all, revived, err := tx.revive(ctx, ids, func(level []int64) ([]int64, error) {
		left.VersionIds = level
		return nil, tx.later.LeaveTagsInTrash(ctx, left)
	})
	if err != nil || len(all) == 0 {
		return err
	}
	for _, id := range all {
		tx.Changed("version.restore", revived[id].Name)
	}
	_, err = tx.queries.DropTagsLeftBehind(ctx, all)
	return err
}

// revive goes down level by level. It calls before while a level still has its tombstones, and that
// may return more versions to take along.
func (tx *Tx) revive(ctx context.Context, ids []int64, before func(level []int64) ([]int64, error)) (all []int64, revived map[int64]*Revived, err error) {
	revived = map[int64]*Revived{}
	for len(ids) > 0 {
		more, err := before(ids)
		if err != nil {
			return nil, nil, err
		}
		rows, err := tx.queries.ReviveVersions(ctx, ids)
		if err != nil {
			return nil, nil, err
		}
		for _, row := range rows {
			revived[row.ID], all = &Revived{Name: row.Name}, append(all, row.ID)
		}
		if ids, err = tx.queries.RelinkChildren(ctx, catalogdb.RelinkChildrenParams{PackageID: tx.Package.ID, ParentIds: ids}); err != nil {
			return nil, nil, err
		}
		ids = append(ids, more...)
	}
	tx.countLive(int64(len(all)))
	if len(all) == 0 {
		return nil, revived, nil
	}
	// A child that was linked anew may have other layers cached.
	return all, revived, tx.later.MeasureIndexes(ctx, all)
}
