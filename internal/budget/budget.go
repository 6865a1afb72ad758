// Package budget bounds the memory that documents take while they are parsed. A large one waits on
// disk until it has arrived whole and there is room, so that no slow peer holds any of the budget.
package budget

import (
	"bytes"
	"context"
	"io"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/fault"
)

const (
	// Total is the memory that all parsing shares.
	Total = 96 << 20
	// Small is the size up to which a document costs about as much as its connection, and is not counted.
	Small    = 64 << 10
	patience = 20 * time.Second
	// mostSpooled bounds the disk that all spools take, since a few bytes of gzip can fill one.
	mostSpooled = 1 << 30
)

// ErrBusy says that there is no room now.
var ErrBusy = fault.New(fault.Unavailable, "the server is busy with other large documents; try again shortly")

// Budget is a node's memory for parsing, and its place for spools.
type Budget struct {
	memory  *semaphore.Weighted
	dir     string
	reserve int64
	spooled atomic.Int64
}

// New returns a budget whose spools lie in dir, and leave reserve bytes free there.
func New(dir string, reserve int64) *Budget {
	return &Budget{memory: semaphore.NewWeighted(Total), dir: dir, reserve: reserve}
}

type holdingKey struct{}

// While marks the work that is done while a document is held. If that is a large one, the work takes
// more only if it is free at once: two that waited could each have what the other needs.
func While(ctx context.Context, held []byte) context.Context {
	if len(held) <= Small {
		return ctx
	}
	return context.WithValue(ctx, holdingKey{}, true)
}

// Stream runs work that holds one entry of a document at a time, and a little for each of the others.
// Size is that of the largest entry, or of the document. It returns Unavailable.
func (b *Budget) Stream(ctx context.Context, size int64, work func() error) error {
	if size > Small {
		taken := min(12*size, Total/2)
		if err := b.acquire(ctx, taken); err != nil {
			return err
		}
		defer b.memory.Release(taken)
	}
	return work()
}

// Take waits for memory, or for all of the budget if that is less. It returns Unavailable.
func (b *Budget) Take(ctx context.Context, bytes int64) (release func(), err error) {
	bytes = min(bytes, Total)
	return func() { b.memory.Release(bytes) }, b.acquire(ctx, bytes)
}

func (b *Budget) acquire(ctx context.Context, bytes int64) error {
	if b.memory.TryAcquire(bytes) {
		return nil
	} else if ctx.Value(holdingKey{}) != nil {
		return ErrBusy
	}
	ctx, cancel := context.WithTimeoutCause(ctx, patience, ErrBusy)
	defer cancel()
	if b.memory.Acquire(ctx, bytes) != nil {
		return context.Cause(ctx)
	}
	return nil
}

// cost is a few copies of the text, and its items, up to what the limits on those allow.
func cost(size, items int64) int64 { return min(4*size+min(120*items, Total/2), Total) }

// Parse reads a document of a known size once there is room, and keeps that room while use runs.
func (b *Budget) Parse(ctx context.Context, content io.Reader, size int64, use func(body []byte) error) error {
	var taken int64
	if size > Small {
		taken = cost(size, size/5)
		if err := b.acquire(ctx, taken); err != nil {
			return err
		}
	}
	defer func() { b.memory.Release(taken) }()
	body := make([]byte, size)
	if _, err := io.ReadFull(content, body); err != nil {
		return err
	}
	// A real document has far fewer items than it could, and its use may wait for a lock.
	needed := min(taken, cost(size, int64(bytes.Count(body, []byte(","))+bytes.Count(body, []byte("<")))))
	b.memory.Release(taken - needed)
	taken = needed
	return use(body)
}

// ParseBlob is Parse for what is in storage.
func (b *Budget) ParseBlob(ctx context.Context, blobs *blob.Store, stored *blob.Blob, use func(body []byte) error) error {
	content, err := blobs.Open(ctx, stored)
	if err != nil {
		return err
	}
	defer content.Close()
	return b.Parse(ctx, content, stored.Size, use)
}

// Receive is Parse for content that arrives at a peer's pace. It returns tooLarge past limit bytes.
func (b *Budget) Receive(ctx context.Context, content io.Reader, limit int64, tooLarge func() error, use func(body []byte) error) error {
	spool := b.NewSpool()
	defer spool.Close()
	if size, err := spool.ReadFrom(io.LimitReader(content, limit+1)); err != nil {
		return err
	} else if size > limit {
		return tooLarge()
	}
	return spool.Parse(ctx, use)
}
