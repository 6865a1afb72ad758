package rest

import (
	"sync"
	"time"

	"github.com/purser-registry/purser/internal/fault"
)

const (
	// Up to here a body costs about as much memory as its connection does.
	smallBody = 64 << 10
	// A body that arrives more slowly than this, in bytes a second, gives way when there is no room.
	crawl = 16 << 10
)

// intake bounds how many large bodies arrive at once, since each has buffers or is held whole.
type intake struct {
	limit int

	mu       sync.Mutex
	arriving map[*watchedBody]struct{}
}

// enter returns Unavailable if there is no room.
func (i *intake) enter(newcomer *watchedBody) error {
	i.mu.Lock()
	defer i.mu.Unlock()
	if len(i.arriving) >= i.limit {
		slowest, lowest := newcomer, float64(crawl)
		for body := range i.arriving {
			if speed := float64(body.read.Load()) / time.Since(body.began).Seconds(); speed < lowest {
				slowest, lowest = body, speed
			}
		}
		if slowest == newcomer {
			return fault.New(fault.Unavailable, "the server is at its limit of %d uploads at once; try again shortly", i.limit)
		}
		// Under the lock, which keeps its handler from returning meanwhile.
		slowest.displace()
		delete(i.arriving, slowest)
	}
	i.arriving[newcomer] = struct{}{}
	return nil
}

func (i *intake) leave(body *watchedBody) {
	i.mu.Lock()
	defer i.mu.Unlock()
	delete(i.arriving, body)
}
