package webhooks

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/purser-registry/purser/internal/clock"
	"github.com/purser-registry/purser/internal/jobs"
)

const tidyInterval = 5 * time.Minute

// tidyJob tidies the first webhook with an ID above After that has deliveries, and enqueues the next.
type tidyJob struct {
	After int64 `json:"after"`
}

func (tidyJob) Kind() string                 { return "tidy_webhook" }
func (tidyJob) InsertOpts() river.InsertOpts { return jobs.Once(jobs.Cleanup) }

func (s *Service) scheduleTidying() {
	clock.HandleRemoval(s.jobs, func(ctx context.Context, job tidyJob) (bool, error) {
		next, err := s.queries.NextWithDeliveries(ctx, job.After)
		if errors.Is(err, pgx.ErrNoRows) {
			return false, nil
		} else if err != nil {
			return false, err
		}
		if more, err := s.outbox.Tidy(ctx, next.WebhookID, next.Live); err != nil || more {
			return more, err
		}
		return false, s.jobs.Enqueue(ctx, tidyJob{After: next.WebhookID})
	})
	s.jobs.Every(tidyInterval, tidyJob{})
}
