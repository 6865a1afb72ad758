package trash

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/internal/trash/trashdb"
)

// batch says which tombstones a restore or a purge is of: some by ID, those of a delete, or
// failing both all that were in the operation's namespace or repository when it was accepted.
type batch struct {
	IDs []int64 `json:"ids,omitempty"`
	// Unknown are IDs that were asked for too, but that name nothing that the caller may see.
	Unknown []int64 `json:"unknown,omitempty"`
	Delete  int64   `json:"delete,omitempty"`
}

// progress gives the last row that a batch has listed.
type progress struct {
	After int64 `json:"after,omitempty"`
}

const (
	// tombstoneTarget is the TargetKind of the entries of a restore or a purge.
	tombstoneTarget = "TOMBSTONE"
	goneFromTrash   = "it is no longer in the trash"
)

// StartOnTombstones accepts a Restore or a Purge of tombstones. found are those of ids that the
// caller has been allowed; the others are reported as not found. It returns Invalid unless they
// are of one namespace, NotFound if there are none, and ReadOnly.
func (s *Service) StartOnTombstones(ctx context.Context, actor events.Actor, kind operations.Kind, ids []int64, found []Tombstone) (started *operations.Operation, err error) {
	if len(found) == 0 {
		return nil, fault.New(fault.NotFound, "none of these is in the trash")
	}
	spec := operations.Spec{NamespaceID: found[0].NamespaceID, RepositoryID: found[0].RepositoryID, Kind: kind}
	var request batch
	for _, tombstone := range found {
		if tombstone.NamespaceID != spec.NamespaceID {
			return nil, fault.InvalidField("ids", "the items must all be in one namespace")
		}
		if tombstone.RepositoryID != spec.RepositoryID {
			spec.RepositoryID = 0
		}
		request.IDs = append(request.IDs, tombstone.ID)
	}
	request.Unknown = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(ids))), func(id int64) bool { return slices.Contains(request.IDs, id) })
	what := fmt.Sprintf("%d items", len(found))
	if len(found) == 1 {
		what = found[0].Kind.Noun() + " " + found[0].Name
	}
	spec.Description, spec.Request = verb(kind)+" "+what, request
	return s.Catalog.StartOperation(ctx, s.Operations, actor, spec)
}

// StartOnDelete accepts a Restore or a Purge of all that an operation deleted. It returns Invalid
// for one that deletes nothing, Conflict for one that has not ended, and ReadOnly.
func (s *Service) StartOnDelete(ctx context.Context, actor events.Actor, kind operations.Kind, of *operations.Operation) (*operations.Operation, error) {
	var request struct{ Evict bool }
	switch err := json.Unmarshal(of.Request, &request); {
	case err != nil:
		return nil, err
	case of.DryRun, request.Evict, of.Kind != operations.Delete && of.Kind != operations.Cleanup:
		return nil, fault.InvalidField("id", "operation %d put nothing in the trash", of.ID)
	case of.FinishedAt == nil:
		return nil, fault.New(fault.Conflict, "operation %d has not ended; wait for it, or cancel it", of.ID)
	}
	return s.Catalog.StartOperation(ctx, s.Operations, actor, operations.Spec{
		NamespaceID: of.NamespaceID, RepositoryID: *of.RepositoryID, Kind: kind,
		Description: fmt.Sprintf("%s what operation %d deleted", verb(kind), of.ID), Request: batch{Delete: of.ID},
	})
}

// StartEmpty accepts a purge of a namespace's trash, or if repository is not nil of its part. It returns ReadOnly.
func (s *Service) StartEmpty(ctx context.Context, actor events.Actor, namespace *catalog.Namespace, repository *catalog.Repository) (*operations.Operation, error) {
	spec := operations.Spec{NamespaceID: namespace.ID, Kind: operations.Purge, Description: "Empty the trash of " + namespace.Slug, Request: batch{}}
	if repository != nil {
		spec.RepositoryID, spec.Description = repository.ID, "Empty the trash of "+repository.Path()
	}
	return s.Catalog.StartOperation(ctx, s.Operations, actor, spec)
}

func verb(kind operations.Kind) string {
	if kind == operations.Restore {
		return "Restore"
	}
	return "Purge"
}

// advanceBatch lists an operation's tombstones, and then has attempt deal with them, up to most at a
// time. The entries that it gets are of one kind and one package, oldest tombstone first.
func (s *Service) advanceBatch(ctx context.Context, op *operations.Operation, most int32, attempt func(batch, []operations.Entry) error) error {
	var request batch
	var at progress
	if err := op.Decode(&request, &at); err != nil {
		return err
	}
	if op.TotalCount != nil {
		entries, err := op.NextEntries(ctx, s.Pool, most)
		if err != nil {
			return err
		}
		return s.Operations.SettleNext(ctx, op, entries, func(some []operations.Entry) error { return attempt(request, some) })
	}
	return s.Operations.Step(ctx, op, func(tx pgx.Tx) error {
		entries, err := request.nextPage(ctx, trashdb.New(tx), op, &at)
		if err != nil {
			return err
		}
		if err := op.Add(ctx, tx, entries...); err != nil {
			return err
		}
		if len(entries) < operations.PageSize {
			if err := op.CloseList(ctx, tx); err != nil {
				return err
			}
		}
		return op.Save(ctx, tx, at)
	})
}

