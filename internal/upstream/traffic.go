package upstream

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/purser-registry/purser/internal/catalog"
)

// recheckPause is the least time from a failure or a check until traffic sets off a check.
const recheckPause = 5 * time.Second

// traffic is what downloads have shown of an upstream since that was last written.
type traffic struct {
	sync.Mutex
	repository *catalog.Repository
	outage     *Health
	// A check is worth making after a success if the record is bad, and after an odd answer if it is good.
	succeeded, odd bool
	recheckAt      time.Time
}

// Observe lets the outcome of a download count towards the upstream's health. An absent name or service says nothing of it.
func (c Client) Observe(ctx context.Context, began time.Time, err error) {
	blame, blamed := errors.AsType[failure](err)
	if err != nil && (!blamed || IsUnsupported(err) || ctx.Err() != nil) {
		return
	}
	refusal, refused := errors.AsType[*statusError](err)
	seen := &c.condition().traffic
	seen.Lock()
	defer seen.Unlock()
	switch seen.repository = c.Repository; {
	case err == nil:
		seen.succeeded = true
	case blame.unreachable, refused && (refusal.status >= http.StatusInternalServerError || refusal.status == http.StatusTooManyRequests):
		seen.outage = &Health{Problem: err.Error(), LatencyMs: int(time.Since(began).Milliseconds())}
		seen.succeeded, seen.recheckAt = false, time.Now().Add(recheckPause)
	default:
		// It may be one package's fault, as a wrong checksum is.
		seen.odd = true
	}
}

// take returns what is due, and forgets it.
func (t *traffic) take() (of *catalog.Repository, outage *Health, succeeded, odd bool) {
	t.Lock()
	defer t.Unlock()
	if outage, t.outage = t.outage, nil; (t.succeeded || t.odd) && time.Now().After(t.recheckAt) {
		succeeded, odd = t.succeeded, t.odd
		t.succeeded, t.odd, t.recheckAt = false, false, time.Now().Add(recheckPause)
	}
	return t.repository, outage, succeeded, odd
}

// flushHealth leaves a bad record as it is during an outage, since a check's advice says more than the next error.
func (s *Service) flushHealth(ctx context.Context, seen *traffic) error {
	repository, outage, succeeded, odd := seen.take()
	if outage == nil && !succeeded && !odd {
		return nil
	}
	statuses, err := s.Statuses(ctx, []int64{repository.ID})
	known := statuses[repository.ID].Health
	switch good := known == nil || known.Healthy(); {
	case err != nil:
	case outage != nil && good:
		return s.saveHealth(ctx, repository, outage)
	case odd && good, succeeded && known != nil && (!good || known.Doubt != nil):
		s.Go(func(ctx context.Context) { _, _ = s.Check(ctx, repository) }) // the periodic check makes up for a failure
	}
	return err
}
