package upstream

import (
	"context"
	"errors"
	"time"

	"github.com/purser-registry/purser/internal/catalog"
)

// recheckPause bounds the checks that successful downloads set off.
const recheckPause = 15 * time.Second

// observation is how the last download from an upstream ended.
type observation struct {
	repository *catalog.Repository
	Health
}

// Observe lets the outcome of a download count towards the upstream's health. An absent name or service says nothing of it.
func (c Client) Observe(ctx context.Context, began time.Time, err error) {
	seen := &observation{c.Repository, Health{LatencyMs: int(time.Since(began).Milliseconds())}}
	if _, blamed := errors.AsType[failure](err); blamed && !IsUnsupported(err) && ctx.Err() == nil {
		seen.Problem = err.Error()
	} else if err != nil {
		return
	}
	c.condition().observed.Store(seen)
}

// flushHealth records a failure as it is. A success only has a bad record checked again, since
// one package's answer does not show that, say, the login works.
func (s *Service) flushHealth(ctx context.Context, of *condition) error {
	seen := of.observed.Load()
	if seen == nil || seen.Healthy() && time.Now().UnixNano() < of.recheckAt.Load() {
		return nil
	} else if of.observed.CompareAndSwap(seen, nil); !seen.Healthy() {
		return s.saveHealth(ctx, seen.repository, &seen.Health)
	}
	statuses, err := s.Statuses(ctx, []int64{seen.repository.ID})
	if known := statuses[seen.repository.ID].Health; known != nil && (!known.Healthy() || known.Doubt != nil) {
		of.recheckAt.Store(time.Now().Add(recheckPause).UnixNano())
		s.Go(func(ctx context.Context) { _, _ = s.Check(ctx, seen.repository) }) // the periodic check makes up for a failure
	}
	return err
}
