// Package reclaim frees a given amount of storage, from the least needed content on. A plan is a dry run that
// never changes once it is made. Applying it removes its entries and collects their blobs together. It checks no
// access: callers do that first.
package reclaim

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/cleanup"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/gc"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/internal/trash"
)

// listTimeout is for the chunks that sort a step's candidates, or measure a whole repository, in one statement.
const listTimeout = 30 * time.Minute

// Service makes and applies plans.
type Service struct {
	trash.Config
	trash   *trash.Service
	cleanup *cleanup.Service
	gc      *gc.Service
	blobs   *blob.Store
}

// New returns a Service, having registered its operation.
func New(bin *trash.Service, cleaner *cleanup.Service, collector *gc.Service, blobs *blob.Store) *Service {
	s := &Service{Config: bin.Config, trash: bin, cleanup: cleaner, gc: collector, blobs: blobs}
	s.Operations.Handle(operations.Reclaim, s.advance)
	return s
}

// request is what a plan, or its application, stores.
type request struct {
	// Namespace is a slug, or empty for the whole server.
	Namespace   string `json:"namespace,omitempty"`
	TargetBytes int64  `json:"targetBytes"`
	// PlannedAt is when the first plan was asked for, from which all ages count. That plan leaves it zero.
	PlannedAt time.Time `json:"plannedAt,omitzero"`
	// Revises is the plan of which this one is a part.
	Revises      int64      `json:"revises,omitempty"`
	WithoutSteps []StepKind `json:"withoutSteps,omitempty"`
	WithoutItems []string   `json:"withoutItems,omitempty"`
	// Preview is the plan that is being applied.
	Preview int64 `json:"preview,omitempty"`
	// Fence fails a release that knows no reclaims, and would apply this as a delete. It reads the key as a list.
	Fence bool `json:"names"`
}

// progress is how far an operation has come.
type progress struct {
	// Source is an index into sources, and Listed says that its candidates are in their table.
	Source int  `json:"source,omitempty"`
	Listed bool `json:"listed,omitempty"`
	// After is the last candidate, or once the sources are done the last entry, that has been dealt with.
	After int64 `json:"after,omitempty"`
	// EarlierPasses is how many entries the earlier passes over the source's candidates took.
	EarlierPasses int64 `json:"earlierPasses,omitempty"`
	// AfterBlob is the last of the plan's blobs that its application has dealt with, once the entries are done.
	AfterBlob int64 `json:"afterBlob,omitempty"`
	// Wave counts the batches of entries that must wait for earlier ones.
	Wave        int32              `json:"wave,omitempty"`
	Steps       map[StepKind]Tally `json:"steps,omitempty"`
	StoredBytes int64              `json:"storedBytes,omitempty"`
	Rest        []*Remainder       `json:"rest,omitempty"`
}

// run is one chunk of an operation.
type run struct {
	*Service
	op      *operations.Operation
	request request
	at      progress
}

func decode(op *operations.Operation) (asked request, at progress, err error) {
	at.Steps = map[StepKind]Tally{}
	err = op.Decode(&asked, &at)
	asked.PlannedAt = cmp.Or(asked.PlannedAt, op.CreatedAt)
	return asked, at, err
}

func (s *Service) advance(ctx context.Context, op *operations.Operation) (err error) {
	r := &run{Service: s, op: op}
	if r.request, r.at, err = decode(op); err != nil {
		return err
	}
	if op.DryRun {
		return s.Operations.Step(ctx, op, func(tx pgx.Tx) error { return r.planNext(ctx, tx) })
	}
	return r.applyNext(ctx)
}

// save stores the progress, with the sum of its steps.
func (r *run) save(ctx context.Context, tx postgres.Tx, at progress) error {
	op := *r.op
	op.ReclaimableBytes = new(at.bytes())
	return op.Save(ctx, tx, at)
}

// StartPlan accepts a plan for a namespace, or if that is nil for the whole server. It returns Invalid, and
// Conflict while removals are paused.
func (s *Service) StartPlan(ctx context.Context, actor events.Actor, namespace *catalog.Namespace, targetBytes int64) (*operations.Operation, error) {
	if targetBytes < 1 {
		return nil, fault.InvalidField("targetBytes", "a target is at least 1 byte, not %d", targetBytes)
	}
	spec, asked := operations.Spec{Kind: operations.Reclaim, DryRun: true}, request{TargetBytes: targetBytes}
	if spec.Description = "Free " + humanize.IBytes(uint64(targetBytes)); namespace != nil {
		spec.NamespaceID, asked.Namespace = namespace.ID, namespace.Slug
	}
	spec.Description += " in " + cmp.Or(asked.Namespace, "the whole server")
	return s.start(ctx, actor, spec, asked)
}

