package trash

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/internal/trash/trashdb"
)

func (s *Service) advancePurge(ctx context.Context, op *operations.Operation) error {
	if op.DryRun && op.TotalCount != nil {
		return s.previewPurge(ctx, op)
	}
	return s.advanceBatch(ctx, op, operations.ChunkSize, func(_ batch, entries []operations.Entry) error {
		chunk := purgeChunk{
			actor:       op.Actor(),
			target:      catalog.Target{NamespaceID: op.NamespaceID, RepositoryID: entries[0].RepositoryID, Package: entries[0].Package},
			repository:  entries[0].Stage == stageOf(op, catalog.RepositoryKind, 0),
			tombstones:  operations.TargetIDs(entries),
			operationID: op.ID,
			report: func(tx postgres.Tx, found catalog.Verdicts) error {
				if err := op.Claim(ctx, tx); err != nil {
					return err
				}
				return settle(ctx, tx, op, entries, found)
			},
		}
		for _, entry := range entries {
			if entry.Dependent {
				chunk.inside = append(chunk.inside, entry.TargetID)
			}
		}
		return s.purge(ctx, chunk)
	})
}

// purgeChunk is tombstones of one kind under one package name, or a repository's own.
type purgeChunk struct {
	actor      events.Actor
	target     catalog.Target
	repository bool
	tombstones []int64
	// inside are those of them that go only with another entry of the operation.
	inside      []int64
	operationID int64
	// report is told, in the same transaction, what became of them. Those that are Pending need another chunk.
	report func(postgres.Tx, catalog.Verdicts) error
}

// purge does as much of a chunk as one transaction should.
func (s *Service) purge(ctx context.Context, chunk purgeChunk) error {
	if chunk.repository {
		return s.PurgeRepository(ctx, chunk.actor, chunk.target, chunk.tombstones[0], chunk.report)
	}
	return s.Catalog.WriteEvenIfTrashed(ctx, chunk.actor, chunk.target, func(tx *catalog.Tx) error {
		spared, err := trashdb.New(tx).NoLongerInside(ctx, trashdb.NoLongerInsideParams{OperationID: chunk.operationID, Ids: chunk.inside})
		if err != nil {
			return err
		}
		purged, err := tx.Purge(ctx, slices.DeleteFunc(slices.Clone(chunk.tombstones), func(id int64) bool { return slices.Contains(spared, id) }))
		if err != nil {
			return err
		}
		found := catalog.Verdicts{}
		maps.Copy(found, purged)
		for _, id := range spared {
			found[id] = catalog.Verdict{Outcome: operations.Blocked, Message: "what it would have gone with is no longer in the trash"}
		}
		return chunk.report(tx, found)
	})
}

// PurgeRepository does the next chunk of a repository's purge: it first makes a restore impossible, then takes a
// chunk of a package at a time, and last the repository itself. report is told in the same transaction, which
// is a *catalog.Tx if it has removed content.
func (s *Service) PurgeRepository(ctx context.Context, actor events.Actor, target catalog.Target, tombstoneID int64, report func(postgres.Tx, catalog.Verdicts) error) error {
	next, err := s.queries.NextPackageToPurge(ctx, []int64{tombstoneID})
	if err == nil {
		target.Package = next.Name
		return s.Catalog.WriteEvenIfTrashed(ctx, actor, target, func(tx *catalog.Tx) error {
			if _, err := tx.PurgePackage(ctx, next.ID); err != nil {
				return err
			}
			return report(tx, catalog.Verdicts{next.TombstoneID: {Outcome: operations.Pending}})
		})
	} else if !errors.Is(err, pgx.ErrNoRows) {
		return err
	}
	return s.Catalog.WriteRepository(ctx, target.NamespaceID, target.RepositoryID, func(tx postgres.Tx, repository *catalog.Repository) error {
		found, err := repository.Purge(ctx, tx, actor, tombstoneID)
		if err != nil {
			return err
		}
		return report(tx, found)
	})
}
