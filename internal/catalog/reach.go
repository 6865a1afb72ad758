package catalog

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog/catalogdb"
)

// blobKey is a blob's SHA-256, as a string so that it can key a map.
type blobKey string

// lockBlobs locks blobs in the order of their digests, and returns their IDs. A key with an upload
// is created if need be; one without is left out of the result if the namespace lacks it.
func (tx *Tx) lockBlobs(ctx context.Context, wanted map[blobKey]*blob.Upload) (map[blobKey]int64, error) {
	namespaceID := tx.Repository.Namespace.ID
	ids := make(map[blobKey]int64, len(wanted))
	var existing [][]byte
	lockExisting := func() error {
		if len(existing) == 0 {
			return nil
		}
		rows, err := tx.queries.LockBlobs(ctx, catalogdb.LockBlobsParams{NamespaceID: namespaceID, Sums: existing})
		for _, row := range rows {
			ids[blobKey(row.Sha256)] = row.ID
		}
		existing = nil
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(wanted)) {
		upload := wanted[key]
		if upload == nil {
			existing = append(existing, []byte(key))
			continue
		}
		if err := lockExisting(); err != nil {
			return nil, err
		}
		id, created, err := upload.Claim(ctx, tx, namespaceID)
		if err != nil {
			return nil, err
		}
		ids[key] = id
		if created {
			tx.Delta.DeduplicatedBytes += upload.Size
		}
	}
	return ids, lockExisting()
}

// keysOf returns the key of each digest's blob. A SHA-512 digest that the namespace lacks gets none.
func (tx *Tx) keysOf(ctx context.Context, digests []string) (map[string]blobKey, error) {
	keys := make(map[string]blobKey, len(digests))
	var long [][]byte
	for _, digest := range digests {
		sum, err := blob.ParseDigest(digest)
		if err != nil {
			return nil, err
		}
		if len(sum) == sha256.Size {
			keys[digest] = blobKey(sum)
		} else {
			long = append(long, sum)
		}
	}
	if len(long) == 0 {
		return keys, nil
	}
	rows, err := tx.queries.BlobsBySHA512(ctx, catalogdb.BlobsBySHA512Params{NamespaceID: tx.Repository.Namespace.ID, Sums: long})
	for _, row := range rows {
		keys["sha512:"+hex.EncodeToString(row.Sha512)] = blobKey(row.Sha256)
	}
	return keys, err
}

// Detach runs remove, which deletes file rows of one package, live or trashed, and settles the
// books for the blobs that they named. A transaction may call it once: a second call would lock
// blobs out of order.
func (tx *Tx) Detach(ctx context.Context, packageID int64, blobIDs []int64, remove func() error) error {
	if err := tx.queries.LockBlobsByID(ctx, blobIDs); err != nil {
		return err
	}
	tx.invalidate = true
	return tx.rewire(ctx, packageID, blobIDs, remove)
}

// rewire runs change, and charges or credits each scope that a blob has entered or left. The blobs
// were locked by an earlier statement: in the locking one, two first attaches would both charge.
func (tx *Tx) rewire(ctx context.Context, packageID int64, blobIDs []int64, change func() error) error {
	params := catalogdb.ReachParams{RepositoryID: tx.Repository.ID, PackageID: packageID, Ids: blobIDs}
	before, err := tx.queries.Reach(ctx, params)
	if err != nil {
		return err
	}
	if err := change(); err != nil {
		return err
	}
	after, err := tx.queries.Reach(ctx, params)
	if err != nil {
		return err
	}
	var packageBytes int64
	var wronglyMarked []int64
	for i, now := range after {
		tx.Delta.SizeBytes += movement(before[i].InRepository, now.InRepository, now.SizeBytes)
		packageBytes += movement(before[i].InPackage, now.InPackage, now.SizeBytes)
		if now.Marked == now.InNamespace {
			wronglyMarked = append(wronglyMarked, now.ID)
		}
	}
	if len(wronglyMarked) > 0 {
		if err := tx.queries.MarkBlobs(ctx, wronglyMarked); err != nil {
			return err
		}
	}
	if tx.Package != nil && tx.Package.ID == packageID {
		tx.settlement.SizeBytes += packageBytes
		return nil
	}
	return tx.queries.SettlePackage(ctx, catalogdb.SettlePackageParams{ID: packageID, SizeBytes: packageBytes})
}

func movement(was, is bool, size int64) int64 {
	switch {
	case is && !was:
		return size
	case was && !is:
		return -size
	}
	return 0
}
