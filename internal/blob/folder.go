package blob

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// Folder is Files on a disk. A Write that is killed leaves a file whose name begins with a dot.
type Folder string

func (f Folder) String() string { return string(f) }

func (f Folder) path(name string) string { return filepath.Join(string(f), filepath.FromSlash(name)) }

// List implements Files.
func (f Folder) List(_ context.Context, folder string) (entries []Entry, err error) {
	found, err := os.ReadDir(f.path(folder))
	for _, each := range found {
		info, err := each.Info()
		if err != nil {
			return nil, err
		}
		entries = append(entries, Entry{Name: each.Name(), Stamp: fmt.Sprintf("%d/%d", info.Size(), info.ModTime().UnixNano())})
	}
	return entries, unlessAbsent(err)
}

// Read implements Files.
func (f Folder) Read(_ context.Context, name string) (io.ReadCloser, error) {
	return os.Open(f.path(name))
}

// Write implements Files.
func (f Folder) Write(_ context.Context, name string, content io.Reader) error {
	folder := filepath.Dir(f.path(name))
	if err := makeFolder(folder); err != nil {
		return err
	}
	file, err := renameio.NewPendingFile(f.path(name), renameio.WithTempDir(folder), renameio.WithPermissions(0o600))
	if err != nil {
		return err
	}
	defer func() { _ = file.Cleanup() }()
	buffered := bufio.NewWriterSize(struct{ io.Writer }{file}, copyBufferSize)
	if _, err := buffered.ReadFrom(content); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	if err := file.CloseAtomicallyReplace(); err != nil {
		return err
	}
	return syncFolder(folder)
}

// Delete implements Files.
func (f Folder) Delete(_ context.Context, name string) error {
	return unlessAbsent(os.Remove(f.path(name)))
}

func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// makeFolder is MkdirAll that makes each new name durable.
func makeFolder(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := makeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	if err := os.MkdirAll(path, 0o700); err != nil {
		return err
	}
	return syncFolder(filepath.Dir(path))
}

// syncFolder makes the names in a folder durable.
func syncFolder(path string) error {
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
