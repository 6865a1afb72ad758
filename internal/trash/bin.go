package trash

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/trash/trashdb"
)

// Bin deletes single items of the package that a transaction has locked, unless something keeps them.
type Bin struct {
	tx      *catalog.Tx
	queries *trashdb.Queries
}

// In returns the Bin of tx's package.
func In(tx *catalog.Tx) Bin { return Bin{tx: tx, queries: trashdb.New(tx)} }

// Version deletes a version, and its tags go with it. It returns NotFound or a *Refusal.
func (b Bin) Version(ctx context.Context, name string) error {
	version, err := b.tx.Version(ctx, name)
	if err != nil {
		return err
	}
	return b.take(ctx, catalog.VersionKind, version.ID, name)
}

// Tag deletes a tag and keeps its version. It returns NotFound or a *Refusal.
func (b Bin) Tag(ctx context.Context, name string) error {
	missing := fault.New(fault.NotFound, "%s has no tag %s", b.tx.PackageName, name)
	if b.tx.Package == nil {
		return missing
	}
	id, err := b.queries.LiveTagID(ctx, trashdb.LiveTagIDParams{PackageID: b.tx.Package.ID, Name: name})
	if errors.Is(err, pgx.ErrNoRows) {
		return missing
	} else if err != nil {
		return err
	}
	return b.take(ctx, catalog.TagKind, id, name)
}

func (b Bin) take(ctx context.Context, kind catalog.ItemKind, id int64, name string) error {
	refusals, err := Refusals(ctx, b.tx, b.tx.Repository, kind, []int64{id}, 0)
	if err != nil {
		return err
	} else if refusals[id] != nil {
		return refusals[id]
	}
	return b.tx.Trash(ctx, kind, 0, catalog.Item{ID: id, Name: name})
}

// File deletes a file, or its version if it is the last one there. It returns NotFound.
func (b Bin) File(ctx context.Context, file *catalog.File) error {
	missing := fault.New(fault.NotFound, "%s not found", file.Name)
	if b.tx.Package == nil {
		return missing
	}
	row, err := b.queries.LiveFile(ctx, trashdb.LiveFileParams{ID: file.ID, PackageID: b.tx.Package.ID})
	switch {
	case errors.Is(err, pgx.ErrNoRows):
		return missing
	case err != nil:
		return err
	case row.VersionID != nil && !row.HasSiblings:
		return b.take(ctx, catalog.VersionKind, *row.VersionID, row.VersionName)
	}
	return b.tx.Trash(ctx, catalog.FileKind, 0, catalog.Item{ID: file.ID, Name: file.Name})
}

// Package deletes the package with all that is in it. It returns NotFound or a *Refusal.
func (b Bin) Package(ctx context.Context) error {
	pkg := b.tx.Package
	if pkg == nil || pkg.LiveVersions == 0 {
		return fault.New(fault.NotFound, "%s not found", b.tx.PackageName)
	}
	return b.take(ctx, catalog.PackageKind, pkg.ID, b.tx.PackageName)
}
