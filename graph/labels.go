package graph

import (
	"context"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/catalog"
)

func (r *resolver) labelGuards() []rule {
	// A public repository must not tell the world a company's cost centres.
	hasRole := on(func(ctx context.Context, repository *catalog.Repository) error {
		return need(ctx, access.Reader, access.InRepository(repository), repository.Path())
	})
	return []rule{
		{"Query", anyone, "labelKeys"},
		{"Namespace", hiddenUnless(on(namespaceReader)), "labels"},
		{"Repository", hiddenUnless(hasRole), "labels"},
		{"Label", withParent, "key value"},
	}
}

func (r namespaceResolver) Labels(_ context.Context, namespace *catalog.Namespace) ([]*catalog.Label, error) {
	return namespace.Labels.List(), nil
}

func (r repositoryResolver) Labels(_ context.Context, repository *catalog.Repository) ([]*catalog.Label, error) {
	return repository.Labels.List(), nil
}

func (r queryResolver) LabelKeys(ctx context.Context) ([]string, error) {
	return r.Browser.LabelKeys(ctx, callerOf(ctx))
}
