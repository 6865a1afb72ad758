package blob

import (
	"cmp"
	"fmt"
	"io"
	"syscall"
)

// spaceCheckBytes is how much one upload may write between looks at the free space.
const spaceCheckBytes = 1 << 20

// FreeSpace returns how many bytes may still be written to the file system that holds path.
func FreeSpace(path string) (int64, error) {
	space, err := SpaceAt(path)
	return space.Free, err
}

// Space is the size of a file system, and what may still be written to it.
type Space struct {
	// Device tells it from the machine's other file systems.
	Device uint64
	// Used and Free leave out what only root may write.
	Total, Used, Free int64
}

// SpaceAt measures the file system that holds path.
func SpaceAt(path string) (Space, error) {
	var file syscall.Stat_t
	var usage syscall.Statfs_t
	if err := cmp.Or(syscall.Stat(path, &file), syscall.Statfs(path, &usage)); err != nil {
		return Space{}, fmt.Errorf("measure the disk of %s: %w", path, err)
	}
	block, device := int64(usage.Bsize), uint64(file.Dev) //nolint:unconvert // the types differ between systems
	return Space{Device: device, Total: int64(usage.Blocks) * block, Used: int64(usage.Blocks-usage.Bfree) * block, Free: int64(usage.Bavail) * block}, nil
}

// Reserved returns what Reserve was given.
func (d *Disk) Reserved() int64 { return d.reserve }

// Reserve makes Put fail as on a full disk while fewer bytes are free. A database on the same disk
// stops when that is really full, and without it nothing can be deleted. Call it before any Put.
func (d *Disk) Reserve(bytes int64) { d.reserve = bytes }

// Sparing returns a writer to a file in dir that, after the first exempt bytes, fails as on a full
// disk while fewer than reserve are free.
func Sparing(file io.Writer, dir string, reserve int64, exempt int) io.Writer {
	return &sparingWriter{file: file, dir: dir, reserve: reserve, allowed: exempt}
}

type sparingWriter struct {
	file    io.Writer
	dir     string
	reserve int64
	allowed int
}

func (w *sparingWriter) Write(p []byte) (int, error) {
	if w.allowed -= len(p); w.allowed < 0 && w.reserve > 0 {
		if free, err := FreeSpace(w.dir); err == nil && free < w.reserve {
			return 0, fmt.Errorf("%w: %s has %d bytes free, and %d are kept in reserve", syscall.ENOSPC, w.dir, free, w.reserve)
		}
		w.allowed = spaceCheckBytes
	}
	return w.file.Write(p)
}
