//go:build !linux

package postgres

import "syscall"

// limitRetransmission leaves that to the system.
func limitRetransmission(string, string, syscall.RawConn) error { return nil }
