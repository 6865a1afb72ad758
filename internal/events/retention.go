package events

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"

	"github.com/purser-registry/purser/internal/clock"
	"github.com/purser-registry/purser/internal/events/eventsdb"
	"github.com/purser-registry/purser/internal/jobs"
)

const forgetChunk = 2000

type forgetJob struct{}

func (forgetJob) Kind() string                 { return "forget_events" }
func (forgetJob) InsertOpts() river.InsertOpts { return jobs.Once(jobs.Cleanup) }

// Retain has runner remove, at each interval, the events that are older than retention. A retention
// of zero keeps them all.
func Retain(pool *pgxpool.Pool, runner *jobs.Runner, retention, interval time.Duration) {
	if retention == 0 {
		return
	}
	clock.HandleRemoval(runner, func(ctx context.Context, _ forgetJob) (bool, error) {
		forgotten, err := eventsdb.New(pool).ForgetEvents(ctx, eventsdb.ForgetEventsParams{Retention: retention, Most: forgetChunk})
		return forgotten == forgetChunk, err
	})
	runner.Every(interval, forgetJob{})
}
