package catalog

import (
	"bytes"
	"context"
	"errors"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog/catalogdb"
	"github.com/purser-registry/purser/internal/fault"
)

type damagedError struct{ error }

func (d damagedError) Unwrap() error { return d.error }

// IsDamaged reports whether a NotFound is about a file that is there, but whose bytes are damaged.
// A repair may come through any package, so nothing says when such an answer stops being true.
func IsDamaged(err error) bool {
	_, is := errors.AsType[damagedError](err)
	return is
}

// checkIntact makes a damaged blob a miss, so that a client that has the bytes sends them again. No
// miss is cached, so a repair through one package shows at once in all the others.
func checkIntact(row catalogdb.Blob, name string) error {
	if row.DamagedAt == nil {
		return nil
	}
	return damagedError{fault.New(fault.NotFound, "%s is damaged in storage; publish the same bytes again to repair it", name)}
}

// repairSealed reports whether a publication repeats a sealed version and brings the bytes of a
// damaged file of it. It takes those bytes, and changes nothing else.
func (tx *Tx) repairSealed(ctx context.Context, publication Publication) (bool, error) {
	if publication.Version == nil || publication.Version.Identity != Sealed || tx.Package.LiveVersions == 0 {
		return false, nil
	}
	damaged, err := tx.queries.DamagedFiles(ctx, catalogdb.DamagedFilesParams{PackageID: tx.Package.ID, Version: publication.Version.Name})
	if err != nil {
		return false, err
	}
	repairs := map[blobKey]*blob.Upload{}
	for _, row := range damaged {
		for _, file := range publication.Files {
			if file.Upload != nil && bytes.Equal(file.Upload.SHA256, row.Sha256) {
				repairs[blobKey(row.Sha256)] = file.Upload
				tx.Audit("file.repair", publication.Version.Name+"/"+row.Name)
			}
		}
	}
	_, err = tx.lockBlobs(ctx, repairs)
	return len(repairs) > 0, err
}
