// Package capacity says how much the whole server holds, how much room is left, and when the disks and quotas will be full.
package capacity

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"

	"github.com/purser-registry/purser/internal/accounting/accountingdb"
	"github.com/purser-registry/purser/internal/capacity/capacitydb"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/jobs"
)

// Planner measures the server and makes forecasts.
type Planner struct {
	pool    *pgxpool.Pool
	queries *capacitydb.Queries
	jobs    *jobs.Runner
	folders []Folder
}

// New returns a Planner for a node with these folders. A bucket or an external database has none.
func New(pool *pgxpool.Pool, runner *jobs.Runner, folders []Folder) *Planner {
	p := &Planner{pool: pool, queries: capacitydb.New(pool), jobs: runner, folders: folders}
	jobs.Handle(runner, func(ctx context.Context, _ measureJob) (bool, error) { return false, p.RecordDatabase(ctx) })
	return p
}

type measureJob struct{}

func (measureJob) Kind() string                 { return "measure_database" }
func (measureJob) InsertOpts() river.InsertOpts { return jobs.Once(jobs.Audit) }
func (measureJob) Timeout() time.Duration       { return 10 * time.Minute }

// Schedule has the database measured early on each day.
func (p *Planner) Schedule() { p.jobs.Every(time.Hour, measureJob{}) }

// RecordDatabase notes the database's size unless today has one, and forgets the days that no trend reads.
func (p *Planner) RecordDatabase(ctx context.Context) error {
	return p.queries.RecordDatabase(ctx, trendDays)
}

// Report is the room that the server has, and how fast it goes. A growth is nil with too little history.
type Report struct {
	Disks                                              []*Disk
	DatabaseBytes                                      int64
	StoredGrowthBytesPerDay, DatabaseGrowthBytesPerDay *int64
}

// Report looks at this node's disks.
func (p *Planner) Report(ctx context.Context) (*Report, error) {
	trends, err := p.trends(ctx)
	if err != nil {
		return nil, err
	}
	report := &Report{StoredGrowthBytesPerDay: trends.stored, DatabaseGrowthBytesPerDay: trends.database}
	if report.DatabaseBytes, err = p.queries.DatabaseBytes(ctx); err != nil {
		return nil, err
	}
	report.Disks, err = disksOf(p.folders)
	for _, disk := range report.Disks {
		disk.Forecast = disk.forecast(trends, time.Now())
	}
	return report, err
}

func (p *Planner) trends(ctx context.Context) (trends, error) {
	var stored, database, inline []sample
	ofBlobs, err := p.queries.ServerHistory(ctx, trendDays)
	if err != nil {
		return trends{}, err
	}
	for _, row := range ofBlobs {
		stored = append(stored, sample{row.Day, row.SizeBytes})
	}
	ofDatabase, err := p.queries.DatabaseHistory(ctx, trendDays)
	for _, row := range ofDatabase {
		database, inline = append(database, sample{row.Day, row.SizeBytes}), append(inline, sample{row.Day, row.InlineBytes})
	}
	return trends{stored: growth(stored), database: growth(database), inline: growth(inline)}, err
}

// QuotaForecasts returns each namespace's forecast, which is nil for one without a quota.
func (p *Planner) QuotaForecasts(ctx context.Context, namespaces []*catalog.Namespace) ([]*Forecast, error) {
	var ids []int64
	for _, namespace := range namespaces {
		if namespace.QuotaBytes != nil {
			ids = append(ids, namespace.ID)
		}
	}
	counters, err := accountingdb.New(p.pool).NamespaceCounters(ctx, ids)
	if err != nil {
		return nil, err
	}
	used := map[int64]int64{}
	for _, row := range counters {
		used[row.NamespaceID] = row.DeduplicatedSizeBytes
	}
	days, err := p.queries.NamespaceHistories(ctx, capacitydb.NamespaceHistoriesParams{Ids: ids, Days: trendDays})
	histories := map[int64][]sample{}
	for _, row := range days {
		histories[row.NamespaceID] = append(histories[row.NamespaceID], sample{row.Day, row.DeduplicatedSizeBytes})
	}
	forecasts := make([]*Forecast, len(namespaces))
	for i, namespace := range namespaces {
		if namespace.QuotaBytes != nil {
			forecasts[i] = forecast(*namespace.QuotaBytes-used[namespace.ID], growth(histories[namespace.ID]), time.Now())
		}
	}
	return forecasts, err
}

// Contents is the sums of all namespaces' figures of the same names.
type Contents struct{ DeduplicatedSizeBytes, TrashedBytes, UnreferencedBytes, UnfinishedBytes int64 }

// Contents reads one snapshot, so that the parts never add up to more than the whole.
func (p *Planner) Contents(ctx context.Context) (*Contents, error) {
	var c Contents
	return &c, pgx.BeginTxFunc(ctx, p.pool, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
		stored, err := capacitydb.New(tx).StoredBytes(ctx)
		if err != nil {
			return err
		}
		books := accountingdb.New(tx)
		c.DeduplicatedSizeBytes = stored.SizeBytes
		if c.TrashedBytes, err = sum(books.TrashedBytes(ctx, stored.NamespaceIds)); err != nil {
			return err
		}
		if c.UnreferencedBytes, err = sum(books.UnreferencedBytes(ctx, stored.NamespaceIds)); err != nil {
			return err
		}
		c.UnfinishedBytes, err = sum(books.UnfinishedBytes(ctx, stored.NamespaceIds))
		return err
	})
}

type sizeRow = struct{ NamespaceID, SizeBytes int64 }

func sum[R ~sizeRow](rows []R, err error) (total int64, _ error) {
	for _, row := range rows {
		total += sizeRow(row).SizeBytes
	}
	return total, err
}
