package remote

import (
	"context"
	"sync/atomic"
	"time"
)

// lane is the fetches from one upstream that share MaxFetches slots.
type lane struct {
	// slots holds a value for each that is under way.
	slots  chan struct{}
	queued atomic.Int64
}

func newLane(slots int) *lane { return &lane{slots: make(chan struct{}, slots)} }

// laneOf keeps documents apart, since a file's fetch may wait for one while it holds a slot.
func (c *condition) laneOf(resource Resource) *lane {
	if resource.Whole {
		return c.documents
	}
	return c.files
}

// awaitSlot queues a flight for as long as it has a client and the upstream sends anything. Refusing it at once
// would look like an outage, and send a virtual repository on to its next member.
func (s *Service) awaitSlot(f *flight, source Source, key string) error {
	// A free slot is taken even without a client, who may have left with a stale copy.
	select {
	case f.lane.slots <- struct{}{}:
		return nil
	default:
	}
	f.queued.Store(true)
	defer f.queued.Store(false)
	f.lane.queued.Add(1)
	defer f.lane.queued.Add(-1)
	patience := time.NewTimer(s.Patience)
	for {
		select {
		case f.lane.slots <- struct{}{}:
			return nil
		case <-s.lifetime.Done():
			return errStopping
		case <-patience.C:
			left := s.Patience - f.condition.stillFor()
			if left <= 0 {
				return source.Failed("sent nothing for %s to the requests before this one", s.Patience)
			}
			patience.Reset(left)
		case <-f.deserted:
			if s.withdraw(f, key) {
				return context.Canceled
			}
		}
	}
}

// giveWay ends a running flight that has no client left once another waits for a slot.
func (s *Service) giveWay(ctx context.Context, f *flight, key string, end func()) {
	for look := time.Tick(250 * time.Millisecond); ; {
		select {
		case <-ctx.Done():
			return
		case <-look:
			if f.lane.queued.Load() > 0 && s.withdraw(f, key) {
				end()
				return
			}
		}
	}
}

// withdraw keeps anyone from joining a flight, unless someone already has.
func (s *Service) withdraw(f *flight, key string) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	alone := f.users.Load() == 1 && s.flights[key] == f
	if alone {
		delete(s.flights, key)
	}
	return alone
}
