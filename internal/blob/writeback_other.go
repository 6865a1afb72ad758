//go:build !linux

package blob

import "os"

// startWriteback has no equivalent here, so Sync writes everything.
func startWriteback(*os.File) {}