func (b batch) nextPage(ctx context.Context, queries *trashdb.Queries, op *operations.Operation, at *progress) (entries []operations.Entry, err error) {
	if b.Delete != 0 {
		return b.nextOfDelete(ctx, queries, op, at)
	}
	var rows []trashdb.Tombstone
	if b.IDs != nil {
		rows, err = queries.TombstonesByID(ctx, b.IDs)
	} else {
		params := trashdb.TombstonesOfNamespaceParams{NamespaceID: op.NamespaceID, After: at.After, Cutoff: op.CreatedAt, Most: operations.PageSize}
		if op.RepositoryID != nil {
			params.RepositoryID = *op.RepositoryID
		}
		rows, err = queries.TombstonesOfNamespace(ctx, params)
	}
	for _, row := range rows {
		entries, at.After = append(entries, operations.Entry{
			RepositoryID: row.RepositoryID, Package: row.PackageName, Name: row.Name,
			TargetKind: tombstoneTarget, TargetID: row.ID, Stage: stageOf(op, catalog.ItemKind(row.Kind), 0),
		}), row.ID
	}
	for _, id := range slices.Concat(b.IDs, b.Unknown) {
		if slices.Contains(b.Unknown, id) || !slices.ContainsFunc(rows, func(row trashdb.Tombstone) bool { return row.ID == id }) {
			entries = append(entries, operations.Entry{Name: fmt.Sprint(id), Outcome: operations.NotFound, Message: goneFromTrash})
		}
	}
	return entries, err
}

func (b batch) nextOfDelete(ctx context.Context, queries *trashdb.Queries, op *operations.Operation, at *progress) (entries []operations.Entry, err error) {
	rows, err := queries.TombstonesOfEntries(ctx, trashdb.TombstonesOfEntriesParams{
		OperationID: b.Delete, NamespaceID: op.NamespaceID, After: at.After, Most: operations.PageSize,
	})
	if err != nil {
		return nil, err
	}
	left := trashdb.TagsLeftByParams{OperationID: b.Delete}
	for _, row := range rows {
		entry := operations.Entry{
			RepositoryID: row.RepositoryID, Package: row.Package, Name: row.Name,
			TargetKind: tombstoneTarget, TargetID: row.TombstoneID, Stage: stageOf(op, catalog.ItemKind(row.TargetKind), row.Stage),
		}
		if row.TombstoneID == 0 {
			entry.Outcome, entry.Message = operations.NotFound, goneFromTrash
		}
		if catalog.ItemKind(row.TargetKind) == catalog.VersionKind {
			left.VersionIds = append(left.VersionIds, row.TargetID)
		}
		entries, at.After = append(entries, entry), row.EntryID
	}
	tags, err := queries.TagsLeftBy(ctx, left)
	for _, tag := range tags {
		entries = append(entries, operations.Entry{
			RepositoryID: tag.RepositoryID, Package: tag.PackageName, Name: tag.Name,
			TargetKind: tombstoneTarget, TargetID: tag.ID, Stage: stageOf(op, catalog.TagKind, 0),
		})
	}
	return entries, err
}

// stageOf orders a purge from the inside out, and among versions as they were deleted: an index
// before what it lists. A restore goes the opposite way, so that each entry finds its item still
// in the trash and its ancestors out of it.
func stageOf(op *operations.Operation, kind catalog.ItemKind, deletedInStage int32) int32 {
	const stagesPerKind = 1 << 24
	stage := int32(slices.Index([]catalog.ItemKind{catalog.TagKind, catalog.FileKind, catalog.VersionKind, catalog.PackageKind, catalog.RepositoryKind}, kind))*stagesPerKind + deletedInStage
	if op.Kind == operations.Restore {
		return -stage
	}
	return stage
}

func settle(ctx context.Context, tx postgres.Tx, op *operations.Operation, entries []operations.Entry, all catalog.Verdicts) error {
	for i := range entries {
		found, ok := all[entries[i].TargetID]
		if !ok {
			found = catalog.Verdict{Outcome: operations.NotFound, Message: goneFromTrash}
		}
		entries[i].Outcome, entries[i].Message, entries[i].BlockedBy = found.Outcome, found.Message, found.BlockedBy
	}
	return op.Settle(ctx, tx, entries...)
}
