package postgres

import (
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// limitRetransmission covers a query that was sent and never acknowledged, which keep-alives do not.
func limitRetransmission(network, _ string, socket syscall.RawConn) error {
	if !strings.HasPrefix(network, "tcp") {
		return nil
	}
	return socket.Control(func(fd uintptr) {
		// Some sandboxes lack the option, and a connection without it is better than none.
		_ = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT, int(silenceTimeout.Milliseconds()))
	})
}
