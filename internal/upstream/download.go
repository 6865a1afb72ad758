package upstream

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
)

// Download is one fetch, which all who want the same thing meanwhile share.
type Download struct {
	spool
	client    Client
	key       string
	condition *condition
	lane      *lane
	// queued is set while it waits for a slot there.
	queued atomic.Bool
	// users counts the fetch and its clients. The last to leave closes the spool.
	users atomic.Int64
	// deserted gets a value when the last client leaves.
	deserted chan struct{}
	// streaming is closed once enough has arrived to begin sending, and done at the end.
	streaming, done chan struct{}
	// Length is what the upstream announced, or -1. It is set before streaming is closed.
	Length int64

	// These are set before done is closed.
	outcome Result
	err     error
}

// Result is what a download came to.
type Result struct {
	File *catalog.File
	// Fetched is set unless the stored copy was still right. Stored is set if File is in the catalog.
	Fetched, Stored bool
}

func (d *Download) leave() {
	switch d.users.Add(-1) {
	case 0:
		d.close()
	case 1:
		select {
		case d.deserted <- struct{}{}:
		default:
		}
	}
}

var errStopping = fault.New(fault.Unavailable, "the server is shutting down")

// Join returns the download under a key, and starts it with fetch if there is none. It can be read
// until ctx ends, which it must. Documents have slots of their own, since a file's fetch may wait for one.
func (c Client) Join(ctx context.Context, key string, document bool, fetch func(context.Context, *Download) (Result, error)) *Download {
	s := c.service
	s.mutex.Lock()
	defer s.mutex.Unlock()
	d := s.downloads[key]
	if d == nil {
		d = &Download{
			client: c, key: key, condition: c.condition(),
			streaming: make(chan struct{}), done: make(chan struct{}), deserted: make(chan struct{}, 1),
		}
		if d.lane = d.condition.files; document {
			d.lane = d.condition.documents
		}
		d.users.Add(1)
		if !s.start(func(ctx context.Context) { d.run(ctx, fetch) }) {
			d.err = errStopping
			close(d.done)
			return d
		}
		s.downloads[key] = d
	}
	d.users.Add(1)
	context.AfterFunc(ctx, d.leave)
	return d
}

func (d *Download) run(ctx context.Context, fetch func(context.Context, *Download) (Result, error)) {
	s := d.client.service
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer d.leave()
	defer func() {
		// Here a panic over what an upstream sent would end the process.
		if cause := recover(); cause != nil {
			d.err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
		s.mutex.Lock()
		if s.downloads[d.key] == d {
			delete(s.downloads, d.key)
		}
		s.mutex.Unlock()
		close(d.done)
	}()
	if d.err = d.awaitSlot(); d.err != nil {
		return
	}
	defer func() { <-d.lane.slots }()
	go d.giveWay(ctx, cancel)
	d.outcome, d.err = fetch(ctx, d)
}

// streamFrom is how much must have arrived for clients to be sent any. A smaller answer that turns
// out wrong gets them an error with its cause, rather than a broken connection.
const streamFrom = 64 << 10

// Receive returns an answer's body. What is read of it is spooled, and with stream is passed on at once.
func (d *Download) Receive(response *http.Response, limit int64, stream bool) (io.Reader, error) {
	if response.StatusCode != http.StatusOK {
		return nil, d.client.Failed("answered %d unasked", response.StatusCode)
	} else if d.Length = response.ContentLength; d.Length > limit {
		return nil, d.client.tooLarge(limit)
	}
	startStreaming := sync.OnceFunc(func() { close(d.streaming) })
	return &spooling{body: response.Body, spool: &d.spool, grew: d.condition.moved, check: func(size int64) error {
		if size > limit {
			return d.client.tooLarge(limit)
		} else if size > streamFrom && stream {
			startStreaming()
		}
		return nil
	}}, d.open(d.client.service.SpoolDir, d.client.service.SpoolReserve)
}

// Await returns once the download has ended or, unless whole, once there is something to send. The
// outcome is then nil. If until is set, it waits no longer than that.
func (d *Download) Await(ctx context.Context, until time.Time, whole bool) (*Result, error) {
	streaming := d.streaming
	if whole {
		streaming = nil
	}
	var timeout <-chan time.Time
	began := time.Now()
	if !until.IsZero() {
		// A build asks for hundreds of things, and must not wait for each. The download finds out when this is over.
		if d.condition.slow.Load() {
			return nil, d.client.Failed("is slow to answer")
		}
		timeout = time.After(time.Until(until))
	}
	select {
	case <-d.done:
		return &d.outcome, d.err
	case <-streaming:
		return nil, nil
	case <-timeout:
		// A wait behind downloads that are moving says nothing against the upstream.
		if !d.queued.Load() || d.condition.stillFor() >= time.Since(began) {
			d.condition.slow.Store(true)
		}
		return nil, d.client.Failed("is slow to answer")
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Stream copies the bytes to w as they arrive. The last one waits until all has been checked, so no
// client ever holds the whole of a bad download.
func (d *Download) Stream(ctx context.Context, w io.Writer) error {
	buffer := make([]byte, 64<<10)
	var sent int64
	sendUpTo := func(end int64) error {
		n, err := io.CopyBuffer(w, io.NewSectionReader(d.backing, sent, max(end-sent, 0)), buffer)
		sent += n
		return err
	}
	for {
		size, grown := d.progress()
		if err := sendUpTo(size - 1); err != nil {
			return err
		}
		select {
		case <-grown:
		case <-ctx.Done():
			return ctx.Err()
		case <-d.done:
			if d.err != nil {
				return d.err
			}
			// Not the stored file's size: another node may have replaced that already.
			size, _ = d.progress()
			return sendUpTo(size)
		}
	}
}
