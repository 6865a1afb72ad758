package metrics

import (
	"context"
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
)

// Jobs returns the middleware that measures each turn that a job takes on a worker.
func Jobs(registry prometheus.Registerer) river.WorkerMiddlewareFunc {
	factory := promauto.With(registry)
	turns := factory.NewCounterVec(prometheus.CounterOpts{
		Name: "purser_job_turns_total", Help: "Turns that jobs took on a worker, by how they ended: done, continued or failed.",
	}, []string{"kind", "outcome"})
	busy := factory.NewCounterVec(prometheus.CounterOpts{
		Name: "purser_job_seconds_total", Help: "Time that jobs kept a worker.",
	}, []string{"kind"})
	return func(ctx context.Context, job *rivertype.JobRow, work func(context.Context) error) error {
		// Taken first, so that the series exists before the first failure.
		outcome, began := turns.WithLabelValues(job.Kind, "failed"), time.Now()
		// Deferred, so that a panic counts as a failure.
		defer func() {
			outcome.Inc()
			busy.WithLabelValues(job.Kind).Add(time.Since(began).Seconds())
		}()
		err := work(ctx)
		if _, snoozed := errors.AsType[*rivertype.JobSnoozeError](err); snoozed {
			outcome = turns.WithLabelValues(job.Kind, "continued")
		} else if err == nil {
			outcome = turns.WithLabelValues(job.Kind, "done")
		}
		return err
	}
}
