package operations

import (
	"context"

	"github.com/purser-registry/purser/internal/operations/operationsdb"
	"github.com/purser-registry/purser/internal/postgres"
)

// The passes over a list of versions to delete. Each takes the page of entries behind the ID after, and writes it in one statement.

// Pass is how far a page has taken a pass.
type Pass struct {
	// After is the last entry that it dealt with.
	After int64
	Ended bool
	// Again says that it changed something that may bear on earlier entries.
	Again bool
}

// CopyPreview adds what a dry run applied. An entry waits under objection, if there is one, until LiftObjections.
func (o *Operation) CopyPreview(ctx context.Context, tx postgres.Tx, after, previewID int64, objection string) (Pass, error) {
	copied, err := operationsdb.New(tx).CopyPreview(ctx, operationsdb.CopyPreviewParams{
		OperationID: o.ID, PreviewID: previewID, NamespaceID: o.NamespaceID, After: after, Most: PageSize, Objection: objection,
	})
	return Pass{After: copied.Last, Ended: copied.Count < PageSize}, err
}

// LiftObjections clears the Message of the entries that have the targets of chosen.
func (o *Operation) LiftObjections(ctx context.Context, tx postgres.Tx, chosen []Entry) error {
	params := operationsdb.LiftObjectionsParams{OperationID: o.ID, Ids: TargetIDs(chosen)}
	for _, entry := range chosen {
		params.Kinds, params.IgnoresDependents = append(params.Kinds, entry.TargetKind), append(params.IgnoresDependents, entry.IgnoresDependents)
	}
	return operationsdb.New(tx).LiftObjections(ctx, params)
}

// AddDependents adds the untagged children and referrers of listed versions. They come later in the same pass.
func (o *Operation) AddDependents(ctx context.Context, tx postgres.Tx, after int64) (Pass, error) {
	pass, err := o.onPage(ctx, tx, after, func(queries *operationsdb.Queries, first, last int64) (int64, error) {
		return queries.AddDependents(ctx, operationsdb.AddDependentsParams{OperationID: o.ID, NamespaceID: o.NamespaceID, First: first, Last: last, Cutoff: o.CreatedAt})
	})
	return Pass{After: pass.After, Ended: pass.Ended && !pass.Again}, err
}

// SpareNeeded drops the dependent entries that something unlisted needs too.
func (o *Operation) SpareNeeded(ctx context.Context, tx postgres.Tx, after int64) (Pass, error) {
	return o.onPage(ctx, tx, after, func(queries *operationsdb.Queries, first, last int64) (int64, error) {
		return queries.SpareNeeded(ctx, operationsdb.SpareNeededParams{OperationID: o.ID, NamespaceID: o.NamespaceID, First: first, Last: last})
	})
}

// PutAfterKeepers gives each version a later Stage than those that need it. filtered says that a filter chose the list.
func (o *Operation) PutAfterKeepers(ctx context.Context, tx postgres.Tx, after int64, filtered bool) (Pass, error) {
	return o.onPage(ctx, tx, after, func(queries *operationsdb.Queries, first, last int64) (int64, error) {
		return queries.PutAfterKeepers(ctx, operationsdb.PutAfterKeepersParams{OperationID: o.ID, NamespaceID: o.NamespaceID, First: first, Last: last, Filtered: filtered})
	})
}

func (o *Operation) onPage(ctx context.Context, tx postgres.Tx, after int64, change func(queries *operationsdb.Queries, first, last int64) (int64, error)) (Pass, error) {
	queries := operationsdb.New(tx)
	ids, err := queries.EntriesAfter(ctx, operationsdb.EntriesAfterParams{OperationID: o.ID, NamespaceID: o.NamespaceID, After: after, Most: PageSize})
	if err != nil || len(ids) == 0 {
		return Pass{Ended: true}, err
	}
	changed, err := change(queries, ids[0], ids[len(ids)-1])
	return Pass{After: ids[len(ids)-1], Ended: len(ids) < PageSize, Again: changed > 0}, err
}

// MarkRetained marks those of some settled versions that free nothing yet, since an index in other trash lists them.
func (o *Operation) MarkRetained(ctx context.Context, tx postgres.Tx, entries []Entry) error {
	return operationsdb.New(tx).MarkRetained(ctx, operationsdb.MarkRetainedParams{OperationID: o.ID, Ids: TargetIDs(entries)})
}

// PendingAfter returns the page of pending entries behind an ID.
func (o *Operation) PendingAfter(ctx context.Context, tx postgres.Tx, after int64) ([]Entry, error) {
	rows, err := operationsdb.New(tx).PendingEntriesAfter(ctx, operationsdb.PendingEntriesAfterParams{OperationID: o.ID, NamespaceID: o.NamespaceID, After: after, Most: PageSize})
	return entriesFrom(rows), err
}

// MarkRequired raises an objection to the pending entries that have the targets of required, and gives them its
// RequiredIn and RequiredBy. It passes over those that have an objection already, or that ignore dependents.
func (o *Operation) MarkRequired(ctx context.Context, tx postgres.Tx, objection string, required []Entry) error {
	if len(required) == 0 {
		return nil
	}
	params := operationsdb.MarkRequiredParams{OperationID: o.ID, Message: objection, Ids: TargetIDs(required)}
	for _, entry := range required {
		params.Kinds = append(params.Kinds, entry.TargetKind)
		params.RequiredIn, params.RequiredBy = append(params.RequiredIn, entry.RequiredIn), append(params.RequiredBy, entry.RequiredBy)
	}
	return operationsdb.New(tx).MarkRequired(ctx, params)
}

// NextRequired returns some of the entries that MarkRequired has marked, and that are still pending.
func (o *Operation) NextRequired(ctx context.Context, db operationsdb.DBTX) ([]Entry, error) {
	rows, err := operationsdb.New(db).RequiredEntries(ctx, operationsdb.RequiredEntriesParams{OperationID: o.ID, Most: ChunkSize})
	return entriesFrom(rows), err
}
