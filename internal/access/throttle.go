package access

import (
	"sync"
	"time"

	"github.com/maypok86/otter/v2"
	"golang.org/x/time/rate"
)

// allowance is a number of tries, of which one comes back after each interval.
type allowance struct {
	key      string
	tries    int
	interval time.Duration
	// cost is how many tries one takes.
	cost int
}

// throttle keeps allowances in this node's memory.
type throttle struct {
	mutex    sync.Mutex
	limiters *otter.Cache[string, *rate.Limiter]
}

func newThrottle() *throttle { return &throttle{limiters: boundedMap[*rate.Limiter]()} }

// wait returns how long it is until each allowance has a try, or 0.
func (t *throttle) wait(allowances ...allowance) (longest time.Duration) {
	for _, a := range allowances {
		if limiter, spent := t.limiters.GetIfPresent(a.key); spent {
			longest = max(longest, time.Duration((1-limiter.Tokens())*float64(a.interval)))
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
		t.reserve(1, allowances)
	}
	return wait
}

// giveBack reserves a negative number, since a reservation that has fallen due cannot be cancelled.
func (t *throttle) giveBack(allowances ...allowance) { t.reserve(-1, allowances) }

func (t *throttle) reserve(sign int, allowances []allowance) {
	for _, a := range allowances {
		limiter, _ := t.limiters.SetIfAbsent(a.key, rate.NewLimiter(rate.Every(a.interval), a.tries))
		limiter.ReserveN(time.Now(), sign*a.cost)
	}
}
