package lifecycle

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/lifecycle/lifecycledb"
)

// Trash deletes items of the package that a transaction has locked, leaving a tombstone for each.
type Trash struct {
	tx          *catalog.Tx
	queries     *lifecycledb.Queries
	operationID int64
}

// TrashIn returns the Trash of tx's package.
func TrashIn(tx *catalog.Tx) Trash {
	return Trash{tx: tx, queries: lifecycledb.New(tx)}
}

// Version deletes a version, and its tags go with it. It returns NotFound or a *Refusal.
func (t Trash) Version(ctx context.Context, name string) error {
	version, err := t.tx.Version(ctx, name)
	if err != nil {
		return err
	}
	return t.version(ctx, version.ID, name)
}

func (t Trash) version(ctx context.Context, id int64, name string) error {
	refusals, err := versionRefusals(ctx, t.queries, t.tx.Repository, []int64{id}, 0)
	if err != nil {
		return err
	} else if refusals[id] != nil {
		return refusals[id]
	}
	return t.take(ctx, VersionKind, item{id, name})
}

// item is a live row of the locked package.
type item struct {
	id   int64
	name string
}

// take deletes items of one kind, which the caller has found nothing to keep.
func (t Trash) take(ctx context.Context, kind Kind, items ...item) error {
	if len(items) == 0 {
		return nil
	}
	if err := announce(ctx, t.tx, kind, "delete", items); err != nil {
		return err
	}
	params := t.tombstones(idsOf(items))
	switch kind {
	case VersionKind:
		t.tx.CountLive(-int64(len(items)))
		return t.queries.TrashVersions(ctx, params)
	case TagKind:
		return t.queries.TrashTags(ctx, lifecycledb.TrashTagsParams(params))
	case FileKind:
		versions, err := t.queries.TrashFiles(ctx, lifecycledb.TrashFilesParams(params))
		if err != nil {
			return err
		}
		return t.tx.MeasureVersions(ctx, versions...)
	default:
		t.tx.Delta.Artifacts -= t.tx.Package.LiveVersions
		return t.queries.TrashPackage(ctx, lifecycledb.TrashPackageParams(params))
	}
}

// Tag deletes a tag and keeps its version. It returns NotFound or a *Refusal.
func (t Trash) Tag(ctx context.Context, name string) error {
	missing := fault.New(fault.NotFound, "%s has no tag %s", t.tx.PackageName, name)
	if t.tx.Package == nil {
		return missing
	}
	id, err := t.queries.LiveTagID(ctx, lifecycledb.LiveTagIDParams{PackageID: t.tx.Package.ID, Name: name})
	if errors.Is(err, pgx.ErrNoRows) {
		return missing
	} else if err != nil {
		return err
	}
	return t.takeUnlessImmutable(ctx, TagKind, item{id, name})
}

func (t Trash) takeUnlessImmutable(ctx context.Context, kind Kind, one item) error {
	refusals, err := immutableRefusals(ctx, t.queries, t.tx.Repository, kind, []int64{one.id})
	if err != nil {
		return err
	} else if refusals[one.id] != nil {
		return refusals[one.id]
	}
	return t.take(ctx, kind, one)
}

// File deletes a file, or its version if it is the last one there. It returns NotFound.
func (t Trash) File(ctx context.Context, file *catalog.File) error {
	missing := fault.New(fault.NotFound, "%s not found", file.Name)
	if t.tx.Package == nil {
		return missing
	}
	row, err := t.queries.LiveFile(ctx, lifecycledb.LiveFileParams{ID: file.ID, PackageID: t.tx.Package.ID})
	switch {
	case errors.Is(err, pgx.ErrNoRows):
		return missing
	case err != nil:
		return err
	case row.VersionID != nil && !row.HasSiblings:
		return t.version(ctx, *row.VersionID, row.VersionName)
	}
	return t.take(ctx, FileKind, item{file.ID, file.Name})
}

// Package deletes the package with all that is in it. It returns NotFound or a *Refusal.
func (t Trash) Package(ctx context.Context) error {
	pkg := t.tx.Package
	if pkg == nil || pkg.LiveVersions == 0 {
		return fault.New(fault.NotFound, "%s not found", t.tx.PackageName)
	}
	return t.takeUnlessImmutable(ctx, PackageKind, item{pkg.ID, t.tx.PackageName})
}

func (t Trash) tombstones(ids []int64) lifecycledb.TrashVersionsParams {
	return lifecycledb.TrashVersionsParams{
		Ids: ids, PackageName: t.tx.PackageName, OperationID: t.operationID,
		DeletedBy: t.tx.Actor.Name, Retention: t.tx.Repository.Namespace.TrashRetention,
	}
}
