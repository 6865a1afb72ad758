package events

import (
	"context"
	"time"

	"github.com/purser-registry/purser/internal/events/eventsdb"
	"github.com/purser-registry/purser/internal/fault"
)

// DeliveryState says how far a delivery has come.
type DeliveryState string

// The states. Only a redelivery makes a delivery pending again.
const (
	Pending   DeliveryState = "PENDING"
	Delivered DeliveryState = "DELIVERED"
	Failed    DeliveryState = "FAILED"
)

const (
	tidyChunk = 2000
	// patience is how long a delivery stays pending, which bounds a dead endpoint's queue.
	patience = 3 * 24 * time.Hour
	// A webhook's log keeps more of its failures, since they are what is sent again.
	keptDelivered = 1000
	keptFailed    = 20_000
	logRetention  = 30 * 24 * time.Hour
)

// Outbox holds the webhooks' deliveries, which Record queues. It is both their queue and their log.
type Outbox struct{ queries *eventsdb.Queries }

// OutboxIn returns the outbox as a pool or a transaction sees it.
func OutboxIn(db eventsdb.DBTX) Outbox { return Outbox{eventsdb.New(db)} }

// Delivery is an event on its way to one webhook.
type Delivery = eventsdb.DueDeliveriesRow

// Due returns a webhook's next deliveries.
func (o Outbox) Due(ctx context.Context, webhookID int64, most int32) ([]Delivery, error) {
	return o.queries.DueDeliveries(ctx, eventsdb.DueDeliveriesParams{WebhookID: webhookID, Most: most})
}

// Attempts is a round of one webhook's, with an item in each list for each delivery.
type Attempts = eventsdb.RecordAttemptsParams

// Record stores what came of attempts.
func (o Outbox) Record(ctx context.Context, attempts Attempts) error {
	return o.queries.RecordAttempts(ctx, attempts)
}

// AddPing adds a test message that only the caller sends.
func (o Outbox) AddPing(ctx context.Context, actor Actor, webhookID int64) (Delivery, error) {
	ping, err := o.queries.CreatePing(ctx, eventsdb.CreatePingParams{WebhookID: webhookID, Actor: actor.Name, Address: actor.Address})
	return Delivery(ping), err
}

// Requeue makes deliveries pending again: the given ones, or for nil those that have failed. It returns Invalid for too many.
func (o Outbox) Requeue(ctx context.Context, webhookID int64, ids []int64) (queued int64, err error) {
	if len(ids) > keptDelivered {
		return 0, fault.InvalidField("deliveries", "deliveries takes at most %d items, not %d", keptDelivered, len(ids))
	}
	if ids == nil {
		if ids, err = o.queries.FailedDeliveries(ctx, eventsdb.FailedDeliveriesParams{WebhookID: webhookID, Most: keptFailed}); err != nil {
			return 0, err
		}
	}
	return o.queries.Requeue(ctx, eventsdb.RequeueParams{WebhookID: webhookID, Ids: ids})
}

// Tidy fails a chunk of a webhook's deliveries that have waited too long, trims its log, and reports whether
// to come back. Of a webhook that is no longer live it keeps none.
func (o Outbox) Tidy(ctx context.Context, id int64, live bool) (more bool, err error) {
	kept := map[DeliveryState]int32{Pending: 0, Delivered: 0, Failed: 0}
	if live {
		kept = map[DeliveryState]int32{Delivered: keptDelivered, Failed: keptFailed}
		expired, err := o.queries.ExpireDeliveries(ctx, eventsdb.ExpireDeliveriesParams{WebhookID: id, Patience: patience, Most: tidyChunk})
		if err != nil {
			return false, err
		}
		more = expired == tidyChunk
	}
	for state, most := range kept {
		trimmed, err := o.queries.TrimDeliveries(ctx, eventsdb.TrimDeliveriesParams{
			WebhookID: id, State: string(state), Kept: most, Retention: logRetention, Most: tidyChunk,
		})
		if err != nil {
			return false, err
		}
		more = more || trimmed >= tidyChunk
	}
	return more, nil
}
