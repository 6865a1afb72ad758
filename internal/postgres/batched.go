package postgres

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Tx is a pgx.Tx or a *BatchedTx. Commit is here so that a pool cannot pass for one.
type Tx interface {
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
	Commit(ctx context.Context) error
}

// BatchedTx is a transaction in which a statement whose answer nobody needs can wait, and share a
// round trip with the next one. Statements still run in order, each on a snapshot of its own.
type BatchedTx struct {
	conn    *pgxpool.Conn
	waiting *pgx.Batch
	// failed outlasts the call that met it: the statement may have been BEGIN.
	failed error
}

// InBatchedTx runs work in a READ COMMITTED transaction, and commits unless it fails.
func InBatchedTx(ctx context.Context, pool *pgxpool.Pool, work func(*BatchedTx) error) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	// The pool closes a connection that comes back in a transaction, as after a panic.
	defer conn.Release()
	p := &BatchedTx{conn: conn, waiting: &pgx.Batch{}}
	p.waiting.Queue("BEGIN ISOLATION LEVEL READ COMMITTED")
	// Behind a pooler the connection's own settings may have gone to another.
	if conn.Conn().PgConn().CustomData()[pooled] == true {
		p.waiting.Queue(sessionSettings, true)
	}
	if err = work(p); err == nil {
		err = p.Commit(ctx)
	}
	if err != nil && conn.Conn().PgConn().TxStatus() != 'I' {
		_, _ = conn.Exec(ctx, "ROLLBACK")
	}
	return err
}

// Later is the same transaction, except that Exec only queues its statement. It reports no count
// of rows, and an error comes from whichever call sends it. Its arguments must not change meanwhile.
func (p *BatchedTx) Later() Tx { return later{p} }

// Later is tx.Later() if tx is a BatchedTx, and otherwise tx.
func Later(tx Tx) Tx {
	if batched, ok := tx.(*BatchedTx); ok {
		return batched.Later()
	}
	return tx
}

type later struct{ *BatchedTx }

func (l later) Exec(_ context.Context, sql string, args ...any) (pgconn.CommandTag, error) {
	l.waiting.Queue(sql, args...)
	return pgconn.CommandTag{}, nil
}

// send sends what is waiting and then a statement, and reads up to that statement's answer.
func (p *BatchedTx) send(ctx context.Context, sql string, args []any) pgx.BatchResults {
	batch := p.waiting
	p.waiting = &pgx.Batch{}
	if p.failed != nil {
		return pgx.FailedBatchResults(batch, p.failed)
	}
	batch.Queue(sql, args...)
	results := p.conn.SendBatch(ctx, batch)
	for range batch.Len() - 1 {
		if _, p.failed = results.Exec(); p.failed != nil {
			_ = results.Close()
			return pgx.FailedBatchResults(batch, p.failed)
		}
	}
	return results
}

// Exec runs a statement, after those that are waiting.
func (p *BatchedTx) Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error) {
	results := p.send(ctx, sql, args)
	tag, err := results.Exec()
	return tag, cmp.Or(err, results.Close())
}

// Query is Exec for rows, which the caller closes unless it returns an error.
func (p *BatchedTx) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	results := p.send(ctx, sql, args)
	rows, err := results.Query()
	if err != nil {
		_ = results.Close()
	}
	return lastRows{rows, results}, err
}

// QueryRow is Exec for one row.
func (p *BatchedTx) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	return lastRow{p.send(ctx, sql, args)}
}

// Commit is for InBatchedTx to call.
func (p *BatchedTx) Commit(ctx context.Context) error {
	tag, err := p.Exec(ctx, "COMMIT")
	if err == nil && tag.String() != "COMMIT" {
		return pgx.ErrTxCommitRollback
	}
	return err
}

// lastRows and lastRow end their batch, which frees the connection for the next.
type lastRows struct {
	pgx.Rows
	batch pgx.BatchResults
}

func (r lastRows) Close() {
	r.Rows.Close()
	_ = r.batch.Close() // a connection that broke fails the next statement
}

type lastRow struct{ batch pgx.BatchResults }

func (r lastRow) Scan(into ...any) error {
	err := r.batch.QueryRow().Scan(into...)
	return cmp.Or(r.batch.Close(), err)
}
