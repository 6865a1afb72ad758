package catalog

import (
	"context"
	"encoding/hex"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog/catalogdb"
	"github.com/purser-registry/purser/internal/events"
)

// A remote repository publishes what it fetches like any other, but in the order in which clients
// ask: an index before its children, and a manifest before its layers.

// Keep is Write for what a remote repository has fetched. Nobody made that change, so it is not audited.
func (c *Catalog) Keep(ctx context.Context, target Target, write func(*Tx) error) error {
	return c.Write(ctx, events.System(), target, func(tx *Tx) error {
		err := write(tx)
		tx.events, tx.invalidate = nil, true
		return err
	})
}

// Supply gives a blob to the live versions that name it and lack it. If none does, it becomes a hold.
func (tx *Tx) Supply(ctx context.Context, upload *blob.Upload) error {
	if err := tx.beginPush(ctx); err != nil {
		return err
	}
	lacking, err := tx.queries.FilesLacking(ctx, catalogdb.FilesLackingParams{
		PackageID: tx.Package.ID, Digests: []string{upload.Digest(), "sha512:" + hex.EncodeToString(upload.SHA512)},
	})
	key := blobKey(upload.SHA256)
	if err != nil {
		return err
	} else if len(lacking) == 0 {
		return tx.hold(ctx, key, upload)
	}
	blobID, err := tx.attachOne(ctx, key, upload)
	if err != nil {
		return err
	}
	versions, err := tx.queries.SupplyFiles(ctx, catalogdb.SupplyFilesParams{Ids: lacking, BlobID: blobID})
	if err != nil {
		return err
	}
	return tx.measureVersions(ctx, versions...)
}
