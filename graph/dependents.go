package graph

import (
	"context"
	"slices"

	"github.com/purser-registry/purser/graph/generated"
	"github.com/purser-registry/purser/graph/model"
	"github.com/purser-registry/purser/internal/browse"
)

func (r versionResolver) Dependents(ctx context.Context, version *browse.Version, first *int, after *string) (*model.DependentConnection, error) {
	// One query reads the pages of all the siblings, so each of them gets the ranges of all.
	admitting, err := shared(ctx, "admitting", version, func(ctx context.Context, versions []*browse.Version) ([]map[int64][]string, error) {
		ids := make([]int64, len(versions))
		for i, each := range versions {
			ids[i] = each.ID
		}
		admitting, err := r.Services.Dependents.Admitting(ctx, ids)
		for _, ranges := range admitting {
			executionOf(ctx).charge(len(ranges))
		}
		return slices.Repeat([]map[int64][]string{admitting}, len(versions)), err
	})
	if err != nil {
		return nil, err
	}
	return connection(ctx, r.Browser.Dependents(callerOf(ctx), admitting), version, first, after)
}

type dependentResolver struct{ *resolver }

func (r *resolver) Dependent() generated.DependentResolver { return dependentResolver{r} }

func (dependentResolver) Version(ctx context.Context, dependent *browse.Dependent) (*browse.Version, error) {
	return held(ctx, dependent, func(each *browse.Dependent) *browse.Version { return each.Version })
}
