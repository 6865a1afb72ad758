package npm

import (
	"archive/tar"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"
)

// maxScannedSize bounds the work on a tarball that unpacks to far more than it takes.
const maxScannedSize = 4 << 30

// hasShrinkwrap reports whether a tarball pins its dependencies, which npm honours only if the
// packument says so. A tarball that does not unpack has none.
func hasShrinkwrap(tarball io.Reader) bool {
	unpacked, err := gzip.NewReader(tarball)
	if err != nil {
		return false
	}
	for archive := tar.NewReader(io.LimitReader(unpacked, maxScannedSize)); ; {
		entry, err := archive.Next()
		if err != nil {
			return false
		}
		// Clients drop the top folder, whatever its name.
		if _, path, _ := strings.Cut(entry.Name, "/"); path == "npm-shrinkwrap.json" {
			return true
		}
	}
}
