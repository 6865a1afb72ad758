package accounting

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/accounting/accountingdb"
)

const (
	// historyAge is how old today's row may get, and so about how far from midnight a day's last measurement is.
	historyAge       = time.Hour
	historyBatchSize = 100
)

// RecordHistory measures some namespaces whose row for today is missing or old, and reports
// whether more may be waiting.
func (b *Bookkeeper) RecordHistory(ctx context.Context) (more bool, err error) {
	var day accountingdb.RecordDayParams
	// In one snapshot, so that the parts never add up to more than the whole.
	err = pgx.BeginTxFunc(ctx, b.pool, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
		queries := accountingdb.New(tx)
		ids, err := queries.UnmeasuredNamespaces(ctx, accountingdb.UnmeasuredNamespacesParams{Age: historyAge, Most: historyBatchSize})
		if err != nil || len(ids) == 0 {
			return err
		}
		more = len(ids) == historyBatchSize
		counters, err := queries.NamespaceCounters(ctx, ids)
		if err != nil {
			return err
		}
		trashed, unreferenced, err := freeableBytes(ctx, queries, ids)
		if err != nil {
			return err
		}
		for _, row := range counters {
			day.NamespaceIds = append(day.NamespaceIds, row.NamespaceID)
			day.ComponentsCounts = append(day.ComponentsCounts, row.ComponentsCount)
			day.DeduplicatedBytes = append(day.DeduplicatedBytes, row.DeduplicatedSizeBytes)
			day.TrashedBytes = append(day.TrashedBytes, trashed[row.NamespaceID])
			day.UnreferencedBytes = append(day.UnreferencedBytes, unreferenced[row.NamespaceID])
		}
		return nil
	})
	if err != nil || len(day.NamespaceIds) == 0 {
		return false, err
	}
	// Outside the snapshot, where another run or a namespace's deletion would be a serialization failure.
	return more, accountingdb.New(b.pool).RecordDay(ctx, day)
}

// freeableBytes returns, by namespace, the bytes that only the trash holds and those that nothing does.
func freeableBytes(ctx context.Context, queries *accountingdb.Queries, ids []int64) (trashed, unreferenced map[int64]int64, err error) {
	trashed, unreferenced = map[int64]int64{}, map[int64]int64{}
	inTrash, err := queries.TrashedBytes(ctx, ids)
	if err != nil {
		return nil, nil, err
	}
	for _, row := range inTrash {
		trashed[row.NamespaceID] = row.SizeBytes
	}
	loose, err := queries.UnreferencedBytes(ctx, ids)
	for _, row := range loose {
		unreferenced[row.NamespaceID] = row.SizeBytes
	}
	return trashed, unreferenced, err
}

// ForgetHistory removes up to most days that are older than retention.
func (b *Bookkeeper) ForgetHistory(ctx context.Context, retention time.Duration, most int32) (int64, error) {
	return accountingdb.New(b.pool).ForgetHistory(ctx, accountingdb.ForgetHistoryParams{Retention: retention, Most: most})
}
