package catalog

import (
	"context"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog/catalogdb"
)

// Evict removes cached items for good: they can be fetched again, and the trash would keep their bytes.
func (tx *Tx) Evict(ctx context.Context, kind ItemKind, items []Item) error {
	if len(items) == 0 {
		return nil
	}
	if err := tx.announce(ctx, kind, "evict", items); err != nil {
		return err
	}
	return tx.removeLive(ctx, kind, idsOf(items))
}

// Destroy deletes and purges at once some versions or files, which the caller has found nothing to keep.
func (tx *Tx) Destroy(ctx context.Context, kind ItemKind, items []Item) error {
	if err := tx.announce(ctx, kind, "delete", items); err != nil {
		return err
	}
	for _, each := range items {
		tx.Audit(kind.action("purge"), each.Name)
	}
	return tx.removeLive(ctx, kind, idsOf(items))
}

// CollectFreed collects, without a grace period, the blobs of which this transaction took the last holder.
func (tx *Tx) CollectFreed(ctx context.Context) ([]blob.Blob, error) {
	collected, err := blob.CollectLocked(ctx, tx, tx.freed)
	for _, each := range collected {
		tx.Delta.DeduplicatedBytes -= each.Size
	}
	return collected, err
}

func (tx *Tx) removeLive(ctx context.Context, kind ItemKind, ids []int64) error {
	if kind == FileKind {
		versions, err := tx.queries.VersionsOfFiles(ctx, ids)
		if err != nil {
			return err
		}
		if err := tx.removeContent(ctx, tx.Package.ID, nil, ids); err != nil {
			return err
		}
		return tx.measureVersions(ctx, versions...)
	}
	tx.countLive(-int64(len(ids)))
	parents, err := tx.queries.UnlinkChildren(ctx, ids)
	if err != nil {
		return err
	}
	if err := tx.later.MeasureIndexes(ctx, parents); err != nil {
		return err
	}
	return tx.removeContent(ctx, tx.Package.ID, ids, nil)
}

// removeContent deletes versions and files of one package, live or trashed, for good, and the package if
// nothing else is in it. A transaction may call it once: a second call would lock blobs out of order.
func (tx *Tx) removeContent(ctx context.Context, packageID int64, versionIDs, fileIDs []int64) error {
	if err := tx.later.ReusePlans(ctx); err != nil {
		return err
	}
	blobs, err := tx.queries.BlobsOf(ctx, catalogdb.BlobsOfParams{VersionIds: versionIDs, FileIds: fileIDs})
	if err != nil {
		return err
	}
	if tx.declared != nil {
		if err := tx.later.LockBlobsAtOnce(ctx, catalogdb.LockBlobsAtOnceParams{NamespaceID: tx.Repository.Namespace.ID, Ids: blobs}); err != nil {
			return err
		}
	}
	if err := tx.later.LockBlobsByID(ctx, blobs); err != nil {
		return err
	}
	tx.invalidate = true
	if err := tx.later.RemoveFiles(ctx, fileIDs); err != nil {
		return err
	}
	if err := tx.removeVersions(ctx, versionIDs); err != nil {
		return err
	}
	if err := tx.credit(ctx, packageID, blobs); err != nil {
		return err
	}
	return tx.later.RemovePackageIfEmpty(ctx, packageID)
}

func (tx *Tx) removeVersions(ctx context.Context, ids []int64) error {
	if len(ids) == 0 {
		return nil
	}
	if err := tx.later.EmptyVersions(ctx, ids); err != nil {
		return err
	}
	tx.Delta.Components -= int64(len(ids))
	return tx.later.RemoveVersions(ctx, ids)
}
