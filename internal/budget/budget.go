// Package budget bounds the memory that documents take while they are parsed. A large one waits on
// disk until it has arrived whole and there is room, so that no slow peer holds any of the budget.
package budget

import (
	"context"
	"io"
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
)

var errBusy = fault.New(fault.Unavailable, "the server is busy with other large documents; try again shortly")

// Budget is a node's memory for parsing, and its place for spools.
type Budget struct {
	memory  *semaphore.Weighted
	dir     string
	reserve int64
}

// New returns a budget whose spools lie in dir, and leave reserve bytes free there.
func New(dir string, reserve int64) *Budget {
	return &Budget{memory: semaphore.NewWeighted(Total), dir: dir, reserve: reserve}
}

// Take waits for memory, or for all of the budget if that is less. It returns Unavailable.
func (b *Budget) Take(ctx context.Context, bytes int64) (release func(), err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errBusy)
	defer cancel()
	if bytes = min(bytes, Total); b.memory.Acquire(ctx, bytes) != nil {
		return nil, context.Cause(ctx)
	}
	return func() { b.memory.Release(bytes) }, nil
}

// cost is a few copies of the text, and its items: one in five bytes at worst, up to what the limits on items allow.
func cost(size int64) int64 { return 4*size + min(24*size, Total/2) }

// Parse reads a document of a known size once there is room, and keeps that room while use runs. So use must
// wait for no peer, and parse no other large document.
func (b *Budget) Parse(ctx context.Context, content io.Reader, size int64, use func(body []byte) error) error {
	if size > Small {
		release, err := b.Take(ctx, cost(size))
		if err != nil {
			return err
		}
		defer release()
	}
	body := make([]byte, size)
	if _, err := io.ReadFull(content, body); err != nil {
		return err
	}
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
