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
	// The books would show bytes as freed that stay. A node that is still watching removes them soon.
	if err := s.blobs.Confirm(ctx); err != nil && !errors.Is(err, blob.ErrWatching) {
		return false, err
	}
	var freed int64
	var keys []string
	err = pgx.BeginTxFunc(ctx, s.Pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
		if _, err := catalog.LockActiveNamespace(ctx, tx, namespaceID); err != nil {
			return err
		}
		collected, err := blob.Collect(ctx, tx, namespaceID, grace, operations.ChunkSize)
		if err != nil {
			return err
		}
		for _, each := range collected {
			if freed += each.Size; each.StorageKey != "" {
				keys = append(keys, each.StorageKey)
			}
		}
		more = len(collected) == operations.ChunkSize
		if err := accounting.Append(ctx, tx, namespaceID, 0, accounting.Delta{DeduplicatedBytes: -freed}); err != nil {
			return err
		}
		return report(tx, collected)
	})
	if err != nil {
		return false, err
	}
	s.CollectedBytes.Add(float64(freed))
	return more, s.blobs.RemoveDiscarded(ctx, keys)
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
		if op.ReclaimableBytes == nil {
			op.ReclaimableBytes = new(int64(0))
		}
		entries := make([]operations.Entry, len(collected))
		for i, each := range collected {
			entries[i] = operations.Entry{Name: each.Digest(), Outcome: operations.Applied}
			*op.ReclaimableBytes += each.Size
		}
		if err := op.Add(ctx, tx, entries...); err != nil {
			return err
		}
		return op.Save(ctx, tx, collectProgress{Collected: len(collected) < operations.ChunkSize})
	})
	return err
}
