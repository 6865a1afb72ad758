package lifecycle

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/lifecycle/lifecycledb"
	"github.com/purser-registry/purser/internal/operations"
)

// previewNext and deleteNext share the judgement and the measuring, so a preview says what a delete does.
func (s *Service) previewNext(ctx context.Context, op *operations.Operation, request *deleteRequest) error {
	entries, err := op.NextOfStage(ctx, s.Pool, pageSize)
	if err != nil {
		return err
	}
	return s.settleNext(ctx, op, entries, func(entries []operations.Entry) error {
		repository, err := s.Catalog.RepositoryByID(ctx, *op.RepositoryID)
		if err != nil {
			return err
		}
		return s.step(ctx, op, func(tx pgx.Tx) error {
			if err := judge(ctx, tx, op, request, repository, entries); err != nil {
				return err
			}
			return settleAndMeasure(ctx, tx, op, entries)
		})
	})
}

func (s *Service) deleteNext(ctx context.Context, op *operations.Operation, request *deleteRequest) error {
	entries, err := op.NextEntries(ctx, s.Pool, chunkSize)
	if err != nil {
		return err
	}
	return s.settleNext(ctx, op, entries, func(entries []operations.Entry) error {
		return s.inPackage(ctx, op, entries, func(tx *catalog.Tx) error {
			if err := judge(ctx, tx, op, request, tx.Repository, entries); err != nil {
				return err
			}
			var doomed []item
			for _, entry := range entries {
				if entry.Outcome == operations.Applied {
					doomed = append(doomed, item{entry.TargetID, entry.Name})
				}
			}
			trash := TrashIn(tx)
			trash.operationID = op.ID
			if err := trash.take(ctx, Kind(entries[0].TargetKind), doomed...); err != nil {
				return err
			}
			return settleAndMeasure(ctx, tx, op, entries)
		})
	})
}

// judge gives an outcome to each of some entries of one stage, by how their items stand now.
func judge(ctx context.Context, tx pgx.Tx, op *operations.Operation, request *deleteRequest, repository *catalog.Repository, entries []operations.Entry) error {
	kind, ids := Kind(entries[0].TargetKind), targetIDs(entries)
	live, err := standings(ctx, tx, op, request, kind, ids)
	if err != nil {
		return err
	}
	refusals, needed, err := obstacles(ctx, lifecycledb.New(tx), op, repository, entries)
	if err != nil {
		return err
	}
	for i := range entries {
		entry := &entries[i]
		now, found := live[entry.TargetID]
		entry.Outcome = operations.Blocked
		switch refusal := refusals[entry.TargetID]; {
		case !found, repository.DeletedAt != nil:
			entry.Outcome = operations.NotFound
		case refusal != nil:
			entry.BlockedBy, entry.Message = refusal.Parents, refusal.Error()
		case now.PushedSince:
			entry.Message = "it has been pushed again since the delete was asked for"
		case needed[entry.TargetID] != "":
			entry.Message = needed[entry.TargetID]
		case !now.Matches && !entry.Dependent:
			entry.Message = "it no longer matches the filter"
		default:
			entry.Outcome = operations.Applied
		}
	}
	return nil
}

// obstacles finds what keeps any item, and what keeps those that a cascade chose.
func obstacles(ctx context.Context, queries *lifecycledb.Queries, op *operations.Operation, repository *catalog.Repository, entries []operations.Entry) (refusals map[int64]*Refusal, needed map[int64]string, err error) {
	kind, ids := Kind(entries[0].TargetKind), targetIDs(entries)
	if kind != VersionKind {
		refusals, err = immutableRefusals(ctx, queries, repository, kind, ids)
		return refusals, nil, err
	}
	var previewID int64
	if op.DryRun {
		previewID = op.ID
	}
	if refusals, err = versionRefusals(ctx, queries, repository, ids, previewID); err != nil {
		return nil, nil, err
	}
	var dependents []int64
	for _, entry := range entries {
		if entry.Dependent {
			dependents = append(dependents, entry.TargetID)
		}
	}
	if len(dependents) == 0 {
		return refusals, nil, nil
	}
	rows, err := queries.StillNeeded(ctx, lifecycledb.StillNeededParams{Ids: dependents, PreviewID: previewID})
	needed = map[int64]string{}
	for _, row := range rows {
		if row.Tag != "" {
			needed[row.ID] = "it has the tag " + row.Tag
		} else if row.Subject != "" {
			needed[row.ID] = "it refers to " + row.Subject + ", which stays"
		}
	}
	return refusals, needed, err
}

// settleAndMeasure counts a blob as reclaimable in the chunk that takes the last of its holders.
func settleAndMeasure(ctx context.Context, tx pgx.Tx, op *operations.Operation, entries []operations.Entry) error {
	if err := op.Settle(ctx, tx, entries...); err != nil {
		return err
	}
	kind := Kind(entries[0].TargetKind)
	var applied []int64
	for _, entry := range entries {
		if entry.Outcome == operations.Applied {
			applied = append(applied, entry.TargetID)
		}
	}
	if len(applied) == 0 || kind == TagKind {
		return nil
	}
	queries := lifecycledb.New(tx)
	if kind == VersionKind {
		if err := queries.MarkRetained(ctx, lifecycledb.MarkRetainedParams{OperationID: op.ID, Ids: applied}); err != nil {
			return err
		}
	}
	return queries.AddReclaimable(ctx, lifecycledb.AddReclaimableParams{OperationID: op.ID, Kind: string(kind), Ids: applied})
}
