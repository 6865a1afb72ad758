package httpserver

import (
	"context"
	"net"
	"net/http"
)

// net/http sends an answer past this size in two writes, which costs about a quarter of a warm read.
const serverBuffer = 4 << 10

type heldBytes = [2 * serverBuffer]byte

type connKey struct{}

// keepConn is the ConnContext of a server on a patientListener. It leaves out TLS, which may write
// from a second goroutine.
func keepConn(ctx context.Context, conn net.Conn) context.Context {
	if patient, ok := conn.(*patientConn); ok {
		return context.WithValue(ctx, connKey{}, patient)
	}
	return ctx
}

// WriteWhole sends the headers and all of an answer's body in one system call.
func WriteWhole(w http.ResponseWriter, r *http.Request, body []byte) {
	conn, ok := r.Context().Value(connKey{}).(*patientConn)
	if !ok || len(body) < serverBuffer/2 {
		_, _ = w.Write(body)
		return
	}
	room := conn.rooms.Get().(*heldBytes)
	defer conn.rooms.Put(room)
	conn.held = room[:0]
	_, _ = w.Write(body)
	_ = http.NewResponseController(w).Flush()
	last := conn.held
	if conn.held = nil; len(last) > 0 {
		// The server takes these bytes for sent, and would go on to the next request.
		if _, err := conn.Write(last); err != nil {
			_ = conn.Close()
		}
	}
}

// hold keeps p back if there is room, and otherwise sends it behind what was kept.
func (c *patientConn) hold(p []byte) (int, error) {
	if len(p) <= cap(c.held)-len(c.held) {
		c.held = append(c.held, p...)
		return len(p), nil
	}
	both := net.Buffers{c.held, p}
	sent, err := c.whileMoving(func() (int64, error) { return both.WriteTo(c.TCPConn) })
	sent, c.held = sent-int64(len(c.held)), c.held[:0]
	return int(max(sent, 0)), err
}
