package jobs

import (
	"context"
	"encoding/json"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
)

// lookTimeout bounds what River's timers wait for, since they give no context.
const lookTimeout = 2 * time.Second

// Every enqueues a job at each interval, and when a node takes the lead. Timers restart with each
// leader, so anything due less often than minutes is found from a stored time instead.
func (r *Runner) Every(interval time.Duration, args river.JobArgs) {
	next := func() (river.JobArgs, *river.InsertOpts) {
		ctx, cancel := context.WithTimeout(context.Background(), lookTimeout)
		defer cancel()
		// After an error the insert goes ahead, and is what reports an outage.
		if absent, err := r.absent(ctx, args); err == nil && len(absent) == 0 {
			return nil, nil
		}
		return args, nil
	}
	r.client.PeriodicJobs().Add(river.NewPeriodicJob(river.PeriodicInterval(interval), next, &river.PeriodicJobOpts{RunOnStart: true}))
}

// Enqueue adds, in order, the jobs that are not waiting or running already. Their arguments'
// InsertOpts method names the lane.
func (r *Runner) Enqueue(ctx context.Context, jobs ...river.JobArgs) error {
	if len(jobs) == 0 {
		return nil
	}
	absent, err := r.absent(ctx, jobs...)
	if err != nil || len(absent) == 0 {
		return err
	}
	_, err = r.client.InsertMany(ctx, absent)
	return err
}

// EnqueueIn adds a job if tx commits.
func (r *Runner) EnqueueIn(ctx context.Context, tx pgx.Tx, args river.JobArgs) error {
	_, err := r.client.InsertTx(ctx, tx, args, nil)
	return err
}

// absent leaves out the jobs that are unfinished. River would skip them too, but by locking their
// rows, which deadlocks with its completing two of them in the other order.
func (r *Runner) absent(ctx context.Context, jobs ...river.JobArgs) ([]river.InsertManyParams, error) {
	kinds, arguments := make([]string, len(jobs)), make([]string, len(jobs))
	for i, args := range jobs {
		encoded, err := json.Marshal(args)
		if err != nil {
			return nil, err
		}
		kinds[i], arguments[i] = args.Kind(), string(encoded)
	}
	rows, _ := r.Pool.Query(ctx, `
		SELECT place - 1 FROM unnest($1::text[], $2::text[]) WITH ORDINALITY AS wanted (kind, args, place)
		WHERE (kind, args::jsonb) NOT IN (SELECT kind, args FROM river_job WHERE kind = ANY($1) AND finalized_at IS NULL)
		ORDER BY place`, kinds, arguments)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (river.InsertManyParams, error) {
		var i int
		err := row.Scan(&i)
		return river.InsertManyParams{Args: jobs[i]}, err
	})
}
