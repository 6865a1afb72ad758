package graph

import (
	"cmp"
	"context"

	"github.com/purser-registry/purser/graph/model"
	"github.com/purser-registry/purser/internal/usage"
)

func (r *resolver) usageGuards() []rule {
	return []rule{
		{"Query", signedIn, "usage"},
		{"UsageConnection", withParent, "nodes pageInfo total days recordedSince csv"},
		{"Usage", withParent, "name kind namespace repository package deleted labels startBytes endBytes byteDays servedBytes downloadsCount"},
		{"UsageDay", withParent, "date bytes servedBytes downloadsCount carried"},
	}
}

func (r queryResolver) Usage(ctx context.Context, from, to string, by *usage.Level, namespace, repository, label *string, order *usage.Order, first *int, after *string) (*model.UsageConnection, error) {
	report, err := r.Books.Report(ctx, callerOf(ctx), usage.Question{
		From: from, To: to, By: cmp.Or(valueOf(by), usage.ByNamespace), Namespace: namespace, Repository: repository, Label: label,
		Order: cmp.Or(valueOf(order), usage.NameOrder), First: *cmp.Or(first, new(defaultPageSize)), After: valueOf(after),
	})
	if err != nil {
		return nil, err
	}
	executionOf(ctx).charge(len(report.Items) + len(report.Days))
	return &model.UsageConnection{
		Nodes: report.Items, PageInfo: &model.PageInfo{HasNextPage: report.HasNextPage, EndCursor: report.EndCursor},
		Total: report.Total, Days: report.Days, RecordedSince: report.RecordedSince,
	}, nil
}
