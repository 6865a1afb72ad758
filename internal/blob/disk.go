package blob

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"
	"golang.org/x/sync/errgroup"
)

const (
	copyBufferSize = 256 << 10
	writebackBytes = 8 << 20
)

// Disk keeps each blob's bytes in a file named by its key, in a folder named by the key's first
// two characters. A key is written once, so there is no temporary file to rename.
type Disk struct {
	root    string
	reserve int64
}

// OpenDisk prepares the folder root for blobs.
func OpenDisk(root string) (*Disk, error) {
	for shard := range Shards {
		if err := os.MkdirAll(filepath.Join(root, shardName(shard)), 0o700); err != nil {
			return nil, err
		}
	}
	return &Disk{root: root}, errors.Join(SyncFolder(root), SyncFolder(filepath.Dir(root)))
}

func (d *Disk) String() string { return d.root }

func (d *Disk) path(key string) string { return filepath.Join(d.root, key[:2], key) }

// Put returns once the bytes and their name would survive a power cut.
func (d *Disk) Put(_ context.Context, key string, content io.Reader) error {
	file, err := os.OpenFile(d.path(key), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if err = d.fill(file, content); err == nil {
		err = file.Sync()
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return SyncFolder(filepath.Dir(file.Name()))
}

// fill copies content into a file. Of a large one, reading (and so hashing), writing and the disk's own work overlap.
func (d *Disk) fill(file *os.File, content io.Reader) error {
	sparing, buffer := Sparing(file, d.root, d.reserve, 0), make([]byte, copyBufferSize)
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
	return os.Open(d.path(key))
}

// Size implements Storage.
func (d *Disk) Size(_ context.Context, key string) (int64, error) {
	info, err := os.Stat(d.path(key))
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

// Remove implements Storage.
func (d *Disk) Remove(_ context.Context, key string) error {
	if err := os.Remove(d.path(key)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Keys implements Storage.
func (d *Disk) Keys(_ context.Context, shard int) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		entries, err := os.ReadDir(filepath.Join(d.root, shardName(shard)))
		var keys []string
		for _, entry := range entries {
			if inShard(entry.Name(), shard) && !entry.IsDir() {
				keys = append(keys, entry.Name())
			}
		}
		yield(keys, err)
	}
}

// Owner implements Storage.
func (d *Disk) Owner(context.Context) (string, error) {
	owner, err := os.ReadFile(filepath.Join(d.root, ownerFile))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return strings.TrimSpace(string(owner)), err
}

// SetOwner implements Storage.
func (d *Disk) SetOwner(_ context.Context, owner string) error {
	if err := renameio.WriteFile(filepath.Join(d.root, ownerFile), []byte(owner+"\n"), 0o600); err != nil {
		return err
	}
	return SyncFolder(d.root)
}

// SyncFolder makes the names in a folder durable.
func SyncFolder(path string) error {
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
