package lifecycle

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/glob"
	"github.com/purser-registry/purser/internal/lifecycle/lifecycledb"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/postgres"
)

const pushedSince = "it has been pushed again since the delete was asked for"

// previewNext and deleteNext share the judgement and the measuring, so a preview says what a delete does.
func (s *Service) previewNext(ctx context.Context, op *operations.Operation, request *deleteRequest) error {
	entries, err := op.NextOfStage(ctx, s.Pool, pageSize)
	if err != nil {
		return err
	}
	return s.settleNext(ctx, op, entries, func(entries []operations.Entry) error {
		return s.step(ctx, op, func(tx pgx.Tx) error {
			repository, err := catalog.RepositoryByID(ctx, tx, *op.RepositoryID)
			if err != nil {
				return err
			}
			return court{tx: tx, op: op, request: request, repository: repository}.settle(ctx, entries)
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
			if err := (court{tx: tx, op: op, request: request, repository: tx.Repository}).settle(ctx, entries); err != nil {
				return err
			}
			var doomed []item
			for _, entry := range entries {
				if entry.Outcome == operations.Applied {
					doomed = append(doomed, item{entry.TargetID, entry.Name})
				}
			}
			if request.Evict {
				return evict(ctx, tx, Kind(entries[0].TargetKind), doomed)
			}
			trash := TrashIn(tx)
			trash.operationID = op.ID
			return trash.take(ctx, Kind(entries[0].TargetKind), doomed...)
		})
	})
}

// court judges entries of one stage, and so of one kind, by how their items stand now.
type court struct {
	tx         postgres.Tx
	op         *operations.Operation
	request    *deleteRequest
	repository *catalog.Repository
}

// settle gives the entries their outcomes, and stores those and what they free.
func (c court) settle(ctx context.Context, entries []operations.Entry) error {
	if err := c.judge(ctx, entries); err != nil {
		return err
	}
	if err := c.op.Settle(ctx, c.tx, entries...); err != nil {
		return err
	}
	if Kind(entries[0].TargetKind) == VersionKind && !c.request.Evict {
		err := lifecycledb.New(c.tx).MarkRetained(ctx, lifecycledb.MarkRetainedParams{OperationID: c.op.ID, Ids: targetIDs(entries)})
		if err != nil {
			return err
		}
	}
	// A copy, since this transaction may yet fail and be tried again with fewer entries.
	op := *c.op
	if err := measure(ctx, c.tx, &op, entries); err != nil {
		return err
	}
	return op.Save(ctx, c.tx, progress{})
}

func (c court) judge(ctx context.Context, entries []operations.Entry) error {
	live, err := standings(ctx, c.tx, c.op, c.request, Kind(entries[0].TargetKind), targetIDs(entries))
	if err != nil {
		return err
	}
	refusals, err := c.refusals(ctx, entries)
	if err != nil {
		return err
	}
	needed, err := c.needs(ctx, entries)
	if err != nil {
		return err
	}
	for i := range entries {
		entry := &entries[i]
		now, found := live[entry.TargetID]
		entry.Outcome = operations.Blocked
		switch refusal := refusals[entry.TargetID]; {
		case !found, c.repository.DeletedAt != nil:
			entry.Outcome, entry.Message = operations.NotFound, ""
		case refusal != nil:
			entry.BlockedBy, entry.Message = refusal.Parents, refusal.Error()
		case now.PushedSince:
			entry.Message = pushedSince
		case needed[entry.TargetID] != "":
			entry.Message = needed[entry.TargetID]
		case !now.Matches && !entry.Dependent:
			entry.Message = "it no longer meets the conditions that chose it"
		case entry.Message == "":
			entry.Outcome = operations.Applied
		}
	}
	return nil
}

// previewID is the dry run whose applied entries count as gone, or 0.
func (c court) previewID() int64 {
	if c.op.DryRun {
		return c.op.ID
	}
	return 0
}

// refusals finds what keeps an item from any delete.
func (c court) refusals(ctx context.Context, entries []operations.Entry) (map[int64]*Refusal, error) {
	queries, kind := lifecycledb.New(c.tx), Kind(entries[0].TargetKind)
	if kind == VersionKind {
		return versionRefusals(ctx, queries, c.repository, targetIDs(entries), c.previewID())
	}
	return immutableRefusals(ctx, queries, c.repository, kind, targetIDs(entries))
}

// needs says why an item that a filter, a cascade or a policy chose should stay after all.
func (c court) needs(ctx context.Context, entries []operations.Entry) (map[int64]string, error) {
	kind, filtered := Kind(entries[0].TargetKind), c.request.Filter != nil
	chosen := lifecycledb.StillNeededParams{PreviewID: c.previewID()}
	for _, entry := range entries {
		if entry.Dependent || filtered && kind == VersionKind {
			chosen.Dependent = append(chosen.Dependent, entry.TargetID)
		} else if filtered && kind == TagKind {
			chosen.Tags = append(chosen.Tags, entry.TargetID)
		}
		if entry.Untagged {
			chosen.Untagged = append(chosen.Untagged, entry.TargetID)
		}
	}
	queries, needed := lifecycledb.New(c.tx), map[int64]string{}
	if len(chosen.Dependent)+len(chosen.Untagged)+len(chosen.Tags) == 0 {
		return needed, nil
	}
	rows, err := queries.StillNeeded(ctx, chosen)
	for _, row := range rows {
		needed[row.ID] = row.Why
	}
	if err != nil || c.request.Rules == nil {
		return needed, err
	}
	wholes, err := wholesOf(ctx, queries, chosen.Dependent, glob.Set{})
	for id, whole := range wholes {
		switch cutoff := c.request.cutoff(c.op); {
		case whole.PushedAt.After(cutoff):
			needed[id] = "a part of it has been pushed since the cleanup was asked for"
		case whole.UsedAt.After(cutoff) && slices.ContainsFunc(c.request.Rules, (*Rule).looksAtUse):
			needed[id] = "it has been downloaded since the cleanup was asked for"
		}
	}
	return needed, err
}

// measure adds to op.ReclaimableBytes, for the next Save, the blobs of which stored entries take the last holder.
func measure(ctx context.Context, tx postgres.Tx, op *operations.Operation, entries []operations.Entry) error {
	applied := map[Kind][]int64{}
	for _, entry := range entries {
		if kind := Kind(entry.TargetKind); entry.Outcome == operations.Applied && kind != TagKind {
			applied[kind] = append(applied[kind], entry.TargetID)
		}
	}
	if len(applied) == 0 {
		return nil
	}
	freed, err := lifecycledb.New(tx).Freed(ctx, lifecycledb.FreedParams{
		OperationID: op.ID, PackageIds: applied[PackageKind], VersionIds: applied[VersionKind], FileIds: applied[FileKind],
	})
	if op.ReclaimableBytes != nil {
		freed += *op.ReclaimableBytes
	}
	op.ReclaimableBytes = &freed
	return err
}

// Frees says for each of an operation's entries how much of its reclaimableBytes it accounts for, as
// things stand now. A blob that several of them hold counts with the one that got it last.
func (s *Service) Frees(ctx context.Context, entryIDs, operationIDs []int64) (map[int64]int64, error) {
	rows, err := s.queries.FreedByEntry(ctx, lifecycledb.FreedByEntryParams{Ids: entryIDs, OperationIds: operationIDs})
	bytes := make(map[int64]int64, len(rows))
	for _, row := range rows {
		bytes[row.ID] = row.SizeBytes
	}
	return bytes, err
}
