package jobs_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/purser-registry/purser/internal/jobs"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

type chore struct {
	Name string
}

func (chore) Kind() string                 { return "chore" }
func (chore) InsertOpts() river.InsertOpts { return jobs.Once(jobs.Cleanup) }

const awaitIdle = `SELECT NOT EXISTS (SELECT FROM river_job WHERE finalized_at IS NULL)`

func TestJobIsUniqueOnlyWhileUnfinished(t *testing.T) {
	t.Parallel()
	k := testkit.New(t)
	var chunks, failures atomic.Int64
	jobs.Handle(k.Jobs, func(_ context.Context, job chore) (bool, error) {
		if job.Name == "failing" {
			failures.Add(1)
			return false, errors.New("broken")
		}
		return chunks.Add(1)%3 != 0, nil
	})
	enqueue := func() { testkit.Check(t, k.Jobs.Enqueue(t.Context(), chore{"three chunks"}, chore{"failing"})) }
	enqueue()
	enqueue()
	k.StartJobs()
	k.Await(awaitIdle)
	enqueue()
	k.Await(awaitIdle)
	if chunks.Load() != 6 || failures.Load() != 2 {
		t.Errorf("%d chunks and %d failures, want 6 and 2", chunks.Load(), failures.Load())
	}
}

// holdRunningJob adds a running job and keeps its row locked, as River does while it completes a batch.
func holdRunningJob(t *testing.T, k *testkit.Kit, job chore) {
	t.Helper()
	testkit.Check(t, k.Jobs.Enqueue(t.Context(), job))
	testkit.Must(k.Pool.Exec(t.Context(), `UPDATE river_job SET state = 'running', attempt = 1, attempted_at = now()`))(t)
	tx := testkit.Must(k.Pool.Begin(t.Context()))(t)
	t.Cleanup(func() { _ = tx.Rollback(context.Background()) })
	testkit.Must(tx.Exec(t.Context(), `SELECT FROM river_job FOR UPDATE`))(t)
}

func TestEnqueueDoesNotWaitForAJobBeingCompleted(t *testing.T) {
	t.Parallel()
	k := testkit.New(t)
	jobs.Handle(k.Jobs, func(context.Context, chore) (bool, error) { return false, nil })
	holdRunningJob(t, k, chore{"held"})
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	testkit.Check(t, k.Jobs.Enqueue(ctx, chore{"older"}, chore{"held"}, chore{"newer"}))
	k.Await(`SELECT string_agg(args->>'Name', ' ' ORDER BY id) = 'held older newer' FROM river_job`)
}

func TestTimersDoNotWaitForAJobBeingCompleted(t *testing.T) {
	t.Parallel()
	k := testkit.New(t)
	jobs.Handle(k.Jobs, func(context.Context, chore) (bool, error) { return false, nil })
	holdRunningJob(t, k, chore{"held"})
	k.Jobs.Every(50*time.Millisecond, chore{"held"})
	k.Jobs.Every(50*time.Millisecond, chore{"free"})
	k.StartJobs()
	k.Await(`SELECT count(*) >= 2 FROM river_job WHERE args->>'Name' = 'free' AND state = 'completed'`)
}

func TestJobGoesWithItsTransaction(t *testing.T) {
	t.Parallel()
	k := testkit.New(t)
	jobs.Handle(k.Jobs, func(context.Context, chore) (bool, error) { return false, nil })
	for name, result := range map[string]error{"committed": nil, "rolled back": errors.New("undone")} {
		_ = pgx.BeginFunc(t.Context(), k.Pool, func(tx pgx.Tx) error {
			testkit.Check(t, k.Jobs.EnqueueIn(t.Context(), tx, chore{name}))
			return result
		})
	}
	if all, committed := k.Count(`SELECT count(*) FROM river_job`), k.Count(`SELECT count(*) FROM river_job WHERE args->>'Name' = 'committed'`); all != 1 || committed != 1 {
		t.Errorf("%d jobs, of which %d committed; want only that one", all, committed)
	}
}

func TestTakeOverResumesWhatAKilledProcessLeft(t *testing.T) {
	t.Parallel()
	k := testkit.New(t)
	jobs.Handle(k.Jobs, func(context.Context, chore) (bool, error) { return false, nil })
	testkit.Check(t, k.Jobs.Enqueue(t.Context(), chore{}))
	testkit.Must(k.Pool.Exec(t.Context(), `UPDATE river_job SET state = 'running', attempt = 1, attempted_at = now()`))(t)
	testkit.Check(t, k.Jobs.TakeOver(t.Context()))
	k.StartJobs()
	k.Await(`SELECT state = 'completed' AND attempt = 1 FROM river_job`)
}

func TestTakeOverFromLeavesOtherNodesTheirJobs(t *testing.T) {
	t.Parallel()
	k := testkit.New(t)
	jobs.Handle(k.Jobs, func(context.Context, chore) (bool, error) { return false, nil })
	testkit.Check(t, k.Jobs.Enqueue(t.Context(), chore{"killed"}, chore{"alive"}))
	testkit.Must(k.Pool.Exec(t.Context(), `UPDATE river_job SET state = 'running', attempt = 2, attempted_at = now(), attempted_by = ARRAY['killed', args->>'Name']`))(t)
	testkit.Check(t, k.Jobs.TakeOverFrom(t.Context(), "killed"))
	if right := k.Count(`SELECT count(*) FROM river_job WHERE (state = 'available') = (args->>'Name' = 'killed')`); right != 2 {
		t.Errorf("%d of 2 jobs are in the right state", right)
	}
}
