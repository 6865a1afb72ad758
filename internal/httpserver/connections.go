package httpserver

import (
	"crypto/tls"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"
)

// A connection that has waited this long for a request is the first to make room.
const staleAfter = time.Second

// connections bounds how many are open. Its lock is taken to accept and to close, never for a request.
type connections struct {
	limit int
	began time.Time

	mu        sync.Mutex
	open      map[*patientConn]struct{}
	byNetwork map[netip.Prefix]int
}

// place is a connection's entry among the open ones.
type place struct {
	among   *connections
	network netip.Prefix
	// idleSince is when it began to wait for a request's headers, or 0 while one is served.
	idleSince atomic.Int64
}

func (c *connections) now() int64 { return int64(time.Since(c.began)) + 1 }

// admit returns the connection to close for there to be room, which may be the newcomer, or nil.
func (c *connections) admit(newcomer *patientConn) (surplus *patientConn) {
	newcomer.idleSince.Store(c.now())
	c.mu.Lock()
	defer c.mu.Unlock()
	c.open[newcomer] = struct{}{}
	c.byNetwork[newcomer.network]++
	if len(c.open) <= c.limit {
		return nil
	}
	idlest, longest, greediest := newcomer, c.now()-int64(staleAfter), newcomer
	for conn := range c.open {
		if since := conn.idleSince.Load(); since != 0 && since < longest {
			idlest, longest = conn, since
		}
		if c.byNetwork[conn.network] > c.byNetwork[greediest.network] {
			greediest = conn
		}
	}
	if idlest != newcomer {
		return idlest
	}
	return greediest
}

func (c *connections) forget(conn *patientConn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, open := c.open[conn]; !open {
		return
	}
	delete(c.open, conn)
	if c.byNetwork[conn.network]--; c.byNetwork[conn.network] == 0 {
		delete(c.byNetwork, conn.network)
	}
}

// noteState is the ConnState of a server on a patientListener.
func noteState(conn net.Conn, state http.ConnState) {
	if secured, ok := conn.(*tls.Conn); ok {
		conn = secured.NetConn()
	}
	patient, ok := conn.(*patientConn)
	switch {
	case ok && state == http.StateActive:
		patient.idleSince.Store(0)
	case ok && state == http.StateIdle:
		patient.idleSince.Store(patient.among.now())
	}
}
