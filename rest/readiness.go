package rest

import (
	"context"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
)

const (
	probeTimeout = 2 * time.Second
	// Anyone may ask, so an answer serves for a while.
	probeLifetime = 500 * time.Millisecond
)

// Dependency is something without which a node cannot serve.
type Dependency struct {
	Name  string
	Probe func(context.Context) error
}

// Readiness says whether a node's dependencies answer, to a load balancer and to Prometheus.
type Readiness struct {
	dependencies []Dependency
	logger       *slog.Logger
	gauge        *prometheus.Desc

	mu       sync.Mutex
	down     []bool
	probedAt time.Time
}

// NewReadiness logs each dependency's failure and recovery, once.
func NewReadiness(logger *slog.Logger, dependencies ...Dependency) *Readiness {
	return &Readiness{
		dependencies: dependencies, logger: logger, down: make([]bool, len(dependencies)),
		gauge: prometheus.NewDesc("purser_dependency_up", "Whether a dependency answers this node.", []string{"dependency"}, nil),
	}
}

func (r *Readiness) probe() []bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if time.Since(r.probedAt) < probeLifetime {
		return r.down
	}
	ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
	defer cancel()
	down := make([]bool, len(r.dependencies))
	var probes sync.WaitGroup
	for i, dependency := range r.dependencies {
		probes.Go(func() {
			err := dependency.Probe(ctx)
			if down[i] = err != nil; down[i] && !r.down[i] {
				r.logger.Error("a dependency does not answer", "dependency", dependency.Name, "error", err)
			} else if !down[i] && r.down[i] {
				r.logger.Info("a dependency answers again", "dependency", dependency.Name)
			}
		})
	}
	probes.Wait()
	r.down, r.probedAt = down, time.Now()
	return down
}

// ServeHTTP names what is down, and leaves the cause to the log.
func (r *Readiness) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	var missing []string
	for i, down := range r.probe() {
		if down {
			missing = append(missing, "the "+r.dependencies[i].Name+" does not answer, or takes no writes")
		}
	}
	if missing != nil {
		http.Error(w, strings.Join(missing, "\n"), http.StatusServiceUnavailable)
		return
	}
	answerOK(w, request)
}

// Describe makes Readiness a prometheus.Collector.
func (r *Readiness) Describe(to chan<- *prometheus.Desc) { to <- r.gauge }

// Collect probes at each scrape.
func (r *Readiness) Collect(to chan<- prometheus.Metric) {
	for i, down := range r.probe() {
		up := 1.0
		if down {
			up = 0
		}
		to <- prometheus.MustNewConstMetric(r.gauge, prometheus.GaugeValue, up, r.dependencies[i].Name)
	}
}
