package graph

import (
	"cmp"
	"context"

	"github.com/purser-registry/purser/graph/generated"
	"github.com/purser-registry/purser/graph/model"
	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
)

func (r *resolver) namespaceGuards() []rule {
	return []rule{
		{"Query", anyone, "namespaces namespace"},
		{"Mutation", serverAdmin, "namespaceCreate namespaceDelete"},
		{"Mutation", r.roleOnNamespace(access.Admin, "slug"), "namespaceUpdate"},
		{"Namespace", withParent, "id slug state trashRetention createdAt revision"},
		{"Namespace", anyone, "viewerRole repositories"},
		{"Namespace", on(namespaceReader), "quotaBytes statistics"},
		connectionRule("NamespaceConnection"),
	}
}

func namespaceReader(ctx context.Context, namespace *catalog.Namespace) error {
	return need(ctx, access.Reader, access.InNamespace(namespace.ID), "the whole namespace "+namespace.Slug)
}

// namespace finds a namespace that the caller may know of. It returns NotFound.
func (r *resolver) namespace(ctx context.Context, slug string) (*catalog.Namespace, error) {
	namespace, err := r.Browser.Namespaces(callerOf(ctx), &slug).First(ctx, nil)
	if err == nil && namespace == nil {
		err = fault.New(fault.NotFound, "namespace %.80q not found", slug)
		if callerOf(ctx).RoleIn(access.Scope{}) == access.NoRole {
			err = fault.Because(err, "there is no namespace %.80q in which the caller has a role", slug)
		}
	}
	return namespace, err
}

// nullIfNotFound is for a query's lookups, which have no error for what is not there.
func nullIfNotFound[T any](found *T, err error) (*T, error) {
	if fault.Is(err, fault.NotFound) {
		return nil, nil
	}
	return found, err
}

func (r queryResolver) Namespaces(ctx context.Context, text *string, first *int, after *string) (*model.NamespaceConnection, error) {
	return connection(ctx, r.Browser.NamespacesHolding(callerOf(ctx), valueOf(text)), nil, first, after)
}

func (r queryResolver) Namespace(ctx context.Context, slug string) (*catalog.Namespace, error) {
	return nullIfNotFound(r.namespace(ctx, slug))
}

func (r mutationResolver) NamespaceCreate(ctx context.Context, input model.NamespaceCreateInput) (*catalog.Namespace, error) {
	labels, err := catalog.NewLabels(input.Labels)
	if err != nil {
		return nil, err
	}
	return r.Catalog.CreateNamespace(ctx, r.actorOf(ctx), catalog.NewNamespace{
		Slug: input.Slug, QuotaBytes: input.QuotaBytes, TrashRetention: input.TrashRetention, Labels: labels,
	})
}

func (r mutationResolver) NamespaceUpdate(ctx context.Context, slug string, input model.NamespaceUpdateInput) (*catalog.Namespace, error) {
	// A tenant must not lift the limits that were put on it.
	if input.State.IsSet() || input.QuotaBytes.IsSet() {
		if err := serverAdmin(ctx); err != nil {
			return nil, err
		}
	}
	found, err := r.namespace(ctx, slug)
	if err != nil {
		return nil, err
	}
	labels, err := catalog.NewLabels(input.Labels.Value())
	if err != nil {
		return nil, err
	}
	return r.Catalog.UpdateNamespace(ctx, r.actorOf(ctx), found.ID, func(namespace *catalog.Namespace) {
		namespace.Revision = *cmp.Or(input.IfRevision, &namespace.Revision)
		if state, set := input.State.ValueOK(); set {
			namespace.State = cmp.Or(valueOf(state), catalog.Active)
		}
		if quota, set := input.QuotaBytes.ValueOK(); set {
			namespace.QuotaBytes = quota
		}
		if input.Labels.IsSet() {
			namespace.Labels = labels
		}
		if retention, set := input.TrashRetention.ValueOK(); set {
			namespace.TrashRetention = *cmp.Or(retention, new(r.Catalog.DefaultTrashRetention()))
		}
	})
}

func (r mutationResolver) NamespaceDelete(ctx context.Context, slug string) (string, error) {
	namespace, err := r.namespace(ctx, slug)
	if err != nil {
		return "", err
	}
	return slug, r.Catalog.DeleteNamespace(ctx, r.actorOf(ctx), namespace.ID)
}

type namespaceResolver struct{ *resolver }

func (r *resolver) Namespace() generated.NamespaceResolver { return namespaceResolver{r} }

func (r namespaceResolver) ViewerRole(ctx context.Context, namespace *catalog.Namespace) (*access.Role, error) {
	return orNull(callerOf(ctx).RoleIn(access.InNamespace(namespace.ID))), nil
}

func (r namespaceResolver) Statistics(_ context.Context, namespace *catalog.Namespace) (*catalog.Namespace, error) {
	return namespace, nil
}

func (r namespaceResolver) Repositories(ctx context.Context, namespace *catalog.Namespace, format *catalog.Format, filter *catalog.Filter, orderBy *model.RepositoryOrder, first *int, after *string) (*model.RepositoryConnection, error) {
	list := r.Browser.Repositories(callerOf(ctx), format, filter, orderName(orderBy, model.RepositoryOrderNameAsc))
	return connection(ctx, list, namespace, first, after)
}
