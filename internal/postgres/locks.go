package postgres

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// Lock is an advisory lock that a transaction holds until it ends. Unlike a shared row lock, a
// shared one writes nothing and makes no multixact.
type Lock struct {
	// Name and ID together say what is locked.
	Name   string
	ID     int64
	Shared bool
}

const takeLocks = `
	SELECT CASE WHEN shared THEN pg_advisory_xact_lock_shared(hashtextextended(name, id))
	            ELSE pg_advisory_xact_lock(hashtextextended(name, id)) END
	FROM unnest($1::text[], $2::bigint[], $3::boolean[]) AS wanted (name, id, shared)`

// TakeLocks waits for each lock in turn. Read what they guard in a later statement: this one's
// snapshot is from before the wait.
func TakeLocks(ctx context.Context, tx Tx, locks ...Lock) error {
	names, ids, shared := make([]string, len(locks)), make([]int64, len(locks)), make([]bool, len(locks))
	for i, lock := range locks {
		names[i], ids[i], shared[i] = lock.Name, lock.ID, lock.Shared
	}
	_, err := tx.Exec(ctx, takeLocks, names, ids, shared)
	return err
}

// BeginLong begins a transaction that the server's timeouts do not end, however long it runs, waits or idles.
func BeginLong(ctx context.Context, conn *pgx.Conn, options pgx.TxOptions) (pgx.Tx, error) {
	tx, err := conn.BeginTx(ctx, options)
	if err != nil {
		return nil, err
	}
	_, err = tx.Exec(ctx, `SELECT set_config(name, '0', true) FROM pg_settings
		WHERE name IN ('statement_timeout', 'idle_in_transaction_session_timeout', 'transaction_timeout', 'lock_timeout', 'tcp_user_timeout')`)
	return tx, err
}
