package metrics

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"
)

const queryTimeout = 3 * time.Second

// QueriedGauge is a gauge that is read at each scrape, and left out if that fails.
func QueriedGauge[N int64 | float64](name, help string, read func(context.Context) (N, error)) prometheus.Collector {
	return queriedGauge[N]{prometheus.NewDesc(name, help, nil, nil), read}
}

type queriedGauge[N int64 | float64] struct {
	description *prometheus.Desc
	read        func(context.Context) (N, error)
}

func (g queriedGauge[N]) Describe(to chan<- *prometheus.Desc) { to <- g.description }

func (g queriedGauge[N]) Collect(to chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), queryTimeout)
	defer cancel()
	if value, err := g.read(ctx); err != nil {
		to <- prometheus.NewInvalidMetric(g.description, err)
	} else {
		to <- prometheus.MustNewConstMetric(g.description, prometheus.GaugeValue, float64(value))
	}
}

// Pool returns the metrics that say whether a node is short of database connections.
func Pool(pool *pgxpool.Pool) []prometheus.Collector {
	return []prometheus.Collector{
		prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: "purser_database_connections_in_use", Help: "Connections taken from the pool."},
			func() float64 { return float64(pool.Stat().AcquiredConns()) }),
		prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: "purser_database_connections_max", Help: "The size of the pool."},
			func() float64 { return float64(pool.Stat().MaxConns()) }),
		prometheus.NewCounterFunc(prometheus.CounterOpts{Name: "purser_database_wait_seconds_total", Help: "Time spent waiting for a connection."},
			func() float64 { return pool.Stat().EmptyAcquireWaitTime().Seconds() }),
	}
}
