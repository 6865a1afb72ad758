// Package accounting keeps the storage counters exact. A write appends its deltas to a ledger in
// its own transaction, so writers share no row and no delta is lost; a counter is its total plus
// what has not been folded into it yet.
package accounting

import (
	"context"

	"github.com/purser-registry/purser/internal/accounting/accountingdb"
	"github.com/purser-registry/purser/internal/postgres"
)

// Delta is how far one write moves the four counters.
type Delta struct {
	// Artifacts and SizeBytes are the repository's.
	Artifacts int64
	SizeBytes int64
	// Components and DeduplicatedBytes are the namespace's.
	Components        int64
	DeduplicatedBytes int64
}

// Plus returns the sum of two deltas.
func (d Delta) Plus(other Delta) Delta {
	return Delta{d.Artifacts + other.Artifacts, d.SizeBytes + other.SizeBytes, d.Components + other.Components, d.DeduplicatedBytes + other.DeduplicatedBytes}
}

// Append writes a delta to the ledger, unless it is zero. A delta that moves only the namespace's
// counters may pass 0 for the repository.
func Append(ctx context.Context, tx postgres.Tx, namespaceID, repositoryID int64, delta Delta) error {
	if delta == (Delta{}) {
		return nil
	}
	return accountingdb.New(tx).AppendLedger(ctx, accountingdb.AppendLedgerParams{
		NamespaceID:           namespaceID,
		RepositoryID:          repositoryID,
		ArtifactsCount:        delta.Artifacts,
		SizeBytes:             delta.SizeBytes,
		ComponentsCount:       delta.Components,
		DeduplicatedSizeBytes: delta.DeduplicatedBytes,
	})
}

// Open starts the counters of a new repository, or with a repositoryID of 0 those of a new namespace.
func Open(ctx context.Context, tx postgres.Tx, namespaceID, repositoryID int64) error {
	return accountingdb.New(tx).OpenTotals(ctx, accountingdb.OpenTotalsParams{NamespaceID: namespaceID, RepositoryID: repositoryID})
}

// Close drops what is left in the ledger of a namespace that is being deleted. Its totals go with it.
func Close(ctx context.Context, tx postgres.Tx, namespaceID int64) error {
	// A fold takes the same rows in another order.
	if err := postgres.TakeLocks(ctx, tx, postgres.Lock{Name: foldLock}); err != nil {
		return err
	}
	return accountingdb.New(tx).ForgetLedger(ctx, namespaceID)
}
