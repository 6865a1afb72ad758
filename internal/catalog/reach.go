package catalog

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog/catalogdb"
)

// blobKey is a blob's SHA-256, as a string so that it can key a map.
type blobKey string

func (k blobKey) digest() string { return "sha256:" + hex.EncodeToString([]byte(k)) }

// lockedBlob is a blob that no other transaction can attach, detach or collect.
type lockedBlob struct {
	id, size int64
	created  bool
}

// lockBlobs locks blobs in the order of their digests. A key with an upload is created if need be;
// one without is left out of the result if the namespace lacks it.
func (tx *Tx) lockBlobs(ctx context.Context, wanted map[blobKey]*blob.Upload) (map[blobKey]lockedBlob, error) {
	namespaceID := tx.Repository.Namespace.ID
	locked := make(map[blobKey]lockedBlob, len(wanted))
	var existing [][]byte
	lockExisting := func() error {
		if len(existing) == 0 {
			return nil
		}
		if tx.declared != nil {
			if err := tx.later.LockBlobsAtOnce(ctx, catalogdb.LockBlobsAtOnceParams{NamespaceID: namespaceID, Sums: existing}); err != nil {
				return err
			}
		}
		rows, err := tx.queries.LockBlobs(ctx, catalogdb.LockBlobsParams{NamespaceID: namespaceID, Sums: existing})
		for _, row := range rows {
			locked[blobKey(row.Sha256)] = lockedBlob{id: row.ID, size: row.SizeBytes}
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
		if declared, ok := tx.declared[key]; ok {
			locked[key] = declared
			continue
		} else if tx.declared != nil {
			return nil, fmt.Errorf("the upload %s was not given to WriteMany", key.digest())
		}
		if err := lockExisting(); err != nil {
			return nil, err
		}
		id, created, err := upload.Claim(ctx, tx, namespaceID)
		if err != nil {
			return nil, err
		}
		locked[key] = lockedBlob{id: id, size: upload.Size, created: created}
		if created {
			tx.Delta.DeduplicatedBytes += upload.Size
		}
	}
	return locked, lockExisting()
}

// declare locks the blobs of uploads ahead of the packages that are to attach them. Those that it makes
// count as unreferenced until one does.
func (tx *Tx) declare(ctx context.Context, uploads []*blob.Upload) (map[blobKey]lockedBlob, error) {
	wanted := make(map[blobKey]*blob.Upload, len(uploads))
	for _, upload := range uploads {
		wanted[blobKey(upload.SHA256)] = upload
	}
	locked, err := tx.lockBlobs(ctx, wanted)
	if err != nil {
		return nil, err
	}
	var created []int64
	for key, each := range locked {
		if each.created {
			created, locked[key] = append(created, each.id), lockedBlob{id: each.id, size: each.size}
		}
	}
	return locked, blob.MarkUnreferenced(ctx, tx.Later(), created, true)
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

// reach says by blob ID what reaches each blob now. It is asked in a later statement than the one
// that locked them: in that one, two first attaches would both be charged.
type reach map[int64]catalogdb.ReachRow

func (tx *Tx) reachOf(ctx context.Context, packageID int64, blobIDs []int64) (reach, error) {
	if len(blobIDs) == 0 {
		return nil, nil
	}
	rows, err := tx.queries.Reach(ctx, catalogdb.ReachParams{RepositoryID: tx.Repository.ID, PackageID: packageID, Ids: blobIDs})
	found := make(reach, len(rows))
	for _, row := range rows {
		found[row.ID] = row
	}
	return found, err
}

// reachBefore leaves out the blobs that this transaction made, which nothing can reach yet.
func (tx *Tx) reachBefore(ctx context.Context, blobs ...lockedBlob) (reach, error) {
	var older []int64
	for _, each := range blobs {
		if !each.created {
			older = append(older, each.id)
		}
	}
	return tx.reachOf(ctx, tx.Package.ID, older)
}

// charge settles the books for distinct blobs that files of the live package are about to name.
func (tx *Tx) charge(ctx context.Context, before reach, blobs ...lockedBlob) error {
	var marked []int64
	for _, each := range blobs {
		was := before[each.id]
		if !was.InRepository {
			tx.Delta.SizeBytes += each.size
		}
		if !was.InPackage {
			tx.settlement.SizeBytes += each.size
		}
		if was.Marked {
			marked = append(marked, each.id)
		}
	}
	return blob.MarkUnreferenced(ctx, tx.Later(), marked, false)
}

// attachOne locks a blob and settles the books for it, ahead of the file that is to name it. Without
// an upload it returns NotFound if the namespace lacks the blob.
func (tx *Tx) attachOne(ctx context.Context, key blobKey, upload *blob.Upload) (blobID int64, err error) {
	locked, err := tx.lockBlobs(ctx, map[blobKey]*blob.Upload{key: upload})
	if err != nil {
		return 0, err
	} else if len(locked) == 0 {
		return 0, blobNotFound(key.digest())
	}
	before, err := tx.reachBefore(ctx, locked[key])
	if err != nil {
		return 0, err
	}
	return locked[key].id, tx.charge(ctx, before, locked[key])
}

// credit settles the books for locked blobs that files of a package have just ceased to name.
func (tx *Tx) credit(ctx context.Context, packageID int64, blobIDs []int64) error {
	after, err := tx.reachOf(ctx, packageID, blobIDs)
	if err != nil {
		return err
	}
	var packageBytes int64
	var unreferenced []int64
	for id, now := range after {
		if !now.InRepository {
			tx.Delta.SizeBytes -= now.SizeBytes
		}
		if !now.InPackage {
			packageBytes -= now.SizeBytes
		}
		if !now.InNamespace {
			unreferenced = append(unreferenced, id)
		}
	}
	tx.freed = append(tx.freed, unreferenced...)
	if err := blob.MarkUnreferenced(ctx, tx.Later(), unreferenced, true); err != nil {
		return err
	}
	if tx.Package != nil && tx.Package.ID == packageID {
		tx.settlement.SizeBytes += packageBytes
		return nil
	}
	return tx.later.SettlePackage(ctx, catalogdb.SettlePackageParams{ID: packageID, SizeBytes: packageBytes})
}
