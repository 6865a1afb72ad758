// Package clock notices when the database's clock jumps. One that is far ahead makes all that has a
// retention look due, and once it is put back, the times that it wrote lie in the future.
package clock

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"

	"github.com/purser-registry/purser/internal/clock/clockdb"
	"github.com/purser-registry/purser/internal/jobs"
	"github.com/purser-registry/purser/internal/postgres"
)

const (
	// longestGap is how far the clock may move unobserved.
	longestGap = 30 * 24 * time.Hour
	// grain is how closely the last observed time is kept.
	grain = time.Minute
)

// Jump is a move of the clock that no node saw happen. A long stop looks the same.
type Jump struct{ From, To time.Time }

func (j *Jump) String() string {
	return fmt.Sprintf("scheduled removals are paused, since the database's clock went from %s to %s while no node was watching. If it is right now, run purser storage adopt",
		j.From.Format(time.DateOnly), j.To.Format(time.DateOnly))
}

// Observe notes the time, and returns the jump that nobody has accepted yet, if there is one.
func Observe(ctx context.Context, pool *pgxpool.Pool) (*Jump, error) {
	row, err := clockdb.New(pool).Read(ctx)
	if err != nil {
		return nil, err
	}
	gap := row.Now.Sub(row.SeenAt)
	if gap.Abs() > longestGap && row.JumpedFrom == nil {
		row.JumpedFrom, row.JumpedTo = &row.SeenAt, &row.Now
	}
	if gap.Abs() > grain {
		err = pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
			if gap < 0 {
				if err := jobs.Rewind(ctx, tx); err != nil {
					return err
				}
			}
			return clockdb.New(tx).Advance(ctx, clockdb.AdvanceParams{JumpedFrom: row.JumpedFrom, JumpedTo: row.JumpedTo})
		})
	}
	if row.JumpedFrom == nil {
		return nil, err
	}
	return &Jump{From: *row.JumpedFrom, To: *row.JumpedTo}, err
}

// Accept takes the clock to be right after a jump, so that scheduled removals go on. rewind brings
// the times that a wrong clock wrote back to now.
func Accept(ctx context.Context, pool *pgxpool.Pool, rewind func(context.Context, postgres.Tx) error) error {
	if jump, err := Observe(ctx, pool); err != nil || jump == nil {
		return err
	}
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		if err := rewind(ctx, tx); err != nil {
			return err
		}
		return clockdb.New(tx).Accept(ctx)
	})
}

// Watch observes the clock until ctx ends, and logs each jump once.
func Watch(ctx context.Context, pool *pgxpool.Pool, logger *slog.Logger) {
	var logged Jump
	for {
		// An outage is reported by whatever it keeps from working.
		if jump, _ := Observe(ctx, pool); jump != nil && !jump.From.Equal(logged.From) {
			logger.WarnContext(ctx, jump.String())
			logged = *jump
		}
		select {
		case <-time.After(grain):
		case <-ctx.Done():
			return
		}
	}
}

// HandleRemoval is jobs.Handle for jobs that remove what has grown old. They do nothing after a jump of the
// clock, until that has been accepted.
func HandleRemoval[A river.JobArgs](runner *jobs.Runner, chunk jobs.Chunk[A]) {
	jobs.Handle(runner, func(ctx context.Context, args A) (bool, error) {
		if jump, err := Observe(ctx, runner.Pool); err != nil || jump != nil {
			return false, err
		}
		return chunk(ctx, args)
	})
}
