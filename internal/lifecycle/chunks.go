package lifecycle

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/operations"
)

// phase is a stretch of an operation's work. One whose TotalCount is known has passed them all,
// and has only to settle its entries.
type phase int

const (
	listing phase = iota
	cascading
	sparing
	ordering
	// rechoosing follows the listing of a cleanup that applies a dry run.
	rechoosing
)

// progress is how far an operation has come in making its list of entries.
type progress struct {
	Phase phase `json:"phase,omitempty"`
	// The After fields give the last row that this pass has dealt with.
	After     int64     `json:"after,omitempty"`
	AfterName string    `json:"afterName,omitempty"`
	AfterTime time.Time `json:"afterTime,omitzero"`
	// Manifests is set once the listing has met one.
	Manifests bool `json:"manifests,omitempty"`
	// Tally is a cleanup's, and Documents says that it has dealt with a cache's versions.
	Tally     *tally `json:"tally,omitempty"`
	Documents bool   `json:"documents,omitempty"`
	// Again is set once this pass has changed something, which calls for another.
	Again bool `json:"again,omitempty"`
}

func decode[Request any](op *operations.Operation) (request Request, at progress, err error) {
	err = errors.Join(json.Unmarshal(op.Request, &request), json.Unmarshal(op.Progress, &at))
	return request, at, err
}

// step runs a chunk of an operation that locks nothing in the catalog.
func (s *Service) step(ctx context.Context, op *operations.Operation, chunk func(pgx.Tx) error) error {
	return pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error {
		if err := op.Claim(ctx, tx); err != nil {
			return err
		}
		return chunk(tx)
	})
}

// settleNext has attempt settle entries, or ends the operation if there are none. An error that
// will not pass is narrowed down to one entry, which alone fails.
func (s *Service) settleNext(ctx context.Context, op *operations.Operation, entries []operations.Entry, attempt func([]operations.Entry) error) error {
	if len(entries) == 0 {
		return s.step(ctx, op, func(tx pgx.Tx) error { return op.Finish(ctx, tx) })
	}
	entries, cause := narrowDown(ctx, entries, func(some []operations.Entry) error { return attempt(slices.Clone(some)) })
	if cause == nil || operations.Transient(ctx, cause) {
		return cause
	}
	outcome := operations.NotFound
	if !fault.Is(cause, fault.NotFound) {
		outcome = operations.EntryFailed
		s.Logger.ErrorContext(ctx, "an entry failed", "operation", op.ID, "package", entries[0].Package, "name", entries[0].Name, "error", cause)
	}
	for i := range entries {
		entries[i].Outcome, entries[i].Message = outcome, fault.From(cause).Message
	}
	return s.step(ctx, op, func(tx pgx.Tx) error { return op.Settle(ctx, tx, entries...) })
}

// narrowDown attempts ever fewer of the first items until that works, or until the error is not
// down to one of several. It returns the items of the last attempt.
func narrowDown[T any](ctx context.Context, items []T, attempt func([]T) error) ([]T, error) {
	for {
		err := attempt(items)
		// NotFound is the whole repository's, which has been purged.
		if err == nil || len(items) == 1 || operations.Transient(ctx, err) || fault.Is(err, fault.NotFound) {
			return items, err
		}
		items = items[:len(items)/2]
	}
}

// inPackage has change give outcomes to entries of one package, under its lock, and commits both together.
func (s *Service) inPackage(ctx context.Context, op *operations.Operation, entries []operations.Entry, change func(*catalog.Tx) error) error {
	target := catalog.Target{NamespaceID: op.NamespaceID, RepositoryID: entries[0].RepositoryID, Package: entries[0].Package}
	return s.Catalog.WriteEvenIfTrashed(ctx, op.Actor(), target, func(tx *catalog.Tx) error {
		if err := op.Claim(ctx, tx); err != nil {
			return err
		}
		return change(tx)
	})
}

func targetIDs(entries []operations.Entry) []int64 {
	ids := make([]int64, len(entries))
	for i, entry := range entries {
		ids[i] = entry.TargetID
	}
	return ids
}
