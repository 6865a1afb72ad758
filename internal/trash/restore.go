package trash

import (
	"context"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/postgres"
)

// advanceRestore takes all of a request's items of one package together, so that a child that comes
// back with its index is reported as restored, not as missing.
func (s *Service) advanceRestore(ctx context.Context, op *operations.Operation) error {
	return s.advanceBatch(ctx, op, operations.MaxNames, func(request batch, entries []operations.Entry) error {
		if entries[0].Stage == stageOf(op, catalog.RepositoryKind, 0) {
			return s.Catalog.WriteRepository(ctx, op.NamespaceID, entries[0].RepositoryID, func(tx postgres.Tx, repository *catalog.Repository) error {
				if err := op.Claim(ctx, tx); err != nil {
					return err
				}
				found, err := repository.Restore(ctx, tx, op.Actor(), entries[0].TargetID)
				if err != nil {
					return err
				}
				return settle(ctx, tx, op, entries[:1], found)
			})
		}
		return s.Catalog.WriteEntries(ctx, op, entries, func(tx *catalog.Tx) error {
			found, err := tx.Restore(ctx, operations.TargetIDs(entries), request.Delete)
			if err != nil {
				return err
			}
			return settle(ctx, tx, op, entries, found)
		})
	})
}
