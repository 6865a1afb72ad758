package remote

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
)

// flight is one fetch, which all who want the resource meanwhile share.
type flight struct {
	spool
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
	// length is what the upstream announced, or -1. It is set before streaming is closed.
	length int64

	// These are set before done is closed.
	file *catalog.File
	// fetched is false if the stored copy was still right, and stored if file is not in the catalog.
	fetched, stored bool
	err             error
}

func (f *flight) leave() {
	switch f.users.Add(-1) {
	case 0:
		f.close()
	case 1:
		select {
		case f.deserted <- struct{}{}:
		default:
		}
	}
}

var errStopping = fault.New(fault.Unavailable, "the server is shutting down")

// join returns the resource's flight, which it starts if there is none.
func (s *Service) join(ctx context.Context, source Source, resource Resource, key string) *flight {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	f := s.flights[key]
	if f == nil {
		condition := s.conditionOf(source)
		f = &flight{
			condition: condition, lane: condition.laneOf(resource),
			streaming: make(chan struct{}), done: make(chan struct{}), deserted: make(chan struct{}, 1),
		}
		if s.lifetime.Err() != nil {
			f.err = errStopping
			close(f.done)
			return f
		}
		f.users.Add(1)
		s.flights[key] = f
		s.running.Go(func() { s.fly(f, source.Patient(), resource, key) })
	}
	f.users.Add(1)
	context.AfterFunc(ctx, f.leave)
	return f
}

func (s *Service) fly(f *flight, source Source, resource Resource, key string) {
	ctx, cancel := context.WithCancel(s.lifetime)
	defer cancel()
	defer f.leave()
	defer func() {
		// Here a panic over what an upstream sent would end the process.
		if cause := recover(); cause != nil {
			f.err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
		s.mutex.Lock()
		if s.flights[key] == f {
			delete(s.flights, key)
		}
		s.mutex.Unlock()
		close(f.done)
	}()
	if f.err = s.awaitSlot(f, source, key); f.err != nil {
		return
	}
	defer func() { <-f.lane.slots }()
	go s.giveWay(ctx, f, key, cancel)
	// Again, since another flight may have ended after the client looked.
	cached, settled, err := s.lookUp(ctx, source, resource, key)
	if f.file, f.stored, f.err = cached, true, err; err != nil || settled {
		return
	}
	response, err := s.ask(ctx, source, resource, key, cached)
	var kept bool
	if withdrawn := fault.Is(err, fault.NotFound); withdrawn || err == nil || errors.Is(err, ErrUnchanged) {
		var failure error
		if kept, failure = s.outlives(ctx, resource, cached, withdrawn); withdrawn {
			err = cmp.Or(failure, err)
		}
	}
	switch {
	case kept, errors.Is(err, ErrUnchanged):
		s.confirm(key, resource, cached, "")
	case fault.Is(err, fault.NotFound):
		f.err = err
		s.notes.Set(key, note{at: time.Now(), absent: true})
	case err != nil:
		f.err = err
	default:
		defer response.Body.Close()
		if f.err = s.receive(ctx, f, source, resource, response, cached); f.err == nil && f.stored {
			s.confirm(key, resource, f.file, response.Header.Get("Etag"))
		}
	}
}

// streamFrom is how much must have arrived for clients to be sent any. A smaller answer that turns
// out wrong gets them an error with its cause, rather than a broken connection.
const streamFrom = 64 << 10

// receive reads an answer into the spool and into storage at once, checks it, and keeps it if it can.
func (s *Service) receive(ctx context.Context, f *flight, source Source, resource Resource, response *http.Response, cached *catalog.File) error {
	if response.StatusCode != http.StatusOK {
		return source.Failed("answered %d unasked", response.StatusCode)
	} else if f.length = response.ContentLength; f.length > resource.Limit {
		return source.tooLarge(resource.Limit)
	}
	if err := f.open(s.SpoolDir, s.SpoolReserve); err != nil {
		return err
	}
	startStreaming := sync.OnceFunc(func() { close(f.streaming) })
	body := &spooling{body: response.Body, spool: &f.spool, grew: f.condition.moved, check: func(size int64) error {
		if size > resource.Limit {
			return source.tooLarge(resource.Limit)
		} else if size > streamFrom && !resource.Whole {
			startStreaming()
		}
		return nil
	}}
	upload, measured, err := s.upload(ctx, source, resource, body)
	if err != nil {
		return err
	}
	defer s.Blobs.Discard(ctx, upload)
	if cached != nil && bytes.Equal(cached.Blob.SHA256, measured.SHA256) {
		return nil
	}
	arrival := &Arrival{File: &catalog.File{Blob: *measured}, Header: response.Header}
	arrival.Parse = func(use func([]byte) error) error { return s.Budget.Parse(ctx, f.all(), measured.Size, use) }
	keep, err := resource.Accept(ctx, arrival)
	if err != nil {
		return err
	}
	f.file, f.fetched, f.stored = arrival.File, true, false
	if upload == nil {
		return nil
	}
	var kept *catalog.File
	if err = s.Catalog.Keep(ctx, source.Target(), func(tx *catalog.Tx) error { return keep(ctx, tx, upload) }); err == nil {
		kept, err = resource.Cached(ctx)
	}
	if err != nil {
		s.notKept(ctx, source, err)
		return nil
	}
	f.file, f.stored = kept, true
	return nil
}

// upload reads all of body. If storage does not take it, clients still get it, and the upload is nil.
func (s *Service) upload(ctx context.Context, source Source, resource Resource, body *spooling) (*blob.Upload, *blob.Blob, error) {
	if source.Namespace.Writable() == nil {
		upload, err := s.Blobs.Receive(ctx, body, blob.Options{Limit: resource.Limit, Hashes: resource.Hashes})
		if err == nil {
			return upload, &upload.Blob, nil
		} else if body.failure == nil {
			s.notKept(ctx, source, err)
		}
	}
	if _, err := io.Copy(io.Discard, body); err != nil {
		return nil, nil, err
	}
	measured, err := blob.Measure(body.spool.all(), resource.Hashes)
	return nil, measured, err
}

func (s *Service) notKept(ctx context.Context, source Source, err error) {
	if !fault.Is(err, fault.QuotaExceeded) && !fault.Is(err, fault.ReadOnly) && ctx.Err() == nil {
		s.Logger.WarnContext(ctx, "a download was passed on but not cached", "repository", source.Path(), "package", source.Package, "error", err)
	}
}

// await returns once there is something to send. With whole, that is only at the end.
func (f *flight) await(ctx context.Context, source Source, whole bool) (*Content, error) {
	streaming := f.streaming
	if whole {
		streaming = nil
	}
	var timeout <-chan time.Time
	began := time.Now()
	if !source.until.IsZero() {
		// A build asks for hundreds of things, and must not wait for each. The flight finds out when this is over.
		if f.condition.slow.Load() {
			return nil, source.Failed("is slow to answer")
		}
		timeout = time.After(time.Until(source.until))
	}
	select {
	case <-f.done:
		return f.content()
	case <-streaming:
		return &Content{flight: f}, nil
	case <-timeout:
		// A wait behind downloads that are moving says nothing against the upstream.
		if !f.queued.Load() || f.condition.stillFor() >= time.Since(began) {
			f.condition.slow.Store(true)
		}
		return nil, source.Failed("is slow to answer")
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// content is for a flight that is done.
func (f *flight) content() (*Content, error) {
	if f.err != nil {
		return nil, f.err
	} else if !f.fetched {
		return &Content{File: f.file}, nil
	}
	return &Content{File: f.file, flight: f}, nil
}
