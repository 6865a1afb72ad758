package catalog

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/purser-registry/purser/internal/catalog/catalogdb"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/operations"
)

// restorePackage brings a package back, or if its name has been taken merges it into its successor.
func (tx *Tx) restorePackage(ctx context.Context, tombstone catalogdb.Tombstone) (Verdict, error) {
	if tx.Package != nil {
		return tx.mergePackage(ctx, tombstone)
	}
	contents, err := tx.contentsOf(ctx, *tombstone.PackageID)
	if err != nil {
		return Verdict{}, err
	}
	if err := tx.later.RevivePackage(ctx, *tombstone.PackageID); err != nil {
		return Verdict{}, err
	}
	if err := tx.ReloadPackage(ctx); err != nil {
		return Verdict{}, err
	}
	tx.Delta.Artifacts += tx.Package.LiveVersions
	tx.Changed(PackageKind.action("restore"), tx.PackageName, events.Diff(nil, contents)...)
	return Verdict{Outcome: operations.Applied}, nil
}

// mergePackage leaves the successor as it is. What would clash with it stays in the trash, under a
// tombstone of its own.
func (tx *Tx) mergePackage(ctx context.Context, tombstone catalogdb.Tombstone) (Verdict, error) {
	pair := catalogdb.ClashingVersionsParams{OldID: *tombstone.PackageID, NewID: tx.Package.ID}
	liveVersions, err := tx.queries.LiveVersionCount(ctx, pair.OldID)
	if err != nil {
		return Verdict{}, err
	}
	clashes, err := tx.queries.ClashingVersions(ctx, pair)
	if err != nil {
		return Verdict{}, err
	}
	stay := catalogdb.TrashVersionsParams{
		PackageName: tx.PackageName, DeletedBy: tombstone.DeletedBy, Retention: max(time.Until(tombstone.PurgeAt), 0),
	}
	var twins catalogdb.RepointTwinsParams
	var conflicts []string
	for _, clash := range clashes {
		if clash.SameContent {
			twins.OldIds, twins.NewIds = append(twins.OldIds, clash.OldID), append(twins.NewIds, clash.NewID)
		} else {
			stay.Ids, conflicts = append(stay.Ids, clash.OldID), append(conflicts, clash.Name)
		}
	}
	if int64(len(conflicts)) == liveVersions {
		return Verdict{Outcome: operations.Conflict, Message: "every one of its versions has been published anew"}, nil
	}
	if err := tx.dropTwins(ctx, twins); err != nil {
		return Verdict{}, err
	}
	if err := tx.later.TrashVersions(ctx, stay); err != nil {
		return Verdict{}, err
	}
	if stay.Ids, err = tx.queries.ClashingFiles(ctx, catalogdb.ClashingFilesParams(pair)); err != nil {
		return Verdict{}, err
	}
	if _, err := tx.queries.TrashFiles(ctx, catalogdb.TrashFilesParams(stay)); err != nil {
		return Verdict{}, err
	}
	lost, err := tx.queries.DropClashingTags(ctx, catalogdb.DropClashingTagsParams(pair))
	if err != nil {
		return Verdict{}, err
	}
	contents, err := tx.contentsOf(ctx, pair.OldID)
	if err != nil {
		return Verdict{}, err
	}
	if err := tx.later.MoveContents(ctx, catalogdb.MoveContentsParams(pair)); err != nil {
		return Verdict{}, err
	}
	tx.countLive(liveVersions - int64(len(clashes)))
	tx.Changed(PackageKind.action("restore"), tx.PackageName, events.Diff(nil, contents)...)

	notes := []string{"merged into the package that has its name now", tagsLost(lost)}
	if len(conflicts) > 0 {
		notes = append(notes, "left in the trash, as they have been published anew: "+someOf(conflicts))
	}
	notes = slices.DeleteFunc(notes, func(note string) bool { return note == "" })
	err = tx.later.AbsorbPackage(ctx, catalogdb.AbsorbPackageParams{OldID: pair.OldID, NewID: pair.NewID})
	return Verdict{Outcome: operations.Applied, Message: strings.Join(notes, "; ")}, err
}

// dropTwins removes manifests that the successor has too. No blob changes hands, as the twin first gets
// those that it lacks: a foreign layer need not be pushed, and a cache may not have fetched a layer yet.
func (tx *Tx) dropTwins(ctx context.Context, twins catalogdb.RepointTwinsParams) error {
	if err := tx.later.RepointTwins(ctx, twins); err != nil {
		return err
	}
	if err := tx.later.CompleteTwins(ctx, catalogdb.CompleteTwinsParams(twins)); err != nil {
		return err
	}
	if err := tx.measureVersions(ctx, twins.NewIds...); err != nil {
		return err
	}
	return tx.removeVersions(ctx, twins.OldIds)
}
