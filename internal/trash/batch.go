package trash

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/browse"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/postgres"
)

// batch says which tombstones a restore or a purge is of: some by ID, those of a delete, those that a dry run
// listed, or failing these all that match in the operation's namespace or repository, as of when it was accepted.
type batch struct {
	IDs []int64 `json:"ids,omitempty"`
	// Unknown are IDs that were asked for too, but that name nothing that the caller may see.
	Unknown  []int64 `json:"unknown,omitempty"`
	Delete   int64   `json:"delete,omitempty"`
	Preview  int64   `json:"preview,omitempty"`
	Matching Filter  `json:"matching,omitzero"`
	fence
}

// fence keeps a request from the nodes of a release that knows no dry runs or filters here, and would purge
// too much. They read these keys as lists, one to run a purge and one to apply a dry run, and so fail instead.
type fence struct {
	Run   bool `json:"IDS,omitempty"`
	Apply bool `json:"names,omitempty"`
}

// Filter narrows the trash as its list does. The zero Filter matches all of it.
type Filter struct {
	Kind *catalog.ItemKind `json:"kind,omitempty"`
	Text string            `json:"text,omitempty"`
}

// progress gives the last row that a batch has listed.
type progress struct {
	After int64 `json:"after,omitempty"`
	// Inside is set once a purge has listed what was asked for. After is then an entry, and AfterInside a tombstone in its item.
	Inside      bool  `json:"inside,omitempty"`
	AfterInside int64 `json:"afterInside,omitempty"`
}

const (
	// tombstoneTarget is the TargetKind of the entries of a restore or a purge.
	tombstoneTarget = "TOMBSTONE"
	goneFromTrash   = "it is no longer in the trash"
	// measureTimeout is for a dry run, which measures a whole repository in one statement.
	measureTimeout = 30 * time.Minute
)

// StartOnTombstones accepts a Restore or a Purge of tombstones, of which only a Purge can be a dry run. found are
// those of ids that the caller has been allowed; the others are reported as not found. It returns Invalid unless they
// are of one namespace, NotFound if there are none, and ReadOnly.
func (s *Service) StartOnTombstones(ctx context.Context, actor events.Actor, kind operations.Kind, ids []int64, found []Tombstone, dryRun bool) (*operations.Operation, error) {
	if len(found) == 0 {
		return nil, fault.New(fault.NotFound, "none of these is in the trash")
	}
	spec := operations.Spec{NamespaceID: found[0].NamespaceID, RepositoryID: found[0].RepositoryID, Kind: kind, DryRun: dryRun}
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
	spec.Description = verb(kind) + " " + what
	return s.start(ctx, actor, spec, request)
}

// StartOnDelete accepts a Restore or a Purge of all that an operation deleted. It returns Invalid
// for one that deletes nothing, Conflict for one that has not ended, and ReadOnly.
func (s *Service) StartOnDelete(ctx context.Context, actor events.Actor, kind operations.Kind, of *operations.Operation, dryRun bool) (*operations.Operation, error) {
	var request struct{ Evict bool }
	switch err := json.Unmarshal(of.Request, &request); {
	case err != nil:
		return nil, err
	case of.DryRun, request.Evict, of.Kind != operations.Delete && of.Kind != operations.Cleanup:
		return nil, fault.InvalidField("id", "operation %d put nothing in the trash", of.ID)
	case of.FinishedAt == nil:
		return nil, fault.New(fault.Conflict, "operation %d has not ended; wait for it, or cancel it", of.ID)
	}
	return s.start(ctx, actor, operations.Spec{
		NamespaceID: of.NamespaceID, RepositoryID: *of.RepositoryID, Kind: kind, DryRun: dryRun, Delete: of.ID,
		Description: fmt.Sprintf("%s what operation %d deleted", verb(kind), of.ID),
	}, batch{Delete: of.ID})
}

// StartEmpty accepts a purge of what matches in a namespace's trash, or if repository is not nil in its part.
// It returns Invalid, and ReadOnly except for a dry run.
func (s *Service) StartEmpty(ctx context.Context, actor events.Actor, namespace *catalog.Namespace, repository *catalog.Repository, matching Filter, dryRun bool) (*operations.Operation, error) {
	if _, err := browse.TombstoneCondition(matching.Kind, matching.Text, pgx.NamedArgs{}); err != nil {
		return nil, err
	}
	spec, place := operations.Spec{NamespaceID: namespace.ID, Kind: operations.Purge, DryRun: dryRun}, namespace.Slug
	if repository != nil {
		spec.RepositoryID, place = repository.ID, repository.Path()
	}
	if spec.Description = "Empty the trash of " + place; matching != (Filter{}) {
		spec.Description = "Purge the matching items in the trash of " + place
	}
	return s.start(ctx, actor, spec, batch{Matching: matching})
}

// StartApply purges what the dry run of a purge listed. It returns Invalid, Conflict or ReadOnly.
func (s *Service) StartApply(ctx context.Context, actor events.Actor, preview *operations.Operation) (*operations.Operation, error) {
	spec, err := preview.Application()
	if err != nil {
		return nil, err
	}
	return s.start(ctx, actor, spec, batch{Preview: preview.ID})
}

func (s *Service) start(ctx context.Context, actor events.Actor, spec operations.Spec, request batch) (*operations.Operation, error) {
	if spec.DryRun {
		spec.ChunkTimeout = measureTimeout
	}
	if spec.DryRun || request.Preview != 0 || request.Matching != (Filter{}) {
		request.fence = fence{Run: true, Apply: true}
	}
	spec.Request = request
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
		ended, err := request.listNext(ctx, tx, op, &at)
		if err != nil {
			return err
		}
		if ended {
			if op.DryRun {
				op.ReclaimableBytes = new(int64(0))
			}
			if err := op.CloseList(ctx, tx); err != nil {
				return err
			}
		}
		return op.Save(ctx, tx, at)
	})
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
