package postgres_test

import (
	"errors"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
)

func TestBatchedTxCommitsAllOrNothing(t *testing.T) {
	t.Parallel()
	ctx, pool := t.Context(), open(t, pgtest.EmptyURL(t)+"&pool_max_conns=1")
	execute(t, pool, "CREATE TABLE numbers (n integer PRIMARY KEY)")
	queue := func(p *postgres.BatchedTx, n int) {
		_, err := p.Later().Exec(ctx, "INSERT INTO numbers VALUES ($1)", n)
		must(t, err)
	}
	count := func(p *postgres.BatchedTx) error {
		return p.QueryRow(ctx, "SELECT count(*) FROM numbers").Scan(new(int))
	}
	for _, each := range []struct {
		name string
		// work follows the queueing of the number 1.
		work    func(*postgres.BatchedTx) error
		refusal string
		kept    int
	}{
		{name: "the commit sends what waits", kept: 1, work: func(*postgres.BatchedTx) error { return nil }},
		{name: "a read sees what waited", kept: 2, work: func(p *postgres.BatchedTx) error {
			rows, _ := p.Query(ctx, "SELECT n FROM numbers")
			n, err := pgx.CollectExactlyOneRow(rows, pgx.RowTo[int])
			queue(p, n+1)
			return err
		}},
		{name: "finding no row is no failure", kept: 1, work: func(p *postgres.BatchedTx) error {
			if err := p.QueryRow(ctx, "SELECT n FROM numbers WHERE n = 2").Scan(new(int)); !errors.Is(err, pgx.ErrNoRows) {
				t.Errorf("a read of nothing gave %v", err)
			}
			return nil
		}},
		{name: "work gives up", refusal: "gave up", work: func(p *postgres.BatchedTx) error {
			return errors.Join(count(p), errors.New("gave up"))
		}},
		{name: "a waiting statement fails at the commit", refusal: "duplicate key", work: func(p *postgres.BatchedTx) error {
			queue(p, 1)
			return nil
		}},
		{name: "work ignores that a statement failed", refusal: "rollback", work: func(p *postgres.BatchedTx) error {
			_, _ = p.Exec(ctx, "INSERT INTO numbers VALUES (1)")
			return nil
		}},
		{name: "work ignores that BEGIN was never sent", refusal: "does not exist", work: func(p *postgres.BatchedTx) error {
			_, _ = p.Later().Exec(ctx, "DELETE FROM nowhere WHERE n = $1", 1) // it fails to be prepared
			_ = count(p)
			_, _ = p.Exec(ctx, "INSERT INTO numbers VALUES (3)")
			return nil
		}},
	} {
		t.Run(each.name, func(t *testing.T) {
			execute(t, pool, "DELETE FROM numbers")
			connections := pool.Stat().NewConnsCount()
			err := postgres.InBatchedTx(ctx, pool, func(p *postgres.BatchedTx) error {
				queue(p, 1)
				return each.work(p)
			})
			if each.refusal == "" {
				must(t, err)
			} else {
				wantOneLine(t, err, each.refusal)
			}
			wantValue(t, pool, "SELECT count(*) FROM numbers", each.kept)
			if pool.Stat().NewConnsCount() != connections {
				t.Error("the connection was not fit to be used again")
			}
		})
	}
}
