package accounting

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/accounting/accountingdb"
	"github.com/purser-registry/purser/internal/postgres"
)

const foldBatchSize = 5000

// Fold moves the oldest ledger entries into the totals, which changes no counter, and reports
// whether more may be waiting.
func (b *Bookkeeper) Fold(ctx context.Context) (more bool, err error) {
	var entries, tallies int64
	err = b.inTurn(ctx, postgres.Lock{Name: "fold"}, func(tx pgx.Tx) (err error) {
		queries := accountingdb.New(tx)
		if entries, err = queries.FoldLedger(ctx, foldBatchSize); err != nil {
			return err
		}
		tallies, err = queries.FoldTallies(ctx, foldBatchSize)
		return err
	})
	if err != nil {
		return false, err
	}
	holders, err := b.foldShares(ctx)
	return max(entries, tallies, holders) == foldBatchSize, err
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
