package accounting

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/purser-registry/purser/internal/accounting/accountingdb"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/postgres"
)

const (
	// recountTimeout is long because a snapshot cannot be cut into chunks.
	recountTimeout = 15 * time.Minute
	// maxQueued is the most reconciliations that one look enqueues. The lane's workers cap how many run.
	maxQueued = 1000
	maxLogged = 20
)

func (b *Bookkeeper) enqueueDue(ctx context.Context) error {
	ids, err := b.queries.DueNamespaces(ctx, accountingdb.DueNamespacesParams{Age: b.reconcileInterval, Most: maxQueued})
	if err != nil {
		return err
	}
	due := make([]river.JobArgs, len(ids))
	for i, id := range ids {
		due[i] = reconcileJob{NamespaceID: id}
	}
	return b.jobs.Enqueue(ctx, due...)
}

// Reconcile repairs a namespace's wrong counters, and reports whether there may be more of them.
// It runs whatever the namespace's state, since it changes no content.
func (b *Bookkeeper) Reconcile(ctx context.Context, namespaceID int64) (more bool, err error) {
	if err := b.queries.StampAttempt(ctx, namespaceID); err != nil {
		return false, err
	}
	err = b.reconcile(ctx, namespaceID, func(_ pgx.Tx, _ []Drift, last bool) error {
		more = !last
		return nil
	})
	return more, err
}

// StartReconcile reconciles a namespace now, as an operation with one entry for each wrong counter.
func (b *Bookkeeper) StartReconcile(ctx context.Context, actor events.Actor, namespaceID int64) (*operations.Operation, error) {
	return b.operations.Start(ctx, actor, operations.Spec{
		NamespaceID: namespaceID, Kind: operations.Reconcile, Description: "Check the counters against the rows", ChunkTimeout: recountTimeout,
	})
}

func (b *Bookkeeper) runOperation(ctx context.Context, operation *operations.Operation) error {
	// A step of its own, so that the operation shows as running during the recount.
	if operation.State == operations.Queued {
		return pgx.BeginFunc(ctx, b.pool, func(tx pgx.Tx) error { return operation.Claim(ctx, tx) })
	}
	return b.reconcile(ctx, operation.NamespaceID, func(tx pgx.Tx, drifts []Drift, last bool) error {
		if err := operation.Claim(ctx, tx); err != nil {
			return err
		}
		entries := make([]operations.Entry, len(drifts))
		for i, drift := range drifts {
			entries[i] = operations.Entry{
				RepositoryID: drift.RepositoryID, Package: drift.Package, Name: string(drift.Counter),
				Outcome: operations.Applied, Message: drift.String(),
			}
		}
		if err := operation.Add(ctx, tx, entries...); err != nil || !last {
			return err
		}
		return operation.Finish(ctx, tx)
	})
}

// reconcile recounts, lets report add to the transaction, and repairs.
func (b *Bookkeeper) reconcile(ctx context.Context, namespaceID int64, report func(tx pgx.Tx, drifts []Drift, last bool) error) error {
	var drifts []Drift
	// Two that recounted side by side would both append the difference.
	err := b.inTurn(ctx, postgres.Lock{Name: "reconcile", ID: namespaceID}, func(tx pgx.Tx) (err error) {
		if drifts, err = Recount(ctx, tx, namespaceID); err != nil {
			return err
		}
		last := len(drifts) < maxDrifts
		if err := report(tx, drifts, last); err != nil {
			return err
		}
		if last {
			if err := accountingdb.New(tx).StampReconciled(ctx, namespaceID); err != nil {
				return err
			}
		}
		return b.repair(ctx, tx, namespaceID, drifts)
	})
	if err != nil {
		return err
	}
	for i, drift := range drifts {
		b.drift.WithLabelValues(string(drift.Counter)).Inc()
		if i < maxLogged {
			b.logger.ErrorContext(ctx, "repaired a wrong counter", "namespace", namespaceID, "drift", drift.String(), "found", len(drifts))
		}
	}
	return nil
}
