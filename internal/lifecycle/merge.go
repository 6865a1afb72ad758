package lifecycle

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/lifecycle/lifecycledb"
	"github.com/purser-registry/purser/internal/operations"
)

// restorePackage brings a package back, or if its name has been taken merges it into its successor.
func restorePackage(ctx context.Context, tx *catalog.Tx, tombstone lifecycledb.Tombstone) (verdict, error) {
	if tx.Package != nil {
		return mergePackage(ctx, tx, tombstone)
	}
	contents, err := contentsOf(ctx, lifecycledb.New(tx), *tombstone.PackageID)
	if err != nil {
		return verdict{}, err
	}
	if err := lifecycledb.New(tx).RevivePackage(ctx, *tombstone.PackageID); err != nil {
		return verdict{}, err
	}
	if err := tx.ReloadPackage(ctx); err != nil {
		return verdict{}, err
	}
	tx.Delta.Artifacts += tx.Package.LiveVersions
	tx.Changed(PackageKind.action("restore"), tx.PackageName, events.Diff(nil, contents)...)
	return verdict{outcome: operations.Applied}, nil
}

// mergePackage leaves the successor as it is. What would clash with it stays in the trash, under a
// tombstone of its own.
func mergePackage(ctx context.Context, tx *catalog.Tx, tombstone lifecycledb.Tombstone) (verdict, error) {
	queries := lifecycledb.New(tx)
	pair := lifecycledb.ClashingVersionsParams{OldID: *tombstone.PackageID, NewID: tx.Package.ID}
	liveVersions, err := queries.LiveVersionCount(ctx, pair.OldID)
	if err != nil {
		return verdict{}, err
	}
	clashes, err := queries.ClashingVersions(ctx, pair)
	if err != nil {
		return verdict{}, err
	}
	stay := lifecycledb.TrashVersionsParams{
		PackageName: tx.PackageName, DeletedBy: tombstone.DeletedBy, Retention: max(time.Until(tombstone.PurgeAt), 0),
	}
	var twins lifecycledb.RepointTwinsParams
	var conflicts []string
	for _, clash := range clashes {
		if clash.SameContent {
			twins.OldIds, twins.NewIds = append(twins.OldIds, clash.OldID), append(twins.NewIds, clash.NewID)
		} else {
			stay.Ids, conflicts = append(stay.Ids, clash.OldID), append(conflicts, clash.Name)
		}
	}
	if int64(len(conflicts)) == liveVersions {
		return verdict{outcome: operations.Conflict, message: "every one of its versions has been published anew"}, nil
	}
	if err := dropTwins(ctx, tx, twins); err != nil {
		return verdict{}, err
	}
	if err := queries.TrashVersions(ctx, stay); err != nil {
		return verdict{}, err
	}
	if stay.Ids, err = queries.ClashingFiles(ctx, lifecycledb.ClashingFilesParams(pair)); err != nil {
		return verdict{}, err
	}
	if _, err := queries.TrashFiles(ctx, lifecycledb.TrashFilesParams(stay)); err != nil {
		return verdict{}, err
	}
	lost, err := queries.DropClashingTags(ctx, lifecycledb.DropClashingTagsParams(pair))
	if err != nil {
		return verdict{}, err
	}
	contents, err := contentsOf(ctx, queries, pair.OldID)
	if err != nil {
		return verdict{}, err
	}
	if err := queries.MoveContents(ctx, lifecycledb.MoveContentsParams(pair)); err != nil {
		return verdict{}, err
	}
	tx.CountLive(liveVersions - int64(len(clashes)))
	tx.Changed(PackageKind.action("restore"), tx.PackageName, events.Diff(nil, contents)...)

	notes := []string{"merged into the package that has its name now", tagsLost(lost)}
	if len(conflicts) > 0 {
		notes = append(notes, "left in the trash, as they have been published anew: "+someOf(conflicts))
	}
	notes = slices.DeleteFunc(notes, func(note string) bool { return note == "" })
	err = queries.AbsorbPackage(ctx, lifecycledb.AbsorbPackageParams{OldID: pair.OldID, NewID: pair.NewID})
	return verdict{outcome: operations.Applied, message: strings.Join(notes, "; ")}, err
}

// dropTwins removes manifests that the successor has too. No blob changes hands, as the twin first gets
// those that it lacks: a foreign layer need not be pushed, and a cache may not have fetched a layer yet.
func dropTwins(ctx context.Context, tx *catalog.Tx, twins lifecycledb.RepointTwinsParams) error {
	queries := lifecycledb.New(tx)
	if err := queries.RepointTwins(ctx, twins); err != nil {
		return err
	}
	if err := queries.CompleteTwins(ctx, lifecycledb.CompleteTwinsParams(twins)); err != nil {
		return err
	}
	if err := tx.MeasureVersions(ctx, twins.NewIds...); err != nil {
		return err
	}
	return removeVersions(ctx, tx, twins.OldIds)
}
