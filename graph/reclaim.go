package graph

import (
	"context"

	"github.com/99designs/gqlgen/graphql"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/reclaim"
)

func (r *resolver) reclaimGuards() []rule {
	return []rule{
		{"Mutation", r.mayPlan, "reclaimPlan"},
		{"Mutation", r.roleOnOperation(roleToStart), "reclaimPlanRevise"},
		{"Operation", on(operationReader), "reclaim"},
		{"Reclaim", withParent, "namespace targetBytes storedBytes shortfallBytes steps rest"},
		{"ReclaimStep", withParent, "kind description count bytes leftOut"},
		{"ReclaimRemainder", withParent, "repository sizeBytes reason"},
	}
}

// mayPlan takes an empty slug for a namespace that does not exist, so that an unset variable never means the whole server.
func (r *resolver) mayPlan(ctx context.Context) error {
	if slug, _ := graphql.GetFieldContext(ctx).Args["namespace"].(*string); slug == nil {
		return serverAdmin(ctx)
	}
	return r.roleOnNamespace(access.Admin, "namespace")(ctx)
}

func (r mutationResolver) ReclaimPlan(ctx context.Context, slug *string, targetBytes int64) (plan *operations.Operation, err error) {
	var namespace *catalog.Namespace
	if slug != nil {
		if namespace, err = r.namespace(ctx, *slug); err != nil {
			return nil, err
		}
	}
	return r.Reclaim.StartPlan(ctx, r.actorOf(ctx), namespace, targetBytes)
}

func (r mutationResolver) ReclaimPlanRevise(ctx context.Context, id int64, withoutSteps []reclaim.StepKind, withoutItems []string) (*operations.Operation, error) {
	plan, err := r.operation(ctx, id)
	if err != nil {
		return nil, err
	}
	return r.Reclaim.StartRevision(ctx, r.actorOf(ctx), plan, withoutSteps, withoutItems)
}

// Reclaim reads an operation again if it came from a list, which leaves out its request and its progress.
func (r operationResolver) Reclaim(ctx context.Context, operation *operations.Operation) (report *reclaim.Report, err error) {
	if operation.Kind == operations.Reclaim && operation.Request == nil {
		operation, err = batched(ctx, operation, func(ctx context.Context, all []*operations.Operation) ([]*operations.Operation, error) {
			return lookUp(ctx, all, func(each *operations.Operation) int64 { return each.ID }, r.Operations.GetMany)
		})
		if err != nil {
			return nil, err
		}
	}
	return reclaim.ReportOf(operation)
}
