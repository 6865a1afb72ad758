package upstream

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

// awaitSlot queues a download for as long as it has a client and the upstream sends anything. Refusing it at once
// would look like an outage, and send a virtual repository on to its next member.
func (d *Download) awaitSlot() error {
	s := d.client.service
	// A free slot is taken even without a client, who may have left with a stale copy.
	select {
	case d.lane.slots <- struct{}{}:
		return nil
	default:
	}
	d.queued.Store(true)
	defer d.queued.Store(false)
	d.lane.queued.Add(1)
	defer d.lane.queued.Add(-1)
	patience := time.NewTimer(s.Patience)
	for {
		select {
		case d.lane.slots <- struct{}{}:
			return nil
		case <-s.lifetime.Done():
			return errStopping
		case <-patience.C:
			left := s.Patience - d.condition.stillFor()
			if left <= 0 {
				return d.client.Failed("sent nothing for %s to the requests before this one", s.Patience)
			}
			patience.Reset(left)
		case <-d.deserted:
			if d.withdraw() {
				return context.Canceled
			}
		}
	}
}

// giveWay ends a running download that has no client left once another waits for a slot.
func (d *Download) giveWay(ctx context.Context, end func()) {
	for look := time.Tick(250 * time.Millisecond); ; {
		select {
		case <-ctx.Done():
			return
		case <-look:
			if d.lane.queued.Load() > 0 && d.withdraw() {
				end()
				return
			}
		}
	}
}

// withdraw keeps anyone from joining a download, unless someone already has.
func (d *Download) withdraw() bool {
	s := d.client.service
	s.mutex.Lock()
	defer s.mutex.Unlock()
	alone := d.users.Load() == 1 && s.downloads[d.key] == d
	if alone {
		delete(s.downloads, d.key)
	}
	return alone
}
