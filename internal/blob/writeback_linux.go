package blob

import (
	"os"

	"golang.org/x/sys/unix"
)

// startWriteback sends a file's unwritten pages to the disk without waiting for them. Any failure
// shows again in Sync.
func startWriteback(file *os.File) {
	_ = unix.SyncFileRange(int(file.Fd()), 0, 0, unix.SYNC_FILE_RANGE_WRITE)
}
