package blob

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
)

const (
	copyBufferSize = 256 << 10
	writebackBytes = 8 << 20
)

// Disk keeps each blob's bytes in a file named by its key, in a folder named by the key's first
// two characters. A key is written once, so there is no temporary file to rename.
type Disk struct {
	Folder
	reserve int64
}

// OpenDisk prepares the folder root for blobs.
func OpenDisk(root string) (*Disk, error) {
	for shard := range Shards {
		if err := os.MkdirAll(filepath.Join(root, shardName(shard)), 0o700); err != nil {
			return nil, err
		}
	}
	return &Disk{Folder: Folder(root)}, errors.Join(syncFolder(root), syncFolder(filepath.Dir(root)))
}

// Put returns once the bytes and their name would survive a power cut.
func (d *Disk) Put(_ context.Context, key string, content io.Reader) error {
	file, err := os.OpenFile(d.path(nameOf(key)), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if err = d.fill(file, content); err == nil {
		err = file.Sync()
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return syncFolder(filepath.Dir(file.Name()))
}

// fill copies content into a file. Of a large one, reading (and so hashing), writing and the disk's own work overlap.
func (d *Disk) fill(file *os.File, content io.Reader) error {
	sparing, buffer := Sparing(file, d.String(), d.reserve, 0), make([]byte, copyBufferSize)
	if copied, err := io.CopyBuffer(sparing, io.LimitReader(content, writebackBytes), buffer); err != nil || copied < writebackBytes {
		return err
	}
	rest, feed := io.Pipe()
	// For a panic in content, which would leave the writer waiting.
	defer func() { _ = feed.Close() }()
	var writing errgroup.Group
	writing.Go(func() (err error) {
		own := make([]byte, copyBufferSize)
		for copied := int64(writebackBytes); err == nil && copied == writebackBytes; {
			startWriteback(file)
			copied, err = io.CopyBuffer(sparing, io.LimitReader(rest, writebackBytes), own)
		}
		rest.CloseWithError(err)
		return err
	})
	_, err := io.CopyBuffer(feed, content, buffer)
	_ = feed.Close()
	return cmp.Or(err, writing.Wait())
}

// Open returns the file itself, so that it can be sent with sendfile.
func (d *Disk) Open(_ context.Context, key string, _ int64) (io.ReadSeekCloser, error) {
	return os.Open(d.path(nameOf(key)))
}

// Size implements Storage.
func (d *Disk) Size(_ context.Context, key string) (int64, error) {
	info, err := os.Stat(d.path(nameOf(key)))
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

// Remove implements Storage.
func (d *Disk) Remove(ctx context.Context, key string) error { return d.Delete(ctx, nameOf(key)) }

// Keys implements Storage.
func (d *Disk) Keys(_ context.Context, shard int) (keys []string, err error) {
	entries, err := os.ReadDir(d.path(shardName(shard)))
	for _, entry := range entries {
		if inShard(entry.Name(), shard) && !entry.IsDir() {
			keys = append(keys, entry.Name())
		}
	}
	return keys, err
}
