// Package usage says who held and served how much on each day. It measures every repository's and
// package's share once a day, keeps what changed, and reports on any range of days.
package usage

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"

	"github.com/purser-registry/purser/internal/jobs"
)

// lookInterval is about how long after midnight a day is measured.
const lookInterval = 30 * time.Second

// Books keeps the history of usage, and reads it.
type Books struct{ pool *pgxpool.Pool }

// New returns Books that measure nothing by themselves before Schedule.
func New(pool *pgxpool.Pool) *Books { return &Books{pool} }

type measureJob struct{}

func (measureJob) Kind() string                 { return "measure_usage" }
func (measureJob) InsertOpts() river.InsertOpts { return jobs.Once(jobs.Periodic) }
func (measureJob) Timeout() time.Duration       { return 10 * time.Minute }

// Schedule has runner measure each day when it has ended.
func (b *Books) Schedule(runner *jobs.Runner) {
	jobs.Handle(runner, func(ctx context.Context, _ measureJob) (bool, error) { return false, b.Measure(ctx) })
	runner.Every(lookInterval, measureJob{})
}

// calendar is where the history stands. A day after today, which a wrong clock has left, does not count.
type calendar struct {
	// since is the first day whose bytes are known, and open the last on which a node is known to have run.
	since, open, today time.Time
}

func readCalendar(ctx context.Context, tx pgx.Tx) (c calendar, err error) {
	err = tx.QueryRow(ctx, `
		SELECT coalesce(min(day), today), coalesce(max(day), today), today
		FROM (SELECT (now() AT TIME ZONE 'UTC')::date AS today) clock LEFT JOIN usage_days ON day <= today GROUP BY today`).Scan(&c.since, &c.open, &c.today)
	return c, err
}

// recordGrowth takes the end of its tables' names, and their key.
const recordGrowth = `
	WITH grown AS (
		SELECT %[2]s, sum(share_bytes) AS share_bytes, sum(undivided_bytes) AS undivided_bytes FROM (
			SELECT %[2]s, share_bytes, undivided_bytes FROM holding_by_%[1]s
			UNION ALL
			SELECT %[2]s, -share_bytes, -undivided_bytes FROM held_by_%[1]s
		) parts GROUP BY %[2]s HAVING (sum(share_bytes), sum(undivided_bytes)) <> (0, 0)
	), recorded AS (
		INSERT INTO growth_by_%[1]s AS known SELECT $1::date, * FROM grown
		ON CONFLICT (day, %[2]s) DO UPDATE
		SET share_bytes = known.share_bytes + excluded.share_bytes, undivided_bytes = known.undivided_bytes + excluded.undivided_bytes
	)
	INSERT INTO held_by_%[1]s AS known SELECT * FROM grown
	ON CONFLICT (%[2]s) DO UPDATE
	SET share_bytes = known.share_bytes + excluded.share_bytes, undivided_bytes = known.undivided_bytes + excluded.undivided_bytes`

// undoFutureGrowth takes back what a clock that ran ahead measured for today or later. Those days have yet to end.
const undoFutureGrowth = `
	WITH future AS (DELETE FROM growth_by_%[1]s WHERE day >= $1::date RETURNING *)
	INSERT INTO held_by_%[1]s AS known SELECT %[2]s, -sum(share_bytes), -sum(undivided_bytes) FROM future GROUP BY %[2]s
	ON CONFLICT (%[2]s) DO UPDATE
	SET share_bytes = known.share_bytes + excluded.share_bytes, undivided_bytes = known.undivided_bytes + excluded.undivided_bytes`

// Measure closes the open day, unless that is today, with what is held now, and opens today. Nothing
// changes while no node runs, so this is also right for a day that ended long ago.
func (b *Books) Measure(ctx context.Context) error {
	return pgx.BeginTxFunc(ctx, b.pool, pgx.TxOptions{IsoLevel: pgx.RepeatableRead}, func(tx pgx.Tx) error {
		// Unlike an advisory lock, this one is taken before the snapshot, which so shows what its last holder did. Reads pass it.
		if _, err := tx.Exec(ctx, `LOCK usage_days IN EXCLUSIVE MODE; SET LOCAL statement_timeout = 0; SET LOCAL jit = off`); err != nil {
			return err
		}
		days, err := readCalendar(ctx, tx)
		if err != nil {
			return err
		}
		batch := &pgx.Batch{}
		for level, key := range map[string]string{"repository": "namespace_id, repository_id", "package": "namespace_id, repository_id, package"} {
			batch.Queue(fmt.Sprintf(undoFutureGrowth, level, key), days.today)
			if days.open.Before(days.today) {
				batch.Queue(fmt.Sprintf(recordGrowth, level, key), days.open)
				batch.Queue(`DELETE FROM held_by_` + level + ` WHERE share_bytes = 0 AND undivided_bytes = 0`)
			}
		}
		batch.Queue(`DELETE FROM usage_days WHERE day > $1`, days.today)
		batch.Queue(`INSERT INTO usage_days VALUES ($1) ON CONFLICT DO NOTHING`, days.today)
		return tx.SendBatch(ctx, batch).Close()
	})
}

// Forget removes up to most rows of each kind that only days older than retention need. It keeps the
// last of those days, with which the first that is retained starts.
func (b *Books) Forget(ctx context.Context, retention time.Duration, most int32) (forgotten int64, err error) {
	err = b.pool.QueryRow(ctx, `
		WITH kept AS (
			SELECT max(day) AS day FROM usage_days WHERE day < ((now() - $1::interval) AT TIME ZONE 'UTC')::date
		), days AS (
			DELETE FROM usage_days WHERE day < (SELECT day FROM kept)
		), of_repositories AS (
			DELETE FROM growth_by_repository WHERE ctid = ANY (ARRAY(SELECT ctid FROM growth_by_repository WHERE day <= (SELECT day FROM kept) LIMIT $2)) RETURNING 1
		), of_packages AS (
			DELETE FROM growth_by_package WHERE ctid = ANY (ARRAY(SELECT ctid FROM growth_by_package WHERE day <= (SELECT day FROM kept) LIMIT $2)) RETURNING 1
		), names AS (
			DELETE FROM former_accounts WHERE ctid = ANY (ARRAY(SELECT ctid FROM former_accounts WHERE day < (SELECT day FROM kept) LIMIT $2)) RETURNING 1
		)
		SELECT greatest((SELECT count(*) FROM of_repositories), (SELECT count(*) FROM of_packages), (SELECT count(*) FROM names))`,
		retention, most).Scan(&forgotten)
	return forgotten, err
}
