package lifecycle

import (
	"cmp"
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/lifecycle/lifecycledb"
	"github.com/purser-registry/purser/internal/operations"
)

// planNext does one page of the work on a delete's list: choosing its items, adding what only they
// need, sparing what of that something else needs too, and putting each before what it needs.
func (s *Service) planNext(ctx context.Context, tx pgx.Tx, op *operations.Operation, request *deleteRequest, at progress) (err error) {
	var ended bool
	switch at.Phase {
	case listing:
		ended, err = s.listNext(ctx, tx, op, request, &at)
	case rechoosing:
		ended, err = s.rechooseNext(ctx, tx, op, request, &at)
	default:
		ended, err = refineNext(ctx, lifecycledb.New(tx), op, request, &at)
	}
	switch {
	case err != nil:
		return err
	case !ended:
	case at.Again:
		at = progress{Phase: at.Phase}
	case at.Phase == listing && request.Preview != 0 && request.Rules != nil:
		at = progress{Phase: rechoosing}
	// Only manifests need each other.
	case at.Phase == ordering, at.Phase == rechoosing, at.Phase == listing && !at.Manifests:
		if err := closeList(ctx, tx, op, request); err != nil {
			return err
		}
	case request.Cascade, request.Rules != nil:
		at = progress{Phase: at.Phase + 1}
	default:
		at = progress{Phase: ordering}
	}
	return op.Save(ctx, tx, at)
}

// heldBack begins what is added to the description of a scheduled run that has become a dry run.
const heldBack = ", held back:"

func closeList(ctx context.Context, tx pgx.Tx, op *operations.Operation, request *deleteRequest) error {
	op.ReclaimableBytes = cmp.Or(op.ReclaimableBytes, new(int64(0)))
	if err := op.CloseList(ctx, tx); err != nil || request.MaxSharePercent == nil {
		return err
	}
	return lifecycledb.New(tx).HoldBackIfLarge(ctx, lifecycledb.HoldBackIfLargeParams{
		ID: op.ID, Percent: *request.MaxSharePercent, Note: fmt.Sprintf("%s it would take more than %d%% of the versions", heldBack, *request.MaxSharePercent),
	})
}

func (s *Service) listNext(ctx context.Context, tx pgx.Tx, op *operations.Operation, request *deleteRequest, at *progress) (ended bool, err error) {
	var entries []operations.Entry
	switch {
	case request.Preview != 0:
		page := lifecycledb.CopyPreviewParams{OperationID: op.ID, PreviewID: request.Preview, NamespaceID: op.NamespaceID, After: at.After, Most: pageSize}
		if request.Rules != nil {
			page.Objection = "the rules no longer choose it"
		}
		copied, err := lifecycledb.New(tx).CopyPreview(ctx, page)
		at.After = copied.Last
		return copied.Count < pageSize, err
	case request.Rules != nil:
		entries, ended, err = s.selectByRules(ctx, tx, op, request.Rules, at)
	default:
		entries, ended, err = selectPage(ctx, tx, op, &request.Deletion, at)
	}
	if err != nil {
		return false, err
	}
	if !op.DryRun || request.Kind != VersionKind || at.Manifests {
		return ended, op.Add(ctx, tx, entries...)
	}
	// Nothing can keep a version that is no manifest, so a dry run need not look at it a second time.
	for i := range entries {
		entries[i].Outcome = cmp.Or(entries[i].Outcome, operations.Applied)
	}
	if err := op.Add(ctx, tx, entries...); err != nil {
		return false, err
	}
	return ended, measure(ctx, tx, op, entries)
}

// rechooseNext runs the rules again, and lifts the objection to each listed item that they still choose.
// The policy may have changed since the dry run, or the versions that it kept may have gone.
func (s *Service) rechooseNext(ctx context.Context, tx pgx.Tx, op *operations.Operation, request *deleteRequest, at *progress) (ended bool, err error) {
	chosen, ended, err := s.selectByRules(ctx, tx, op, request.Rules, at)
	if err != nil {
		return false, err
	}
	params := lifecycledb.LiftObjectionsParams{OperationID: op.ID, Ids: targetIDs(chosen)}
	for _, entry := range chosen {
		params.Kinds = append(params.Kinds, entry.TargetKind)
	}
	return ended, lifecycledb.New(tx).LiftObjections(ctx, params)
}

// refineNext takes the next page of a pass over the entries.
func refineNext(ctx context.Context, queries *lifecycledb.Queries, op *operations.Operation, request *deleteRequest, at *progress) (ended bool, err error) {
	ids, err := queries.EntriesAfter(ctx, lifecycledb.EntriesAfterParams{OperationID: op.ID, NamespaceID: op.NamespaceID, After: at.After, Most: pageSize})
	if err != nil || len(ids) == 0 {
		return true, err
	}
	page := lifecycledb.SpareNeededParams{OperationID: op.ID, NamespaceID: op.NamespaceID, First: ids[0], Last: ids[len(ids)-1]}
	at.After = page.Last
	var changed int64
	switch at.Phase {
	case cascading:
		// What this adds comes later in the same pass.
		added, err := queries.AddDependents(ctx, lifecycledb.AddDependentsParams{
			OperationID: op.ID, NamespaceID: op.NamespaceID, First: page.First, Last: page.Last, Cutoff: op.CreatedAt,
		})
		return added == 0 && len(ids) < pageSize, err
	case sparing:
		changed, err = queries.SpareNeeded(ctx, page)
	default:
		changed, err = queries.PutAfterKeepers(ctx, lifecycledb.PutAfterKeepersParams{
			OperationID: op.ID, NamespaceID: op.NamespaceID, First: page.First, Last: page.Last, Filtered: request.Filter != nil,
		})
	}
	at.Again = at.Again || changed > 0
	return len(ids) < pageSize, err
}
