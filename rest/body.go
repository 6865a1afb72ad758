package rest

import (
	"errors"
	"io"
	"net/http"
	"os"
	"sync/atomic"
	"time"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/fault"
)

// watchBodies gives up on a client that sends nothing for patience, however long the whole body
// takes, and makes a broken body the client's fault rather than the server's.
func watchBodies(patience time.Duration, maxLarge int) func(http.Handler) http.Handler {
	large := &intake{limit: maxLarge, arriving: map[*watchedBody]struct{}{}}
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.ContentLength != 0 {
				body := &watchedBody{ReadCloser: r.Body, connection: http.NewResponseController(w), patience: patience, large: large, began: time.Now()}
				defer body.leave()
				// Now as well, since the server drains a body that the handler leaves unread.
				body.extend()
				// On a copy: the server looks at its own request's body to handle 100-continue.
				r = r.WithContext(r.Context())
				r.Body = body
			}
			next.ServeHTTP(w, r)
		})
	}
}

type watchedBody struct {
	io.ReadCloser
	connection *http.ResponseController
	patience   time.Duration
	ended      error

	large     *intake
	began     time.Time
	entered   bool
	read      atomic.Int64
	displaced atomic.Bool
}

// displace ends a Read that is waiting, and any later one.
func (b *watchedBody) displace() {
	b.displaced.Store(true)
	_ = b.connection.SetReadDeadline(time.Now())
}

func (b *watchedBody) leave() {
	if b.entered {
		b.entered = false
		b.large.leave(b)
	}
}

func (b *watchedBody) extend() { _ = b.connection.SetReadDeadline(time.Now().Add(b.patience)) }

func (b *watchedBody) Read(p []byte) (int, error) {
	// A deadline set after the end would cancel the request while it is being answered.
	if b.ended != nil {
		return 0, b.ended
	}
	if !b.entered && b.read.Load() >= smallBody {
		if b.ended = b.large.enter(b); b.ended != nil {
			return 0, b.ended
		}
		b.entered = true
	}
	// Before looking at displaced, so that its deadline cannot be overwritten unnoticed.
	b.extend()
	n, err := 0, os.ErrDeadlineExceeded
	if !b.displaced.Load() {
		n, err = b.ReadCloser.Read(p)
	}
	if b.read.Add(int64(n)); err != nil {
		b.leave()
	}
	switch {
	case b.displaced.Load():
		b.ended = fault.New(fault.Unavailable, "the body was arriving too slowly for a server that is at its limit of uploads; try again shortly")
	case err == nil, errors.Is(err, io.EOF):
		b.ended = err
	case errors.Is(err, os.ErrDeadlineExceeded):
		b.ended = fault.New(fault.Invalid, "the body was cut off: nothing arrived for %s", b.patience)
	default:
		b.ended = fault.New(fault.Invalid, "the body was cut off before its end")
	}
	return n, b.ended
}

// CheckLength returns TooLarge if r announces more than limit bytes, before any is read.
func CheckLength(r *http.Request, limit int64) error {
	if r.ContentLength > limit {
		return blob.TooLarge(limit)
	}
	return nil
}

// ParseBody passes a whole body to use, under the budget for parsing. It returns TooLarge or Invalid.
func (g *Registry) ParseBody(r *http.Request, limit int64, use func(body []byte) error) error {
	if err := CheckLength(r, limit); err != nil {
		return err
	}
	return g.Budget.Receive(r.Context(), r.Body, limit, func() error { return blob.TooLarge(limit) }, use)
}

// ReadBody returns a body that is too small to count against that budget. It returns TooLarge or Invalid.
func ReadBody(r *http.Request, limit int64) ([]byte, error) {
	if err := CheckLength(r, limit); err != nil {
		return nil, err
	}
	body, err := io.ReadAll(io.LimitReader(r.Body, limit+1))
	if int64(len(body)) > limit {
		return nil, blob.TooLarge(limit)
	}
	return body, err
}
