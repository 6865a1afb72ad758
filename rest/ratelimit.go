package rest

import (
	"net/http"
	"net/netip"
	"time"

	"github.com/maypok86/otter/v2"
	"golang.org/x/time/rate"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/site"
)

const maxCallers = 100_000

// RateLimit gives each caller an allowance of requests on this node. A nil RateLimit admits all.
type RateLimit struct {
	access     *access.Service
	site       site.Site
	perSecond  float64
	burst      int
	allowances *otter.Cache[caller, *rate.Limiter]
}

// caller has a network only if its credentials are missing or unknown, so that making some up gains nothing.
type caller struct {
	access.Caller
	network netip.Prefix
}

// NewRateLimit returns nil if perSecond is 0.
func NewRateLimit(callers *access.Service, exposed site.Site, perSecond float64, burst int) *RateLimit {
	if perSecond == 0 {
		return nil
	}
	return &RateLimit{callers, exposed, perSecond, burst, otter.Must(&otter.Options[caller, *rate.Limiter]{MaximumSize: maxCallers})}
}

// Admit counts a request, or returns RateLimited.
func (l *RateLimit) Admit(r *http.Request) error {
	if l == nil {
		return nil
	}
	who := caller{Caller: l.access.Recognize(r)}
	if who.Caller == (access.Caller{}) {
		who.network = l.site.ClientNetwork(r)
	}
	allowance, found := l.allowances.GetIfPresent(who)
	if !found {
		allowance, _ = l.allowances.SetIfAbsent(who, rate.NewLimiter(rate.Limit(l.perSecond), l.burst))
	}
	if allowance.Allow() {
		return nil
	}
	wait := time.Duration((1 - allowance.Tokens()) / l.perSecond * float64(time.Second))
	return fault.SlowDown(max(wait, 0), "too many requests: the limit is %g a second, after a burst of %d", l.perSecond, l.burst)
}
