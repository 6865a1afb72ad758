// Package backup copies an installation to a folder or a bucket while it runs, and fills an empty one from there.
//
// A backup holds any number of snapshots, which share their blobs:
//
//	blobs/ab/abcd…             a blob's bytes, named by their SHA-256
//	checked/ab                 the size and time of each of those files when it was last found whole
//	snapshots/<time>/
//	    <table>.copy.zst       a table's rows, in COPY's text format
//	    blobs.list.zst         the storage key, SHA-256 and size of each blob in storage
//	    manifest.json          the schema's version, the tables and the sequences; written last and removed first
package backup

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"time"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/sync/errgroup"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/postgres"
)

const (
	formatVersion = 1
	nameLayout    = "20060102T150405.000Z"
	snapshotsDir  = "snapshots"
	manifestFile  = "manifest.json"
	blobListFile  = "blobs.list.zst"
)

func blobPath(sum []byte) string { return fmt.Sprintf("blobs/%02x/%x", sum[0], sum) }

// Snapshot is the installation at one moment.
type Snapshot struct {
	Name  string `json:"-"`
	files blob.Files

	Format int `json:"format"`
	// Sequence orders the snapshots, whatever the clock said. Those that have none come first, by name.
	Sequence       int64           `json:"sequence"`
	Origin         origin          `json:"origin"`
	Schema         postgres.Schema `json:"schema"`
	KeyFingerprint []byte          `json:"keyFingerprint"`
	Key            access.Key      `json:"secretKey,omitempty"`
	// Blobs and Bytes count what is in storage rather than in rows.
	Blobs     int64            `json:"blobs"`
	Bytes     int64            `json:"bytes"`
	Tables    []table          `json:"tables"`
	Sequences map[string]int64 `json:"sequences"`
}

func (s *Snapshot) path(name string) string { return path.Join(snapshotsDir, s.Name, name) }

// contents is what a backup's folder of snapshots holds.
type contents struct {
	// whole is oldest first.
	whole []*Snapshot
	// unfinished have no manifest.
	unfinished []*Snapshot
	// unreadable has an error for each manifest that is damaged, or of a later format.
	unreadable error
}

func (c contents) latest() *Snapshot {
	if len(c.whole) == 0 {
		return nil
	}
	return c.whole[len(c.whole)-1]
}

func survey(ctx context.Context, files blob.Files) (found contents, err error) {
	entries, err := files.List(ctx, snapshotsDir)
	if err != nil {
		return found, err
	}
	for _, entry := range entries {
		if _, foreign := time.Parse(nameLayout, entry.Name); foreign != nil {
			continue
		}
		snapshot := &Snapshot{Name: entry.Name, files: files}
		manifest, err := blob.ReadSmall(ctx, files, snapshot.path(manifestFile))
		if err != nil {
			return found, err
		} else if manifest == nil {
			found.unfinished = append(found.unfinished, snapshot)
		} else if err := snapshot.decode(manifest); err != nil {
			found.unreadable = errors.Join(found.unreadable, err)
		} else {
			found.whole = append(found.whole, snapshot)
		}
	}
	slices.SortFunc(found.whole, func(a, b *Snapshot) int {
		return cmp.Or(cmp.Compare(a.Sequence, b.Sequence), cmp.Compare(a.Name, b.Name))
	})
	return found, nil
}

func (s *Snapshot) decode(manifest []byte) error {
	if err := json.Unmarshal(manifest, s); err != nil {
		return fmt.Errorf("the %s of snapshot %s cannot be read: %w", manifestFile, s.Name, err)
	} else if s.Format != formatVersion {
		return fmt.Errorf("snapshot %s is in format %d, and this purser reads format %d: upgrade purser", s.Name, s.Format, formatVersion)
	}
	return nil
}

// Open returns the named snapshot, or with no name the latest.
func Open(ctx context.Context, files blob.Files, name string) (*Snapshot, error) {
	found, err := survey(ctx, files)
	if err != nil {
		return nil, err
	}
	named := slices.IndexFunc(found.whole, func(each *Snapshot) bool { return each.Name == name })
	switch {
	case named >= 0:
		return found.whole[named], nil
	case found.unreadable != nil:
		return nil, fmt.Errorf("%w; name another snapshot with --snapshot", found.unreadable)
	case found.latest() == nil:
		return nil, fmt.Errorf("there is no finished backup in %s; name the place that purser backup was given", files)
	case name != "":
		return nil, fmt.Errorf("there is no snapshot %q in %s; the latest is %s", name, files, found.latest().Name)
	}
	return found.latest(), nil
}

func (s *Snapshot) write(ctx context.Context, name string, fill func(io.Writer) error) error {
	packed, feed := io.Pipe()
	packer, err := zstd.NewWriter(feed, zstd.WithEncoderConcurrency(1), zstd.WithZeroFrames(true))
	if err != nil {
		return err
	}
	var writing errgroup.Group
	writing.Go(func() error {
		err := s.files.Write(ctx, s.path(name), packed)
		packed.CloseWithError(err)
		return err
	})
	feed.CloseWithError(errors.Join(fill(packer), packer.Close()))
	return writing.Wait()
}

// read fails at the end of a file whose checksum is wrong.
func (s *Snapshot) read(ctx context.Context, name string, use func(io.Reader) error) error {
	file, err := s.files.Read(ctx, s.path(name))
	if err != nil {
		return err
	}
	defer file.Close()
	unpacker, err := zstd.NewReader(file, zstd.WithDecoderConcurrency(1))
	if err != nil {
		return err
	}
	defer unpacker.Close()
	return use(unpacker)
}

// eachBlob visits the snapshot's blobs until visit fails.
func (s *Snapshot) eachBlob(ctx context.Context, visit func(*blob.Blob) error) error {
	const layout = "%s\t%x\t%d"
	damaged := fmt.Errorf("%s in %s is damaged", s.path(blobListFile), s.files)
	return s.read(ctx, blobListFile, func(list io.Reader) error {
		lines, count := bufio.NewScanner(list), int64(0)
		for ; lines.Scan(); count++ {
			var listed blob.Blob
			_, err := fmt.Sscanf(lines.Text(), layout, &listed.StorageKey, &listed.SHA256, &listed.Size)
			// Sscanf ignores whatever follows the digits of the size.
			whole := err == nil && lines.Text() == fmt.Sprintf(layout, listed.StorageKey, listed.SHA256, listed.Size)
			if !whole || !blob.IsKey(listed.StorageKey) || len(listed.SHA256) != sha256.Size || listed.Size < 0 {
				return damaged
			}
			if err := visit(&listed); err != nil {
				return err
			}
		}
		if lines.Err() != nil || count != s.Blobs {
			return errors.Join(damaged, lines.Err())
		}
		return nil
	})
}
