package postgres

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
)

const (
	socketPort = "5432"
	socketName = ".s.PGSQL." + socketPort
)

// socketDirPattern fits the shortest limit on a socket's path (103 bytes, on
// macOS), and has nothing that PostgreSQL or a client would take for a list.
var socketDirPattern = regexp.MustCompile(`^/[\w./+-]{1,87}$`)

// makeSocketDir returns a directory for the socket that only we can enter: the
// cluster's own if its path will do, and otherwise a temporary one.
func (c *cluster) makeSocketDir() (string, error) {
	c.removeSocket()
	if socketDirPattern.MatchString(c.dir) {
		return c.dir, nil
	}
	const prefix, longestSuffix = "purser-socket-", "4294967295"
	parent := os.TempDir()
	if !socketDirPattern.MatchString(filepath.Join(parent, prefix+longestSuffix)) {
		parent = "/tmp"
	}
	dir, err := os.MkdirTemp(parent, prefix)
	if err != nil {
		return "", err
	}
	return dir, os.Symlink(dir, filepath.Join(c.dir, "socket"))
}

// removeSocket clears the socket of a server that has ended, however it did.
func (c *cluster) removeSocket() {
	link := filepath.Join(c.dir, "socket")
	_ = os.Remove(filepath.Join(c.dir, socketName))
	_ = os.Remove(filepath.Join(c.dir, socketName+".lock"))
	// The link in a copy of a running server's directory leads to a socket that
	// is still in use, so the socket's lock file must name this cluster.
	if dir, err := os.Readlink(link); err == nil {
		if c.ownsSocketIn(dir) {
			_ = os.Remove(filepath.Join(dir, socketName))
			_ = os.Remove(filepath.Join(dir, socketName+".lock"))
		}
		_ = os.Remove(dir) // only if empty
	}
	_ = os.RemoveAll(link)
}

func (c *cluster) ownsSocketIn(dir string) bool {
	lock, err := os.ReadFile(filepath.Join(dir, socketName+".lock"))
	return err == nil && bytes.Contains(lock, []byte("\n"+c.data()+"\n"))
}
