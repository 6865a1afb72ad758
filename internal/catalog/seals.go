package catalog

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/catalog/catalogdb"
	"github.com/purser-registry/purser/internal/fault"
)

// A seal ties a file's name to its content for as long as the repository exists. It outlasts the package, so that
// neither a purge nor an eviction lets other content take a name whose checksum clients have recorded.

// CheckSeal returns Conflict if a version's file has had another Seal. It is for content that is passed on before it is kept.
func (c *Catalog) CheckSeal(ctx context.Context, in Target, version string, file NewFile) error {
	return checkSeal(ctx, c.queries, in, version, file)
}

func checkSeal(ctx context.Context, queries *catalogdb.Queries, in Target, version string, file NewFile) error {
	seal, err := queries.SealOf(ctx, catalogdb.SealOfParams{RepositoryID: in.RepositoryID, Package: in.Package, Version: version, Name: file.Name})
	if errors.Is(err, pgx.ErrNoRows) {
		return nil
	} else if err == nil && seal != file.Seal {
		return fault.New(fault.Conflict, "%s of %s has had other content (%s), and that never changes, even after a delete", file.Name, in.Package, seal)
	}
	return err
}

// putSeals relies on the package's lock to keep another writer from coming between its two statements.
func (tx *Tx) putSeals(ctx context.Context, version string, files []NewFile) error {
	for _, file := range files {
		if file.Seal == "" {
			continue
		}
		in := tx.Repository.Target(tx.PackageName)
		if err := checkSeal(ctx, tx.queries, in, version, file); err != nil {
			return err
		}
		err := tx.later.CreateSeal(ctx, catalogdb.CreateSealParams{
			RepositoryID: in.RepositoryID, NamespaceID: in.NamespaceID, Package: in.Package, Version: version, Name: file.Name, Seal: file.Seal,
		})
		if err != nil {
			return err
		}
	}
	return nil
}
