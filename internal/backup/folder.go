// Package backup copies an installation to a folder while it runs, and fills an empty one from there.
//
// A folder holds any number of snapshots, which share their blobs:
//
//	blobs/ab/abcd…             a blob's bytes, named by their SHA-256
//	snapshots/<time>/
//	    manifest.json          the schema's version, the tables and the sequences
//	    <table>.copy.zst       a table's rows, in COPY's text format
//	    blobs.list.zst         the storage key, SHA-256 and size of each blob in storage
//	work/                      what is being written, until it is whole and renamed
package backup

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/postgres"
)

const (
	formatVersion = 1
	nameLayout    = "20060102T150405.000Z"
	manifestFile  = "manifest.json"
	blobListFile  = "blobs.list.zst"
)

// Folder is the path of a backup.
type Folder string

func (f Folder) path(parts ...string) string {
	return filepath.Join(append([]string{string(f)}, parts...)...)
}

func (f Folder) blobPath(sum []byte) string {
	name := hex.EncodeToString(sum)
	return f.path("blobs", name[:2], name)
}

// Snapshot is the installation at one moment.
type Snapshot struct {
	Name string `json:"-"`
	dir  string

	Format         int             `json:"format"`
	Schema         postgres.Schema `json:"schema"`
	KeyFingerprint []byte          `json:"keyFingerprint"`
	Key            access.Key      `json:"secretKey,omitempty"`
	// Blobs and Bytes count what is in storage rather than in rows.
	Blobs     int64            `json:"blobs"`
	Bytes     int64            `json:"bytes"`
	Tables    []table          `json:"tables"`
	Sequences map[string]int64 `json:"sequences"`
}

// Snapshots lists the names of the snapshots, oldest first.
func (f Folder) Snapshots() (names []string, err error) {
	entries, err := os.ReadDir(f.path("snapshots"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if _, err := time.Parse(nameLayout, entry.Name()); err == nil {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

// Open returns the named snapshot, or with no name the latest.
func (f Folder) Open(name string) (*Snapshot, error) {
	names, err := f.Snapshots()
	switch {
	case err != nil:
		return nil, err
	case len(names) == 0:
		return nil, fmt.Errorf("there is no finished backup in %s; name the folder that purser backup was given", f)
	case name == "":
		name = names[len(names)-1]
	case !slices.Contains(names, name):
		return nil, fmt.Errorf("there is no snapshot %q in %s; the latest is %s", name, f.path("snapshots"), names[len(names)-1])
	}
	snapshot := &Snapshot{Name: name, dir: f.path("snapshots", name)}
	manifest, err := os.ReadFile(filepath.Join(snapshot.dir, manifestFile))
	if err == nil {
		err = json.Unmarshal(manifest, snapshot)
	}
	if err != nil {
		return nil, fmt.Errorf("the %s of snapshot %s cannot be read: %w", manifestFile, name, err)
	}
	if snapshot.Format != formatVersion {
		return nil, fmt.Errorf("snapshot %s is in format %d, and this purser reads format %d: upgrade purser", name, snapshot.Format, formatVersion)
	}
	return snapshot, nil
}

func (s *Snapshot) write(name string, fill func(io.Writer) error) error {
	return writeFile(filepath.Join(s.dir, name), func(file io.Writer) error {
		packer, err := zstd.NewWriter(file, zstd.WithEncoderConcurrency(1), zstd.WithZeroFrames(true))
		if err != nil {
			return err
		}
		return errors.Join(fill(packer), packer.Close())
	})
}

// read fails at the end of a file whose checksum is wrong.
func (s *Snapshot) read(name string, use func(io.Reader) error) error {
	file, err := os.Open(filepath.Join(s.dir, name))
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
func (s *Snapshot) eachBlob(visit func(*blob.Blob) error) error {
	const layout = "%s\t%x\t%d"
	damaged := fmt.Errorf("%s is damaged", filepath.Join(s.dir, blobListFile))
	return s.read(blobListFile, func(list io.Reader) error {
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
			return damaged
		}
		return nil
	})
}

// writeFile returns once the content is durable. The name is not, until its folder is synced.
func writeFile(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(struct{ io.Writer }{file}, 256<<10)
	if err = fill(buffered); err == nil {
		err = errors.Join(buffered.Flush(), file.Sync())
	}
	return errors.Join(err, file.Close())
}
