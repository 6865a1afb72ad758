package backup

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"

	"github.com/purser-registry/purser/internal/blob"
)

// prune removes all but the latest snapshots, and then the blobs that those do not list.
func (f Folder) prune(keep int) error {
	names, err := f.Snapshots()
	if err != nil {
		return err
	}
	old := max(len(names)-keep, 0)
	// A hash's first bytes save memory, and a collision only keeps a file too many.
	needed := map[[8]byte]struct{}{}
	for _, name := range names[old:] {
		snapshot, err := f.Open(name)
		if err != nil {
			return err
		}
		err = snapshot.eachBlob(func(listed *blob.Blob) error {
			needed[[8]byte(listed.SHA256)] = struct{}{}
			return nil
		})
		if err != nil {
			return err
		}
	}
	// Whole, and before their blobs, so that a crash leaves no snapshot that cannot be restored.
	for _, name := range names[:old] {
		if err := os.Rename(f.path("snapshots", name), f.path("work", name)); err != nil {
			return err
		}
	}
	if err := blob.SyncFolder(f.path("snapshots")); err != nil {
		return err
	}
	for _, shard := range f.shards() {
		if err := removeUnneeded(shard, needed); err != nil {
			return err
		}
	}
	return nil
}

func removeUnneeded(shard string, needed map[[8]byte]struct{}) error {
	entries, err := os.ReadDir(shard)
	for _, entry := range entries {
		sum, foreign := hex.DecodeString(entry.Name())
		if foreign != nil || len(sum) != sha256.Size {
			continue
		}
		if _, is := needed[[8]byte(sum)]; !is {
			if err := os.Remove(filepath.Join(shard, entry.Name())); err != nil {
				return err
			}
		}
	}
	return err
}
