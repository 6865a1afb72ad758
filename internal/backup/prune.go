package backup

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/purser-registry/purser/internal/blob"
)

// prune removes all but the latest snapshots, and then the blobs that those do not list.
func prune(ctx context.Context, files blob.Files, keep int) error {
	found, err := survey(ctx, files)
	if err != nil {
		return err
	} else if found.unreadable != nil {
		return fmt.Errorf("%w; nothing is pruned until that is mended or removed", found.unreadable)
	}
	old := max(len(found.whole)-keep, 0)
	// A hash's first bytes save memory, and a collision only keeps a file too many.
	needed := map[[8]byte]struct{}{}
	for _, snapshot := range found.whole[old:] {
		err := snapshot.eachBlob(ctx, func(listed *blob.Blob) error {
			needed[[8]byte(listed.SHA256)] = struct{}{}
			return nil
		})
		if err != nil {
			return err
		}
	}
	// Before their blobs, so that a crash leaves no snapshot that cannot be restored.
	for _, snapshot := range found.whole[:old] {
		if err := snapshot.remove(ctx); err != nil {
			return err
		}
	}
	removing, ctx := newTransfer(ctx)
	for first := range blob.Shards {
		removing.Go(func() error { return removeUnneeded(ctx, files, byte(first), needed) })
	}
	return removing.Wait()
}

func (s *Snapshot) remove(ctx context.Context) error {
	if err := s.files.Delete(ctx, s.path(manifestFile)); err != nil {
		return err
	}
	entries, err := s.files.List(ctx, s.path(""))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if err := s.files.Delete(ctx, s.path(entry.Name)); err != nil {
			return err
		}
	}
	return s.files.Delete(ctx, s.path(""))
}

func removeUnneeded(ctx context.Context, files blob.Files, first byte, needed map[[8]byte]struct{}) error {
	present, err := listShard(ctx, files, first)
	for name := range present {
		sum, foreign := hex.DecodeString(name)
		if foreign != nil || len(sum) != sha256.Size {
			continue
		}
		if _, is := needed[[8]byte(sum)]; !is {
			if err := files.Delete(ctx, blobPath(sum)); err != nil {
				return err
			}
		}
	}
	return err
}
