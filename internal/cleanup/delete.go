package cleanup

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/glob"
	"github.com/purser-registry/purser/internal/operations"
)

// Deletion is a bulk delete in one repository. Exactly one of Names, Filter and All says what goes.
type Deletion struct {
	// Kind is catalog.PackageKind, or catalog.VersionKind or catalog.TagKind with a Package.
	Kind    catalog.ItemKind `json:"kind"`
	Package string           `json:"package,omitempty"`
	Names   []string         `json:"names,omitempty"`
	Filter  *catalog.Filter  `json:"filter,omitempty"`
	All     bool             `json:"all,omitempty"`
	// Except names what stays, though Filter or All chooses it.
	Except []string `json:"except,omitempty"`
	// ExpectedTags is a glob, by default the Filter's Name. A manifest that goes with other tags gets a warning.
	ExpectedTags *string `json:"expectedTags,omitempty"`
	// Cascade also takes the untagged children and referrers that nothing else needs.
	Cascade bool `json:"cascade,omitempty"`
	// IgnoreDependents takes what Filter or Except leaves in the list even if a hosted version that stays depends on it.
	IgnoreDependents bool `json:"ignoreDependents,omitempty"`
	DryRun           bool `json:"-"`
}

// deleteRequest is what a delete operation stores.
type deleteRequest struct {
	Deletion
	// Rules are a cleanup's, and choose in place of the Deletion.
	Rules []*Rule `json:"rules,omitzero"`
	// Saved says that they are those of the repository's policy.
	Saved bool `json:"saved,omitempty"`
	// Evict skips the trash.
	Evict bool `json:"evict,omitempty"`
	// MaxSharePercent turns a run that would take more of the repository into a dry run.
	MaxSharePercent *int32 `json:"maxSharePercent,omitempty"`
	// Preview is the dry run whose list is being applied, and PreviewedAt when that was accepted.
	Preview     int64     `json:"preview,omitempty"`
	PreviewedAt time.Time `json:"previewedAt,omitzero"`
}

// cutoff is the last moment at which something may have been pushed and still be deleted.
func (r *deleteRequest) cutoff(op *operations.Operation) time.Time {
	if !r.PreviewedAt.IsZero() {
		return r.PreviewedAt
	}
	return op.CreatedAt
}

// Validate returns Invalid. namesField is what the caller's input calls Names.
func (d *Deletion) Validate(namesField string) error {
	given := 0
	for _, set := range []bool{d.Names != nil, d.Filter != nil, d.All} {
		if set {
			given++
		}
	}
	switch {
	case given != 1:
		return fault.InvalidField(namesField, "give exactly one of %s, filter and all: true", namesField)
	case d.Names != nil && (len(d.Names) == 0 || len(d.Names) > operations.MaxNames):
		return fault.InvalidField(namesField, "%s takes 1 to %d items, not %d; for more, use a filter", namesField, operations.MaxNames, len(d.Names))
	case d.Filter != nil && d.Filter.IsZero():
		return fault.InvalidField("filter", "the filter has no condition; to delete everything, say all: true")
	case slices.ContainsFunc(d.Names, unstorable):
		return fault.InvalidField(namesField, "a name holds NUL or is longer than %d bytes", maxNameLength)
	case len(d.Except) > 0 && d.Names != nil:
		return fault.InvalidField("except", "except goes with a filter or all: true, not with %s", namesField)
	case len(d.Except) > operations.MaxNames || slices.ContainsFunc(d.Except, unstorable):
		return fault.InvalidField("except", "except takes up to %d names of up to %d bytes, without NUL", operations.MaxNames, maxNameLength)
	case unstorable(d.Package):
		return fault.InvalidField("package", "the name holds NUL or is longer than %d bytes", maxNameLength)
	}
	if d.ExpectedTags != nil {
		if _, err := glob.Expression(*d.ExpectedTags); err != nil {
			return fault.InvalidField("expectedTags", "%v", err)
		}
	}
	return d.Filter.Validate()
}

// filtered reports whether it takes some items that it does not name, and so must spare the parts of those that stay.
func (d *Deletion) filtered() bool { return d.Filter != nil || len(d.Except) > 0 }

const maxNameLength = 1024

func unstorable(name string) bool { return len(name) > maxNameLength || strings.ContainsRune(name, 0) }

func (d *Deletion) describe(repository *catalog.Repository, noun string) string {
	var what string
	switch {
	case d.All:
		what = "all " + noun + "s"
	case d.Filter != nil:
		what = "the matching " + noun + "s"
	case len(d.Names) == 1:
		what = noun + " " + d.Names[0]
	default:
		what = fmt.Sprintf("%d %ss", len(d.Names), noun)
	}
	if d.Kind != catalog.PackageKind {
		what += " of " + d.Package
	}
	if what += " in " + repository.Path(); len(d.Except) > 0 {
		what += fmt.Sprintf(", except %d", len(d.Except))
	}
	return "Delete " + what
}

// StartDelete accepts a valid Deletion. noun is what to call its items, if not by their kind. It
// returns ReadOnly, except for a dry run.
func (s *Service) StartDelete(ctx context.Context, actor events.Actor, repository *catalog.Repository, deletion Deletion, noun string) (*operations.Operation, error) {
	deletion.Names = slices.Compact(slices.Sorted(slices.Values(deletion.Names)))
	spec := operations.Spec{
		NamespaceID: repository.Namespace.ID, RepositoryID: repository.ID, Kind: operations.Delete, DryRun: deletion.DryRun,
		Description: deletion.describe(repository, cmp.Or(noun, deletion.Kind.Noun())), Request: deleteRequest{Deletion: deletion},
	}
	return s.Catalog.StartOperation(ctx, s.Operations, actor, spec)
}

// StartApply deletes what a dry run listed. It returns Invalid for any other operation, and
// Conflict for a dry run that has not succeeded.
func (s *Service) StartApply(ctx context.Context, actor events.Actor, preview *operations.Operation) (*operations.Operation, error) {
	spec, err := preview.Application()
	if err != nil {
		return nil, err
	} else if preview.RepositoryID == nil {
		return nil, fault.InvalidField("id", "dry run %d spans the namespace; save its rules as the default, or run them in each repository", preview.ID)
	}
	var request deleteRequest
	if err := json.Unmarshal(preview.Request, &request); err != nil {
		return nil, err
	}
	request.Preview, request.PreviewedAt, request.MaxSharePercent = preview.ID, preview.CreatedAt, nil
	if request.Rules != nil {
		request.Saved = request.Saved || preview.CreatedBy == events.System().Name
		if request.Rules, err = s.rulesNow(ctx, preview, &request); err != nil {
			return nil, err
		}
	}
	spec.Request = request
	return s.Catalog.StartOperation(ctx, s.Operations, actor, spec)
}

// advanceDelete first makes the whole list and puts it in order, and only then deletes.
func (s *Service) advanceDelete(ctx context.Context, op *operations.Operation) error {
	var request deleteRequest
	var at progress
	if err := op.Decode(&request, &at); err != nil {
		return err
	}
	if read, err := s.readUnread(ctx, op, &request); read || err != nil {
		return err
	}
	if op.TotalCount == nil {
		return s.Operations.Step(ctx, op, func(tx pgx.Tx) error { return s.planNext(ctx, tx, op, &request, at) })
	}
	if followed, err := s.followLate(ctx, op, &request); followed || err != nil {
		return err
	}
	if op.DryRun {
		return s.previewNext(ctx, op, &request)
	}
	return s.deleteNext(ctx, op, &request)
}
