package catalog

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/operations"
)

// StartOperation accepts an operation. Unless it is a dry run, it returns ReadOnly if its namespace is not active.
func (c *Catalog) StartOperation(ctx context.Context, on *operations.Service, actor events.Actor, spec operations.Spec) (started *operations.Operation, err error) {
	err = pgx.BeginFunc(ctx, c.pool, func(tx pgx.Tx) error {
		if !spec.DryRun && spec.NamespaceID != 0 {
			if _, err := LockActiveNamespace(ctx, tx, spec.NamespaceID); err != nil {
				return err
			}
		}
		started, err = on.StartIn(ctx, tx, actor, spec)
		return err
	})
	return started, err
}

// WriteEntries has change give outcomes to entries of one package, under its lock, and commits both together.
func (c *Catalog) WriteEntries(ctx context.Context, op *operations.Operation, entries []operations.Entry, change func(*Tx) error) error {
	target := Target{NamespaceID: op.NamespaceID, RepositoryID: entries[0].RepositoryID, Package: entries[0].Package}
	return c.WriteEvenIfTrashed(ctx, op.Actor(), target, func(tx *Tx) error {
		if err := op.Claim(ctx, tx); err != nil {
			return err
		}
		return change(tx)
	})
}

// WhileActive ends a job whose namespace has been frozen or deleted. The sweep starts it again if need be.
func WhileActive(more bool, err error) (bool, error) {
	if fault.Is(err, fault.ReadOnly) || fault.Is(err, fault.NotFound) {
		return false, nil
	}
	return more, err
}
