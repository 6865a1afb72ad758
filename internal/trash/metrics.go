package trash

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
)

const scrapeTimeout = 5 * time.Second

func backlogGauges() (due, failing, lag *prometheus.Desc) {
	return prometheus.NewDesc("purser_tombstones_due", "Tombstones in active namespaces that are past their purge time.", nil, nil),
		prometheus.NewDesc("purser_tombstones_failing", "Due tombstones whose last purge failed.", nil, nil),
		prometheus.NewDesc("purser_purge_lag_seconds", "How long the oldest due tombstone has been due.", nil, nil)
}

// Describe makes the Service a prometheus.Collector.
func (s *Service) Describe(descriptions chan<- *prometheus.Desc) {
	due, failing, lag := backlogGauges()
	descriptions <- due
	descriptions <- failing
	descriptions <- lag
}

// Collect reads the backlog at each scrape.
func (s *Service) Collect(metrics chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), scrapeTimeout)
	defer cancel()
	due, failing, lag := backlogGauges()
	backlog, err := s.queries.PurgeBacklog(ctx)
	if err != nil {
		metrics <- prometheus.NewInvalidMetric(due, err)
		return
	}
	metrics <- prometheus.MustNewConstMetric(due, prometheus.GaugeValue, float64(backlog.Due))
	metrics <- prometheus.MustNewConstMetric(failing, prometheus.GaugeValue, float64(backlog.Failing))
	metrics <- prometheus.MustNewConstMetric(lag, prometheus.GaugeValue, backlog.LagSeconds)
}
