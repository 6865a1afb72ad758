package gc

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/duration"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/gc/gcdb"
	"github.com/purser-registry/purser/internal/operations"
)

type discardRequest struct {
	OlderThan time.Duration `json:"olderThan"`
}

// StartDiscard accepts the removal of a repository's holds of some age, with the blobs that only they have. It returns ReadOnly.
func (s *Service) StartDiscard(ctx context.Context, actor events.Actor, repository *catalog.Repository, olderThan time.Duration) (*operations.Operation, error) {
	description := "Discard the unfinished pushes of " + repository.Path()
	if olderThan > 0 {
		description += fmt.Sprintf(" that are older than %s", duration.Format(olderThan))
	}
	return s.Catalog.StartOperation(ctx, s.Operations, actor, operations.Spec{
		NamespaceID: repository.Namespace.ID, RepositoryID: repository.ID, Kind: operations.Discard,
		Description: description, Request: discardRequest{OlderThan: olderThan},
	})
}

// advanceDiscard has an entry for each hold. Ages count from the request, so a push that begins later is safe.
func (s *Service) advanceDiscard(ctx context.Context, op *operations.Operation) error {
	var request discardRequest
	if err := op.Decode(&request, &struct{}{}); err != nil {
		return err
	}
	if op.RepositoryID == nil {
		return fault.New(fault.NotFound, "the repository has been purged")
	}
	cutoff := op.CreatedAt.Add(-request.OlderThan)
	packages, err := s.queries.PackageWithOldHolds(ctx, gcdb.PackageWithOldHoldsParams{RepositoryID: *op.RepositoryID, Cutoff: cutoff})
	if err != nil {
		return err
	} else if len(packages) == 0 {
		return s.Operations.Step(ctx, op, func(tx pgx.Tx) error { return op.Finish(ctx, tx) })
	}
	if err = s.discard(ctx, op, packages[0], cutoff); errors.Is(err, blob.ErrWatching) {
		return operations.ErrNotYet
	}
	return err
}

func (s *Service) discard(ctx context.Context, op *operations.Operation, pkg gcdb.PackageWithOldHoldsRow, cutoff time.Time) error {
	if err := s.MayCollect(ctx); err != nil {
		return err
	}
	var collected []blob.Blob
	target := catalog.Target{NamespaceID: op.NamespaceID, RepositoryID: *op.RepositoryID, Package: pkg.Name}
	err := s.Catalog.Write(ctx, op.Actor(), target, func(tx *catalog.Tx) (err error) {
		if err := op.Claim(ctx, tx); err != nil {
			return err
		}
		var digests []string
		if digests, collected, err = tx.DiscardHolds(ctx, pkg.ID, cutoff); err != nil {
			return err
		}
		entries := make([]operations.Entry, len(digests))
		for i, digest := range digests {
			entries[i] = operations.Entry{RepositoryID: target.RepositoryID, Package: pkg.Name, Name: digest, Outcome: operations.Applied}
		}
		if err := op.Add(ctx, tx, entries...); err != nil {
			return err
		}
		countFreed(op, collected)
		return op.Save(ctx, tx, struct{}{})
	})
	if err != nil {
		return err
	}
	return s.RemoveBytes(ctx, collected)
}
