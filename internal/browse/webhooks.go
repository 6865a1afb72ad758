package browse

import (
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/webhooks"
)

// Webhook is an endpoint for events, without its secret.
type Webhook struct {
	ID int64
	// Scope is a namespace's slug or a repository's path, or nil for the whole server.
	Scope *string
	webhooks.Settings
	DisabledReason *string
	Failing        bool
	CreatedBy      string
	CreatedAt      time.Time
}

// Webhooks lists those of a scope and of all within it that the caller administers, newest first.
func (b *Browser) Webhooks(caller *access.Principal, scope access.Scope) List[Root, Webhook] {
	args := pgx.NamedArgs{}
	return List[Root, Webhook]{
		pool: b.pool, args: args,
		columns: `w.id, n.slug || coalesce('/' || r.name, ''), w.url, w.description, w.actions, w.enabled, w.revision, w.disabled_reason,
			w.failed_rounds > 0, w.created_by, w.created_at`,
		from: `webhooks w LEFT JOIN namespaces n ON n.id = w.namespace_id LEFT JOIN repositories r ON r.id = w.repository_id
			WHERE ` + within("w", scope, args) + " AND " + hasRole(caller, access.Admin, "w.namespace_id", "w.repository_id", args),
		order: order{name: "CREATED", keys: []key{numberKey("w.id")}, descending: true},
		item: func(*Root) (*Webhook, []any) {
			w := &Webhook{}
			return w, []any{&w.ID, &w.Scope, &w.URL, &w.Description, &w.Actions, &w.Enabled, &w.Revision, &w.DisabledReason, &w.Failing, &w.CreatedBy, &w.CreatedAt}
		},
	}
}

// WebhookByID finds a webhook that the caller administers.
func (b *Browser) WebhookByID(caller *access.Principal, id int64) List[Root, Webhook] {
	list := b.Webhooks(caller, access.Scope{})
	list.from += " AND w.id = @id"
	list.args["id"] = id
	return list
}

// WebhookDelivery is one event on its way to one webhook.
type WebhookDelivery struct {
	ID             int64
	MessageID      string
	Action         string
	State          events.DeliveryState
	Attempts       int
	QueuedAt       time.Time
	NextAttemptAt  *time.Time
	AttemptedAt    *time.Time
	DurationMs     *int
	ResponseStatus *int
	Error          *string
	event          []byte
}

// Body is what is sent.
func (d *WebhookDelivery) Body() (string, error) {
	body, err := webhooks.Body(d.event)
	return string(body), err
}

// WebhookDeliveries lists a webhook's queue and log, newest first.
func (b *Browser) WebhookDeliveries(state *events.DeliveryState, failing *bool) List[Webhook, WebhookDelivery] {
	args := pgx.NamedArgs{}
	matches := equals("d.state", state, args)
	if failing != nil {
		matches += " AND (d.state = 'FAILED' OR d.state = 'PENDING' AND d.attempts > 0) = @failing"
		args["failing"] = *failing
	}
	return List[Webhook, WebhookDelivery]{
		pool: b.pool, args: args, parentID: func(w *Webhook) int64 { return w.ID },
		columns: `d.id, d.message_id, d.event->>'action', d.state, d.attempts, d.queued_at,
			(SELECT greatest(d.due_at, w.paused_until) FROM webhooks w WHERE w.id = d.webhook_id AND w.enabled AND d.state = 'PENDING'),
			d.attempted_at, d.duration_ms, d.response_status, d.error, d.event`,
		from:  "webhook_deliveries d WHERE d.webhook_id = parent.id AND " + matches,
		order: order{name: "QUEUED", keys: []key{numberKey("d.id")}, descending: true, indexed: true},
		item: func(*Webhook) (*WebhookDelivery, []any) {
			d := &WebhookDelivery{}
			return d, []any{
				&d.ID, &d.MessageID, &d.Action, &d.State, &d.Attempts, &d.QueuedAt, &d.NextAttemptAt,
				&d.AttemptedAt, &d.DurationMs, &d.ResponseStatus, &d.Error, &d.event,
			}
		},
	}
}

// WebhookDeliveryByID finds one of a webhook's deliveries.
func (b *Browser) WebhookDeliveryByID(id int64) List[Webhook, WebhookDelivery] {
	list := b.WebhookDeliveries(nil, nil)
	list.from += " AND d.id = @id"
	list.args["id"] = id
	return list
}
