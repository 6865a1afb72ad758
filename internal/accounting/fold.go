package accounting

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/accounting/accountingdb"
	"github.com/purser-registry/purser/internal/postgres"
)

const (
	foldBatchSize = 5000
	foldLock      = "fold"
)

func (b *Bookkeeper) Fold(ctx context.Context) (more bool, err error) {
	// A transaction each. A second update of a total would lock its repository, whose purge may be waiting for that total.
	for _, fold := range []func(*accountingdb.Queries, context.Context, int32) (int64, error){(*accountingdb.Queries).FoldLedger, (*accountingdb.Queries).FoldTallies} {
		err := b.inTurn(ctx, postgres.Lock{Name: foldLock}, func(tx pgx.Tx) error {
			taken, err := fold(accountingdb.New(tx), ctx, foldBatchSize)
			more = more || taken == foldBatchSize
			return err
		})
		if err != nil {
			return false, err
		}
	}
	holders, err := b.foldShares(ctx)
	return more || holders == foldBatchSize, err
}

// inTurn runs work under a lock, in a transaction that sees all that the lock's last holder did.
func (b *Bookkeeper) inTurn(ctx context.Context, lock postgres.Lock, work func(pgx.Tx) error) error {
	return pgx.BeginTxFunc(ctx, b.pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
		if err := postgres.TakeLocks(ctx, tx, lock); err != nil {
			return err
		}
		return work(tx)
	})
}
