package operations

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/fault"
)

const (
	// MaxNames is how many items one request may name.
	MaxNames = 1000
	// ChunkSize is how many items one transaction changes, and so bounds how long a push waits for it.
	ChunkSize = 500
	// PageSize is how many items are listed or previewed at a time, which takes no lock.
	PageSize = 2000
)

// Decode reads the operation's Request and Progress.
func (o *Operation) Decode(request, progress any) error {
	return errors.Join(json.Unmarshal(o.Request, request), json.Unmarshal(o.Progress, progress))
}

// Step runs a chunk of an operation that locks nothing in the catalog.
func (s *Service) Step(ctx context.Context, op *Operation, chunk func(pgx.Tx) error) error {
	return pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		if err := op.Claim(ctx, tx); err != nil {
			return err
		}
		return chunk(tx)
	})
}

// SettleNext has attempt settle entries, or ends the operation if there are none. An error that
// will not pass is narrowed down to one entry, which alone fails.
func (s *Service) SettleNext(ctx context.Context, op *Operation, entries []Entry, attempt func([]Entry) error) error {
	if len(entries) == 0 {
		return s.Step(ctx, op, func(tx pgx.Tx) error { return op.Finish(ctx, tx) })
	}
	entries, cause := NarrowDown(ctx, entries, func(some []Entry) error { return attempt(slices.Clone(some)) })
	if cause == nil || Transient(ctx, cause) {
		return cause
	}
	outcome := NotFound
	if !fault.Is(cause, fault.NotFound) {
		outcome = EntryFailed
		s.logger.ErrorContext(ctx, "an entry failed", "operation", op.ID, "package", entries[0].Package, "name", entries[0].Name, "error", cause)
	}
	for i := range entries {
		entries[i].Outcome, entries[i].Message = outcome, fault.From(cause).Message
	}
	return s.Step(ctx, op, func(tx pgx.Tx) error { return op.Settle(ctx, tx, entries...) })
}

// NarrowDown attempts ever fewer of the first items until that works, or until the error is not
// down to one of several. It returns the items of the last attempt.
func NarrowDown[T any](ctx context.Context, items []T, attempt func([]T) error) ([]T, error) {
	for {
		err := attempt(items)
		// NotFound is the whole repository's, which has been purged.
		if err == nil || len(items) == 1 || Transient(ctx, err) || fault.Is(err, fault.NotFound) {
			return items, err
		}
		items = items[:len(items)/2]
	}
}