// StartRevision accepts a plan that has the entries of another, but for some steps and items and what those
// need. It returns Invalid, and Conflict for a plan that has not succeeded or while removals are paused.
func (s *Service) StartRevision(ctx context.Context, actor events.Actor, plan *operations.Operation, withoutSteps []StepKind, withoutItems []string) (*operations.Operation, error) {
	spec, asked, err := sequelOf(plan)
	if err != nil {
		return nil, err
	}
	if err := s.checkItems(ctx, plan, withoutItems); err != nil {
		return nil, err
	}
	if withoutItems, err = s.withWholeBuilds(ctx, plan, withoutItems); err != nil {
		return nil, err
	}
	spec.DryRun, spec.Preview = true, 0
	asked.Revises, asked.WithoutItems = plan.ID, withoutItems
	asked.WithoutSteps = slices.Compact(slices.Sorted(slices.Values(append(asked.WithoutSteps, withoutSteps...))))
	return s.start(ctx, actor, spec, asked)
}

// checkItems refuses what the plan does not have, since a mistyped item would be destroyed rather than left out.
func (s *Service) checkItems(ctx context.Context, plan *operations.Operation, items []string) error {
	if len(items) > operations.MaxNames {
		return fault.InvalidField("withoutItems", "withoutItems takes up to %d items, not %d", operations.MaxNames, len(items))
	}
	var asked []target
	for _, item := range items {
		kind, number, _ := strings.Cut(item, ":")
		id, _ := strconv.ParseInt(number, 10, 64)
		one := target{kind, id}
		if one.item() != item || strings.ContainsRune(kind, 0) {
			return fault.InvalidField("withoutItems", "%.50q is not the item of an entry", item)
		}
		asked = append(asked, one)
	}
	rows, _ := s.Pool.Query(ctx, `SELECT wanted.kind || ':' || wanted.id FROM `+wanted+` WHERE NOT `+entered("@plan", "wanted.kind", "wanted.id", "true")+` LIMIT 1`,
		withTargets(pgx.NamedArgs{"plan": plan.ID}, asked))
	unknown, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err == nil && len(unknown) > 0 {
		err = fault.InvalidField("withoutItems", "plan %d has no item %.50q", plan.ID, unknown[0])
	}
	return err
}

// withWholeBuilds adds to checked items the other files of their builds, since a part of a build is of no use.
func (s *Service) withWholeBuilds(ctx context.Context, plan *operations.Operation, items []string) ([]string, error) {
	from, to := Stages(OldBuilds)
	rows, _ := s.Pool.Query(ctx, `SELECT unnest(@items::text[]) UNION SELECT part.kind || ':' || part.id
		FROM (SELECT split_part(item, ':', 1), split_part(item, ':', 2)::bigint FROM unnest(@items::text[]) item) wanted (kind, id),
			LATERAL (`+partsOfBuild+` OFFSET 0) part (kind, id)
		WHERE `+entered("@plan", "wanted.kind", "wanted.id", "e.stage >= @from AND e.stage < @to")+` ORDER BY 1`,
		pgx.NamedArgs{"plan": plan.ID, "items": items, "from": from, "to": to})
	return pgx.CollectRows(rows, pgx.RowTo[string])
}

// StartApply carries out a plan, or returns the operation that has. It returns Invalid, ReadOnly, and
// Conflict for a plan that has not succeeded or while removals are paused.
func (s *Service) StartApply(ctx context.Context, actor events.Actor, plan *operations.Operation) (*operations.Operation, error) {
	spec, asked, err := sequelOf(plan)
	if err != nil {
		return nil, err
	}
	asked.Preview, asked.Revises, asked.WithoutItems = plan.ID, 0, nil
	return s.start(ctx, actor, spec, asked)
}

func sequelOf(plan *operations.Operation) (operations.Spec, request, error) {
	if plan.Kind != operations.Reclaim {
		return operations.Spec{}, request{}, fault.InvalidField("id", "operation %d is not a plan of reclaimPlan", plan.ID)
	}
	spec, err := plan.Application()
	if err != nil {
		return spec, request{}, err
	}
	asked, _, err := decode(plan)
	return spec, asked, err
}

// start refuses even a plan while removals are paused: after a jump of the clock, everything looks unused.
func (s *Service) start(ctx context.Context, actor events.Actor, spec operations.Spec, asked request) (*operations.Operation, error) {
	if status, err := s.blobs.Status(ctx); err != nil {
		return nil, err
	} else if len(status.Paused) > 0 {
		return nil, fault.New(fault.Conflict, "removals are paused until an operator runs purser storage adopt; purser storage status says why")
	}
	asked.Fence = true
	spec.Request, spec.ChunkTimeout = asked, listTimeout
	return s.Catalog.StartOperation(ctx, s.Operations, actor, spec)
}
