package postgres

import (
	"context"
	"sync"

	"github.com/purser-registry/purser/internal/fault"
)

// Turns has writers wait in memory, so that those behind one lock cannot take all of a pool's connections.
type Turns struct {
	mutex  sync.Mutex
	queues map[any]*queue
}

// Share is how many writers with one Key may have a connection at once.
type Share struct {
	Key  any
	Most int
}

type queue struct {
	slots chan struct{}
	// users counts those who have a slot or wait for one.
	users int
}

var errBusy = fault.New(fault.Unavailable, "too many writes are waiting for the same package or namespace; try again shortly")

// Take waits for a place in each share, and then runs work. Give the narrowest share first, so that
// its waiters fill no wider one.
func (t *Turns) Take(ctx context.Context, work func() error, shares ...Share) error {
	for _, share := range shares {
		line := t.join(share)
		defer t.leave(share, line)
		select {
		case line.slots <- struct{}{}:
		default:
			if err := line.await(ctx); err != nil {
				return err
			}
		}
		defer func() { <-line.slots }()
	}
	return work()
}

func (q *queue) await(ctx context.Context) error {
	ctx, cancel := context.WithTimeoutCause(ctx, acquireTimeout, errBusy)
	defer cancel()
	select {
	case q.slots <- struct{}{}:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (t *Turns) join(share Share) *queue {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.queues == nil {
		t.queues = map[any]*queue{}
	}
	if t.queues[share.Key] == nil {
		t.queues[share.Key] = &queue{slots: make(chan struct{}, max(share.Most, 1))}
	}
	t.queues[share.Key].users++
	return t.queues[share.Key]
}

func (t *Turns) leave(share Share, line *queue) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if line.users--; line.users == 0 {
		delete(t.queues, share.Key)
	}
}
