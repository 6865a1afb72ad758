package trash

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/trash/trashdb"
)

// previewPurge settles the next entries of a dry run in a purge's order, and treats its earlier entries as gone.
func (s *Service) previewPurge(ctx context.Context, op *operations.Operation) error {
	entries, err := op.NextOfStage(ctx, s.Pool, operations.PageSize)
	if err != nil {
		return err
	}
	return s.Operations.SettleNext(ctx, op, entries, func(entries []operations.Entry) error {
		return s.Operations.Step(ctx, op, func(tx pgx.Tx) error {
			queries := trashdb.New(tx)
			found, err := foresee(ctx, queries, op, operations.TargetIDs(entries))
			if err != nil {
				return err
			}
			if err := settle(ctx, tx, op, entries, found); err != nil {
				return err
			}
			going := slices.DeleteFunc(entries, func(entry operations.Entry) bool { return entry.Outcome != operations.Applied })
			freed, err := queries.FreedByPurge(ctx, trashdb.FreedByPurgeParams{OperationID: op.ID, Ids: operations.TargetIDs(going)})
			if err != nil {
				return err
			}
			return op.SaveFreed(ctx, tx, freed)
		})
	})
}

func foresee(ctx context.Context, queries *trashdb.Queries, op *operations.Operation, ids []int64) (catalog.Verdicts, error) {
	oldestFirst, err := queries.TombstonesByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	edges, err := queries.TrashedParents(ctx, trashdb.TrashedParentsParams{OperationID: op.ID, Ids: ids})
	parents := map[int64][]trashdb.TrashedParentsRow{}
	for _, edge := range edges {
		parents[edge.ID] = append(parents[edge.ID], edge)
	}
	found := catalog.Verdicts{}
	for _, tombstone := range oldestFirst {
		var staying []string
		for _, parent := range parents[tombstone.ID] {
			if found[parent.ParentID].Outcome != operations.Applied {
				staying = append(staying, parent.Name)
			}
		}
		if found[tombstone.ID] = (catalog.Verdict{Outcome: operations.Applied}); len(staying) > 0 {
			found[tombstone.ID] = catalog.ListedInTrash(staying)
		}
	}
	return found, err
}
