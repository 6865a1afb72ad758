package blob

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"
)

// Shards is how many parts storage is listed in.
const Shards = 256

const (
	copyBufferSize = 256 << 10
	ownerFile      = "owner"
)

// Disk keeps each blob's bytes in a file named by its key, in a folder named by the key's first
// two characters. A key is written once, so there is no temporary file to rename.
type Disk struct {
	root string
}

// OpenDisk prepares the folder root for blobs.
func OpenDisk(root string) (*Disk, error) {
	for shard := range Shards {
		if err := os.MkdirAll(filepath.Join(root, shardName(shard)), 0o700); err != nil {
			return nil, err
		}
	}
	return &Disk{root: root}, errors.Join(syncFolder(root), syncFolder(filepath.Dir(root)))
}

func shardName(shard int) string { return fmt.Sprintf("%02x", shard) }

func (d *Disk) path(key string) string { return filepath.Join(d.root, key[:2], key) }

// put returns once the bytes and their name would survive a power cut.
func (d *Disk) put(key string, content io.Reader) error {
	file, err := os.OpenFile(d.path(key), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	// Hiding the file's ReadFrom keeps it from copying through a smaller buffer of its own.
	_, err = io.CopyBuffer(struct{ io.Writer }{file}, content, make([]byte, copyBufferSize))
	if err == nil {
		err = file.Sync()
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return syncFolder(filepath.Dir(file.Name()))
}

func (d *Disk) open(key string) (io.ReadSeekCloser, error) {
	return os.Open(d.path(key))
}

func (d *Disk) remove(key string) error {
	if err := os.Remove(d.path(key)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// keys leaves out whatever else someone has put in a shard's folder.
func (d *Disk) keys(shard int) ([]string, error) {
	entries, err := os.ReadDir(filepath.Join(d.root, shardName(shard)))
	var keys []string
	for _, entry := range entries {
		if isKey(entry.Name()) && strings.HasPrefix(entry.Name(), shardName(shard)) && !entry.IsDir() {
			keys = append(keys, entry.Name())
		}
	}
	return keys, err
}

// owner is the database that the blobs belong to, or empty.
func (d *Disk) owner() (string, error) {
	owner, err := os.ReadFile(filepath.Join(d.root, ownerFile))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return strings.TrimSpace(string(owner)), err
}

func (d *Disk) setOwner(owner string) error {
	if err := renameio.WriteFile(filepath.Join(d.root, ownerFile), []byte(owner+"\n"), 0o600); err != nil {
		return err
	}
	return syncFolder(d.root)
}

func syncFolder(path string) error {
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
