package gc

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/accounting"
	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/operations"
)

// CollectDue ends a chunk of a namespace's lapsed holds, or collects a chunk of its blobs that are
// past the grace period, and reports whether to come back.
func (s *Service) CollectDue(ctx context.Context, namespaceID int64) (more bool, err error) {
	// A hold that cannot be ended must not keep the namespace's blobs, so its error waits until the end.
	lapsed, stuck := s.lapseHolds(ctx, namespaceID)
	if lapsed && stuck == nil {
		return true, nil
	}
	more, err = s.collect(ctx, namespaceID, s.grace, func(pgx.Tx, []blob.Blob) error { return nil })
	if more || err != nil {
		return more, err
	}
	return false, stuck
}

// lapseHolds ends some of one package's lapsed holds, and reports whether there were any.
func (s *Service) lapseHolds(ctx context.Context, namespaceID int64) (bool, error) {
	packages, err := s.queries.PackageWithLapsedHolds(ctx, namespaceID)
	if err != nil || len(packages) == 0 {
		return false, err
	}
	pkg := packages[0]
	target := catalog.Target{NamespaceID: namespaceID, RepositoryID: pkg.RepositoryID, Package: pkg.Name}
	return true, s.Catalog.WriteEvenIfTrashed(ctx, events.System(), target, func(tx *catalog.Tx) error { return tx.EndLapsedHolds(ctx, pkg.ID) })
}

// collect removes a chunk of the blobs that nothing has held for grace, tells report in the same
// transaction, and reports whether there may be more.
func (s *Service) collect(ctx context.Context, namespaceID int64, grace time.Duration, report func(pgx.Tx, []blob.Blob) error) (more bool, err error) {
	var count int
	err = s.CollectIn(ctx, namespaceID, func(tx pgx.Tx) ([]blob.Blob, error) {
		collected, err := blob.Collect(ctx, tx, namespaceID, grace, operations.ChunkSize)
		if count = len(collected); err != nil {
			return nil, err
		}
		return collected, report(tx, collected)
	})
	return err == nil && count == operations.ChunkSize, err
}

// CollectIn has take collect some of a namespace's blobs in a transaction, keeps the books, and then removes
// their bytes. It returns ReadOnly, and MayCollect's errors.
func (s *Service) CollectIn(ctx context.Context, namespaceID int64, take func(pgx.Tx) ([]blob.Blob, error)) error {
	if err := s.MayCollect(ctx); err != nil {
		return err
	}
	var collected []blob.Blob
	err := pgx.BeginTxFunc(ctx, s.Pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) (err error) {
		if _, err := catalog.LockActiveNamespace(ctx, tx, namespaceID); err != nil {
			return err
		}
		if collected, err = take(tx); err != nil {
			return err
		}
		return accounting.Append(ctx, tx, namespaceID, 0, accounting.Delta{DeduplicatedBytes: -blob.SizeOf(collected)})
	})
	if err != nil {
		return err
	}
	return s.RemoveBytes(ctx, collected)
}

// MayCollect refuses where the books would show bytes as freed that stay. A node that is still watching removes them soon.
func (s *Service) MayCollect(ctx context.Context) error {
	if err := s.blobs.Confirm(ctx); !errors.Is(err, blob.ErrWatching) {
		return err
	}
	return nil
}

// RemoveBytes follows the commit that removed the blobs' rows.
func (s *Service) RemoveBytes(ctx context.Context, collected []blob.Blob) error {
	var keys []string
	for _, each := range collected {
		if each.StorageKey != "" {
			keys = append(keys, each.StorageKey)
		}
	}
	s.CollectedBytes.Add(float64(blob.SizeOf(collected)))
	return s.blobs.RemoveDiscarded(ctx, keys)
}

// countFreed is for the operation's next Save.
func countFreed(op *operations.Operation, collected []blob.Blob) {
	freed := blob.SizeOf(collected)
	if op.ReclaimableBytes != nil {
		freed += *op.ReclaimableBytes
	}
	op.ReclaimableBytes = &freed
}

// StartCollect accepts a collection that does not wait for the grace period. It returns ReadOnly.
func (s *Service) StartCollect(ctx context.Context, actor events.Actor, namespace *catalog.Namespace) (*operations.Operation, error) {
	return s.Catalog.StartOperation(ctx, s.Operations, actor, operations.Spec{
		NamespaceID: namespace.ID, Kind: operations.Collect, Description: "Collect the unreferenced blobs of " + namespace.Slug, Request: struct{}{},
	})
}

// collectProgress says that no blob is left to collect.
type collectProgress struct {
	Collected bool `json:"collected,omitempty"`
}

// advanceCollect has an entry for each blob, and ends only once the bytes have left storage.
func (s *Service) advanceCollect(ctx context.Context, op *operations.Operation) error {
	var at collectProgress
	if err := json.Unmarshal(op.Progress, &at); err != nil {
		return err
	}
	more, err := !at.Collected, error(nil)
	if more {
		err = s.collectNext(ctx, op)
	} else {
		more, err = s.blobs.RemoveUnused(ctx)
	}
	if errors.Is(err, blob.ErrWatching) {
		return operations.ErrNotYet
	} else if err != nil || more {
		return err
	}
	return s.Operations.Step(ctx, op, func(tx pgx.Tx) error { return op.Finish(ctx, tx) })
}

func (s *Service) collectNext(ctx context.Context, op *operations.Operation) error {
	if lapsed, err := s.lapseHolds(ctx, op.NamespaceID); err != nil || lapsed {
		return err
	}
	_, err := s.collect(ctx, op.NamespaceID, 0, func(tx pgx.Tx, collected []blob.Blob) error {
		if err := op.Claim(ctx, tx); err != nil {
			return err
		}
		countFreed(op, collected)
		entries := make([]operations.Entry, len(collected))
		for i, each := range collected {
			entries[i] = operations.Entry{Name: each.Digest(), Outcome: operations.Applied}
		}
		if err := op.Add(ctx, tx, entries...); err != nil {
			return err
		}
		return op.Save(ctx, tx, collectProgress{Collected: len(collected) < operations.ChunkSize})
	})
	return err
}
