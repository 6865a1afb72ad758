package graph

import (
	"context"

	"github.com/purser-registry/purser/graph/generated"
	"github.com/purser-registry/purser/graph/model"
	"github.com/purser-registry/purser/internal/capacity"
	"github.com/purser-registry/purser/internal/catalog"
)

func (r *resolver) capacityGuards() []rule {
	return []rule{
		{"Storage", serverAdmin, "capacity contents namespaces"},
		{"NamespaceStatistics", on(namespaceReader), "quotaForecast"},
		{"Capacity", withParent, "disks databaseBytes storedGrowthBytesPerDay databaseGrowthBytesPerDay"},
		{"Disk", withParent, "path holds totalBytes usedBytes freeBytes reserveBytes forecast"},
		{"Forecast", withParent, "outlook growthBytesPerDay fullOn"},
		{"StorageContents", withParent, "deduplicatedSizeBytes trashedBytes unreferencedBytes unfinishedBytes"},
	}
}

type storageResolver struct{ *resolver }

func (r *resolver) Storage() generated.StorageResolver { return storageResolver{r} }

func (r storageResolver) Capacity(ctx context.Context, _ *model.Storage) (*capacity.Report, error) {
	return r.Planner.Report(ctx)
}

func (r storageResolver) Contents(ctx context.Context, _ *model.Storage) (*capacity.Contents, error) {
	return r.Planner.Contents(ctx)
}

func (r storageResolver) Namespaces(ctx context.Context, _ *model.Storage, text *string, orderBy *model.NamespaceOrder, first *int, after *string) (*model.NamespaceConnection, error) {
	list := r.Browser.NamespacesByUse(callerOf(ctx), valueOf(text), orderName(orderBy, model.NamespaceOrderSizeDesc))
	return connection(ctx, list, nil, first, after)
}

func (r namespaceStatisticsResolver) QuotaForecast(ctx context.Context, namespace *catalog.Namespace) (*capacity.Forecast, error) {
	return batched(ctx, namespace, r.Planner.QuotaForecasts)
}
