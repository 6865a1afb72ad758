package access

import (
	"sync"
	"time"

	"github.com/maypok86/otter/v2"
)

// allowance is a number of tries, of which one comes back after each interval.
type allowance struct {
	key      string
	tries    int
	interval time.Duration
	// cost is how many tries one takes.
	cost int
}

// throttle keeps allowances in this node's memory, each as the time at which it is whole again.
type throttle struct {
	mutex sync.Mutex
	whole *otter.Cache[string, time.Time]
}

func newThrottle() *throttle { return &throttle{whole: boundedMap[time.Time]()} }

// wait returns how long it is until each allowance has a try, or 0.
func (t *throttle) wait(allowances ...allowance) (longest time.Duration) {
	for _, a := range allowances {
		if whole, spent := t.whole.GetIfPresent(a.key); spent {
			longest = max(longest, time.Until(whole)-time.Duration(a.tries-1)*a.interval)
		}
	}
	return longest
}

// take spends a try of each allowance, or else of none, and then returns how long to wait.
func (t *throttle) take(allowances ...allowance) time.Duration {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	wait := t.wait(allowances...)
	if wait == 0 {
		t.move(1, allowances)
	}
	return wait
}

func (t *throttle) giveBack(allowances ...allowance) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.move(-1, allowances)
}

func (t *throttle) move(sign int, allowances []allowance) {
	now := time.Now()
	for _, a := range allowances {
		whole, _ := t.whole.GetIfPresent(a.key)
		if whole.Before(now) {
			whole = now
		}
		t.whole.Set(a.key, whole.Add(time.Duration(sign*a.cost)*a.interval))
	}
}
