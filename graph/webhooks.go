package graph

import (
	"cmp"
	"context"

	"github.com/99designs/gqlgen/graphql"

	"github.com/purser-registry/purser/graph/generated"
	"github.com/purser-registry/purser/graph/model"
	"github.com/purser-registry/purser/internal/browse"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/webhooks"
)

func (r *resolver) webhookGuards() []rule {
	return []rule{
		// They find only what the caller administers, and webhookCreate checks the scope that it then uses.
		{"Query", signedIn, "webhooks webhook"},
		{"Mutation", signedIn, "webhookCreate"},
		{"Mutation", r.webhookAdmin, "webhookUpdate webhookRotateSecret webhookDelete webhookPing webhookRedeliver"},
		{"Webhook", withParent, "id scope url description actions enabled disabledReason revision failing createdBy createdAt deliveries"},
		{"WebhookWithSecret", withParent, "webhook secret"},
		{"WebhookDelivery", withParent, "id messageId action body state attempts queuedAt nextAttemptAt attemptedAt durationMs responseStatus error"},
		connectionRule("WebhookConnection"),
		connectionRule("WebhookDeliveryConnection"),
	}
}

// webhookAdmin guards a mutation of the webhook that the argument id names.
func (r *resolver) webhookAdmin(ctx context.Context) error {
	if err := signedIn(ctx); err != nil {
		return err
	}
	id, _ := graphql.GetFieldContext(ctx).Args["id"].(int64)
	_, err := r.webhook(ctx, id)
	return err
}

// webhook finds one that the caller administers. It returns NotFound.
func (r *resolver) webhook(ctx context.Context, id int64) (*browse.Webhook, error) {
	webhook, err := r.Browser.WebhookByID(callerOf(ctx), id).First(ctx, nil)
	if err == nil && webhook == nil {
		err = webhooks.NotFound()
	}
	return webhook, err
}

func (r queryResolver) Webhook(ctx context.Context, id int64) (*browse.Webhook, error) {
	return nullIfNotFound(r.webhook(ctx, id))
}

func (r queryResolver) Webhooks(ctx context.Context, name *string, first *int, after *string) (*model.WebhookConnection, error) {
	scope, err := r.scope(ctx, name)
	if err != nil {
		return nil, err
	}
	return connection(ctx, r.Browser.Webhooks(callerOf(ctx), scope), nil, first, after)
}

func (r mutationResolver) WebhookCreate(ctx context.Context, input model.WebhookCreateInput) (*model.WebhookWithSecret, error) {
	scope, err := r.administered(ctx, input.Scope)
	if err != nil {
		return nil, err
	}
	id, secret, err := r.Webhooks.Create(ctx, r.actorOf(ctx), scope, webhooks.Settings{
		URL: input.URL, Description: valueOf(input.Description), Actions: input.Actions, Enabled: input.Enabled == nil || *input.Enabled,
	})
	if err != nil {
		return nil, err
	}
	webhook, err := r.webhook(ctx, id)
	return &model.WebhookWithSecret{Webhook: webhook, Secret: secret}, err
}

func (r mutationResolver) WebhookUpdate(ctx context.Context, id int64, input model.WebhookUpdateInput) (*browse.Webhook, error) {
	err := r.Webhooks.Update(ctx, r.actorOf(ctx), id, func(settings *webhooks.Settings) {
		settings.Revision = *cmp.Or(input.IfRevision, &settings.Revision)
		if url, set := input.URL.ValueOK(); set {
			settings.URL = valueOf(url)
		}
		if description, set := input.Description.ValueOK(); set {
			settings.Description = valueOf(description)
		}
		if actions, set := input.Actions.ValueOK(); set {
			settings.Actions = actions
		}
		if input.Enabled != nil {
			settings.Enabled = *input.Enabled
		}
	})
	if err != nil {
		return nil, err
	}
	return r.webhook(ctx, id)
}

func (r mutationResolver) WebhookRotateSecret(ctx context.Context, id int64) (*model.WebhookWithSecret, error) {
	secret, err := r.Webhooks.RotateSecret(ctx, r.actorOf(ctx), id)
	if err != nil {
		return nil, err
	}
	webhook, err := r.webhook(ctx, id)
	return &model.WebhookWithSecret{Webhook: webhook, Secret: secret}, err
}

func (r mutationResolver) WebhookDelete(ctx context.Context, id int64) (int64, error) {
	return id, r.Webhooks.Delete(ctx, r.actorOf(ctx), id)
}

func (r mutationResolver) WebhookPing(ctx context.Context, id int64) (*browse.WebhookDelivery, error) {
	deliveryID, err := r.Webhooks.Ping(ctx, r.actorOf(ctx), id)
	if err != nil {
		return nil, err
	}
	delivery, err := r.Browser.WebhookDeliveryByID(deliveryID).First(ctx, &browse.Webhook{ID: id})
	if err == nil && delivery == nil {
		err = webhooks.NotFound()
	}
	return delivery, err
}

func (r mutationResolver) WebhookRedeliver(ctx context.Context, id int64, deliveries []int64) (int64, error) {
	return r.Webhooks.Redeliver(ctx, r.actorOf(ctx), id, deliveries)
}

type webhookResolver struct{ *resolver }

func (r *resolver) Webhook() generated.WebhookResolver { return webhookResolver{r} }

func (r webhookResolver) Deliveries(ctx context.Context, webhook *browse.Webhook, state *events.DeliveryState, failing *bool, first *int, after *string) (*model.WebhookDeliveryConnection, error) {
	return connection(ctx, r.Browser.WebhookDeliveries(state, failing), webhook, first, after)
}
