package blob

import (
	"context"
	"errors"
	"io"
	"io/fs"
)

// Files is a tree of named files, in a folder or in a bucket. Names have slashes on every system.
type Files interface {
	// List returns what is directly in a folder, which need not exist. The root is "".
	List(ctx context.Context, folder string) ([]Entry, error)
	// Read returns fs.ErrNotExist for a file that is not there.
	Read(ctx context.Context, name string) (io.ReadCloser, error)
	// Write replaces a file whole or not at all, and durably. It returns content's own errors unchanged.
	Write(ctx context.Context, name string, content io.Reader) error
	// Delete removes a file or an empty folder, if it is there.
	Delete(ctx context.Context, name string) error
	// String says where the files are, and holds no secret.
	String() string
}

// Entry is a file or a folder.
type Entry struct {
	Name string
	// Stamp changes with a file's size or time.
	Stamp string
}

// ReadSmall returns a file that is fit for memory, or nothing if it is not there.
func ReadSmall(ctx context.Context, files Files, name string) ([]byte, error) {
	file, err := files.Read(ctx, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}
