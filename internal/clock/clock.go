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

	"github.com/purser-registry/purser/internal/clock/clockdb"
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
				if _, err := tx.Exec(ctx, rewindJobs); err != nil {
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

// rewindJobs keeps the queue from waiting for times that a wrong clock wrote. sqlc does not know River's tables.
const rewindJobs = `
	UPDATE river_job SET scheduled_at = least(scheduled_at, now()), attempted_at = least(attempted_at, now())
	WHERE finalized_at IS NULL AND greatest(scheduled_at, attempted_at) > now();
	DELETE FROM river_leader WHERE expires_at > now() + interval '1 minute'`

// rewindContent is only for a clock that is known to be right. One that is behind would make all content old.
const rewindContent = `
	UPDATE packages SET pushed_at = now() WHERE pushed_at > clock_timestamp();
	UPDATE packages SET last_downloaded_at = now() WHERE last_downloaded_at > clock_timestamp();
	UPDATE versions SET pushed_at = now() WHERE pushed_at > clock_timestamp();
	UPDATE versions SET last_downloaded_at = now() WHERE last_downloaded_at > clock_timestamp();
	UPDATE versions SET untagged_at = now() WHERE untagged_at > clock_timestamp();
	UPDATE tags SET pushed_at = now() WHERE pushed_at > clock_timestamp();
	UPDATE files SET pushed_at = now() WHERE pushed_at > clock_timestamp();
	UPDATE blobs SET unreferenced_at = now() WHERE unreferenced_at > clock_timestamp();
	UPDATE tombstones SET purge_at = now() + (purge_at - deleted_at), deleted_at = now() WHERE deleted_at > clock_timestamp()`

// Accept takes the clock to be right after a jump, so that scheduled removals go on.
func Accept(ctx context.Context, pool *pgxpool.Pool) error {
	if jump, err := Observe(ctx, pool); err != nil || jump == nil {
		return err
	}
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, rewindContent); err != nil {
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
