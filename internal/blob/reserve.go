package blob

import (
	"fmt"
	"io"
	"syscall"
)

// spaceCheckBytes is how much one upload may write between looks at the free space.
const spaceCheckBytes = 1 << 20

// FreeSpace returns how many bytes may still be written to the file system that holds path.
func FreeSpace(path string) (int64, error) {
	var usage syscall.Statfs_t
	err := syscall.Statfs(path, &usage)
	return int64(usage.Bavail) * int64(usage.Bsize), err //nolint:unconvert // the types differ between systems
}

// Reserve makes Put fail as on a full disk while fewer bytes are free. A database on the same disk
// stops when that is really full, and without it nothing can be deleted. Call it before any Put.
func (d *Disk) Reserve(bytes int64) { d.reserve = bytes }

// sparingWriter writes to a file until its disk is down to the reserve.
type sparingWriter struct {
	file    io.Writer
	disk    *Disk
	allowed int
}

func (w *sparingWriter) Write(p []byte) (int, error) {
	if w.allowed -= len(p); w.allowed < 0 && w.disk.reserve > 0 {
		if free, err := FreeSpace(w.disk.root); err == nil && free < w.disk.reserve {
			return 0, fmt.Errorf("%w: %s has %d bytes free, and %d are kept in reserve", syscall.ENOSPC, w.disk.root, free, w.disk.reserve)
		}
		w.allowed = spaceCheckBytes
	}
	return w.file.Write(p)
}
