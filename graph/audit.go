package graph

import (
	"cmp"
	"context"

	"github.com/purser-registry/purser/graph/model"
	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/browse"
	"github.com/purser-registry/purser/internal/events"
)

func (r *resolver) auditGuards() []rule {
	return []rule{
		// Its resolver checks the role on the very scope that it then lists.
		{"Query", signedIn, "auditEvents"},
		{"Query", anyone, "auditActions"},
		{"AuditEvent", withParent, "id occurredAt actor address action scope package name changes"},
		{"AuditChange", withParent, "field from to"},
		connectionRule("AuditEventConnection"),
	}
}

// administered finds a scope on which the caller has the role ADMIN.
func (r *resolver) administered(ctx context.Context, name *string) (access.Scope, error) {
	scope, err := r.scope(ctx, name)
	if err != nil {
		return scope, err
	}
	return scope, need(ctx, access.Admin, scope, cmp.Or(valueOf(name), "the whole server"))
}

func (r queryResolver) AuditEvents(ctx context.Context, name *string, filter *browse.AuditFilter, first *int, after *string) (*model.AuditEventConnection, error) {
	scope, err := r.administered(ctx, name)
	if err != nil {
		return nil, err
	}
	return connection(ctx, r.Browser.AuditEvents(scope, valueOf(filter)), nil, first, after)
}

func (r queryResolver) AuditActions(context.Context) ([]string, error) { return events.Actions(), nil }
