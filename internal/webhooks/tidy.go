package webhooks

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/purser-registry/purser/internal/jobs"
	"github.com/purser-registry/purser/internal/webhooks/webhooksdb"
)

const (
	tidyInterval = 5 * time.Minute
	tidyChunk    = 2000
	// patience is how long a delivery stays pending, which bounds a dead endpoint's queue.
	patience = 3 * 24 * time.Hour
	// A webhook's log keeps more of its failures, since they are what is sent again.
	keptDelivered = 1000
	keptFailed    = 20_000
	logRetention  = 30 * 24 * time.Hour
)

// tidyJob tidies the first webhook with an ID above After that has deliveries, and enqueues the next.
type tidyJob struct {
	After int64 `json:"after"`
}

func (tidyJob) Kind() string                 { return "tidy_webhook" }
func (tidyJob) InsertOpts() river.InsertOpts { return jobs.Once(jobs.Cleanup) }

func (s *Service) scheduleTidying() {
	jobs.HandleRemoval(s.jobs, func(ctx context.Context, job tidyJob) (bool, error) {
		next, err := s.queries.NextWithDeliveries(ctx, job.After)
		if errors.Is(err, pgx.ErrNoRows) {
			return false, nil
		} else if err != nil {
			return false, err
		}
		if more, err := s.tidy(ctx, next.WebhookID, next.Live); err != nil || more {
			return more, err
		}
		return false, s.jobs.Enqueue(ctx, tidyJob{After: next.WebhookID})
	})
	s.jobs.Every(tidyInterval, tidyJob{})
}

// tidy brings a chunk of a webhook's deliveries within their bounds. Of a deleted webhook it keeps none.
func (s *Service) tidy(ctx context.Context, id int64, live bool) (more bool, err error) {
	kept := map[State]int32{Pending: 0, Delivered: 0, Failed: 0}
	if live {
		kept = map[State]int32{Delivered: keptDelivered, Failed: keptFailed}
		expired, err := s.queries.ExpireDeliveries(ctx, webhooksdb.ExpireDeliveriesParams{WebhookID: id, Patience: patience, Most: tidyChunk})
		if err != nil {
			return false, err
		}
		more = expired == tidyChunk
	}
	for state, most := range kept {
		trimmed, err := s.queries.TrimDeliveries(ctx, webhooksdb.TrimDeliveriesParams{
			WebhookID: id, State: string(state), Kept: most, Retention: logRetention, Most: tidyChunk,
		})
		if err != nil {
			return false, err
		}
		more = more || trimmed >= tidyChunk
	}
	return more, nil
}
