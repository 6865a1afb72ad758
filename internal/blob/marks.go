package blob

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/blob/blobdb"
	"github.com/purser-registry/purser/internal/postgres"
)

// A blob has two marks: unreferenced, which leads to its collection, and damaged.

// MarkUnreferenced sets or lifts that mark on blobs that tx has locked.
func MarkUnreferenced(ctx context.Context, tx postgres.Tx, ids []int64, unreferenced bool) error {
	if len(ids) == 0 {
		return nil
	}
	return blobdb.New(tx).MarkBlobs(ctx, blobdb.MarkBlobsParams{Ids: ids, Unreferenced: unreferenced})
}

// RepairMarks marks just those of some blobs as unreferenced that are. It fails rather than wait for one.
func RepairMarks(ctx context.Context, tx postgres.Tx, ids []int64) error {
	if len(ids) == 0 {
		return nil
	}
	if err := blobdb.New(tx).LockBlobsAtOnce(ctx, ids); err != nil {
		return err
	}
	return blobdb.New(tx).RepairMarks(ctx, ids)
}

// RewindMarks brings the marks that lie in the future back to now.
func RewindMarks(ctx context.Context, tx postgres.Tx) error { return blobdb.New(tx).RewindMarks(ctx) }

// Collect removes the rows of up to most blobs that have been unreferenced for grace. Their bytes
// are for RemoveDiscarded, once tx has committed.
func Collect(ctx context.Context, tx postgres.Tx, namespaceID int64, grace time.Duration, most int32) ([]Blob, error) {
	rows, err := blobdb.New(tx).CollectBlobs(ctx, blobdb.CollectBlobsParams{NamespaceID: namespaceID, Grace: grace, Most: most})
	collected := make([]Blob, len(rows))
	for i, row := range rows {
		collected[i] = Blob{Size: row.SizeBytes, SHA256: row.Sha256, StorageKey: row.StorageKey}
	}
	return collected, err
}

// LockUnreferenced locks and returns those of some blobs that nothing has held since a time, and that no writer is attaching.
func LockUnreferenced(ctx context.Context, tx postgres.Tx, ids []int64, since time.Time) ([]int64, error) {
	return blobdb.New(tx).LockUnreferenced(ctx, blobdb.LockUnreferencedParams{Ids: ids, Since: since})
}

// CollectLocked is Collect without a grace period, for those of some blobs that tx has locked that are unreferenced.
func CollectLocked(ctx context.Context, tx postgres.Tx, ids []int64) ([]Blob, error) {
	rows, err := blobdb.New(tx).CollectLockedBlobs(ctx, ids)
	collected := make([]Blob, len(rows))
	for i, row := range rows {
		collected[i] = Blob{Size: row.SizeBytes, SHA256: row.Sha256, StorageKey: row.StorageKey}
	}
	return collected, err
}

// MarkDamaged sets or lifts that mark, and returns the slug of the blob's namespace. It returns none if
// the blob's bytes are no longer those that were checked.
func MarkDamaged(ctx context.Context, tx postgres.Tx, id int64, checked *Blob, damaged bool) (namespace string, err error) {
	namespace, err = blobdb.New(tx).SetDamaged(ctx, blobdb.SetDamagedParams{ID: id, Damaged: damaged, StorageKey: checked.StorageKey, Content: checked.Content})
	if errors.Is(err, pgx.ErrNoRows) {
		return "", nil
	}
	return namespace, err
}

// Restored is for rows that were loaded from a backup into the installation with the given ID. If all
// bytes are intact, what was damaged in the original's storage has come from an earlier copy.
func Restored(ctx context.Context, tx postgres.Tx, installationID string, intact bool) error {
	if err := blobdb.New(tx).SetInstallationID(ctx, installationID); err != nil || !intact {
		return err
	}
	return blobdb.New(tx).LiftStoredDamage(ctx)
}

// SizeOf is the size of some blobs together.
func SizeOf(blobs []Blob) (size int64) {
	for _, each := range blobs {
		size += each.Size
	}
	return size
}
