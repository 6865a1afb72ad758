package node

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/purser-registry/purser/internal/clock"
	"github.com/purser-registry/purser/internal/events"
)

// usageInterval is how often downloads, token use and refusals are written.
const usageInterval = 2 * time.Second

// Start begins the background work. It outlives ctx, so that draining requests still have it, and
// ends with stop.
func (n *Node) Start(ctx context.Context) (stop func(), err error) {
	n.Bookkeeper.Schedule()
	n.Planner.Schedule()
	n.Books.Schedule(n.Jobs)
	n.Upstreams.Schedule()
	events.Retain(n.Pool, n.Jobs, n.AuditRetention, n.SweepInterval)
	n.retain()
	if err := n.Jobs.Start(ctx); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var running sync.WaitGroup
	running.Go(func() { n.Cache.Follow(ctx, n.Logger) })
	running.Go(func() { n.recordUsage(ctx) })
	running.Go(func() { n.Disk.KeepTrim(ctx) })
	running.Go(func() { n.Blobs.KeepLease(ctx) })
	running.Go(func() { clock.Watch(ctx, n.Pool, n.Logger) })
	running.Go(func() { n.Webhooks.Dispatch(ctx) })
	return func() {
		if err := n.Jobs.Stop(ctx); err != nil {
			n.Logger.Warn("jobs did not stop cleanly", "error", err)
		}
		n.Upstreams.Close()
		cancel()
		running.Wait()
	}, nil
}

func (n *Node) recordUsage(ctx context.Context) {
	ticker := time.NewTicker(usageInterval)
	defer ticker.Stop()
	for ctx.Err() == nil {
		select {
		case <-ticker.C:
		case <-ctx.Done():
		}
		// Also once after ctx has ended, so that a shutdown loses nothing.
		writing, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
		if err := errors.Join(n.Catalog.FlushDownloads(writing), n.Access.FlushTokenUse(writing), n.Upstreams.Flush(writing), n.Refusals.Flush(writing), n.Traffic.Flush(writing)); err != nil {
			n.Logger.Warn("cannot record downloads, token use or refusals", "error", err)
		}
		cancel()
	}
}
