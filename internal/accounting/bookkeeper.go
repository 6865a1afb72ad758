package accounting

import (
	"context"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/riverqueue/river"

	"github.com/purser-registry/purser/internal/accounting/accountingdb"
	"github.com/purser-registry/purser/internal/jobs"
	"github.com/purser-registry/purser/internal/metrics"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/postgres"
)

const (
	// foldInterval bounds how many ledger entries a read adds up, and how late a quota's event is.
	foldInterval = 5 * time.Second
	// lookInterval is how often due namespaces are looked for, unless they fall due more often.
	lookInterval    = time.Minute
	historyInterval = 5 * time.Minute
)

// Bookkeeper does accounting's background work: it folds the ledger, reconciles, and keeps the history.
type Bookkeeper struct {
	pool              *pgxpool.Pool
	queries           *accountingdb.Queries
	jobs              *jobs.Runner
	operations        *operations.Service
	remeasure         Remeasure
	reconcileInterval time.Duration
	logger            *slog.Logger
	drift             *prometheus.CounterVec
}

// Remeasure counts again the figures that packages and versions keep in their own rows, which are the catalog's to write.
type Remeasure func(ctx context.Context, tx postgres.Tx, packages, versions []int64) error

// NewBookkeeper returns a Bookkeeper that reconciles each namespace once in reconcileInterval. It
// handles its jobs and operations from now on, but starts none by itself before Schedule.
func NewBookkeeper(pool *pgxpool.Pool, runner *jobs.Runner, service *operations.Service, remeasure Remeasure, reconcileInterval time.Duration, logger *slog.Logger) *Bookkeeper {
	b := &Bookkeeper{
		pool: pool, queries: accountingdb.New(pool), jobs: runner, operations: service, remeasure: remeasure, reconcileInterval: reconcileInterval, logger: logger,
		drift: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "purser_accounting_drift_total", Help: "Wrong counters that reconciliation has found and repaired. Each is a bug.",
		}, []string{"counter"}),
	}
	// From zero, since an alert on an increase would miss a series that is born at one.
	for _, counter := range allCounters() {
		b.drift.WithLabelValues(string(counter))
	}
	jobs.Handle(runner, func(ctx context.Context, _ foldJob) (bool, error) { return b.Fold(ctx) })
	// Apart from folding, since it reads the whole ledger, and a backlog is folded in many steps.
	jobs.Handle(runner, func(ctx context.Context, _ announceJob) (bool, error) { return b.AnnounceQuotas(ctx) })
	jobs.Handle(runner, func(ctx context.Context, _ historyJob) (bool, error) { return b.RecordHistory(ctx) })
	jobs.Handle(runner, func(ctx context.Context, _ findDueJob) (bool, error) { return false, b.enqueueDue(ctx) })
	jobs.Handle(runner, func(ctx context.Context, job reconcileJob) (bool, error) { return b.Reconcile(ctx, job.NamespaceID) })
	service.Handle(operations.Reconcile, b.runOperation)
	return b
}

// Schedule sets the timers of the periodic work.
func (b *Bookkeeper) Schedule() {
	b.jobs.Every(foldInterval, foldJob{})
	b.jobs.Every(foldInterval, announceJob{})
	b.jobs.Every(min(lookInterval, b.reconcileInterval), findDueJob{})
	b.jobs.Every(historyInterval, historyJob{})
}

// Collectors returns accounting's metrics.
func (b *Bookkeeper) Collectors() []prometheus.Collector {
	return []prometheus.Collector{
		b.drift,
		metrics.QueriedGauge("purser_ledger_backlog_entries", "Ledger entries that have not been folded into the totals.", b.queries.CountLedger),
		metrics.QueriedGauge("purser_reconciliation_backlog_namespaces", "Namespaces that are due to be reconciled.",
			func(ctx context.Context) (int64, error) {
				return b.queries.CountDueNamespaces(ctx, b.reconcileInterval)
			}),
	}
}

type foldJob struct{}

func (foldJob) Kind() string                 { return "fold_ledger" }
func (foldJob) InsertOpts() river.InsertOpts { return jobs.Once(jobs.Periodic) }

type announceJob struct{}

func (announceJob) Kind() string                 { return "announce_quotas" }
func (announceJob) InsertOpts() river.InsertOpts { return jobs.Once(jobs.Periodic) }

type historyJob struct{}

func (historyJob) Kind() string                 { return "record_history" }
func (historyJob) InsertOpts() river.InsertOpts { return jobs.Once(jobs.Audit) }

type findDueJob struct{}

func (findDueJob) Kind() string                 { return "find_unreconciled" }
func (findDueJob) InsertOpts() river.InsertOpts { return jobs.Once(jobs.Periodic) }

type reconcileJob struct {
	NamespaceID int64 `json:"namespace"`
}

func (reconcileJob) Kind() string                 { return "reconcile" }
func (reconcileJob) InsertOpts() river.InsertOpts { return jobs.Once(jobs.Audit) }
func (reconcileJob) Timeout() time.Duration       { return recountTimeout }
