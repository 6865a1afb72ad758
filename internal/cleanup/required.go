package cleanup

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/dependents"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/postgres"
)

const (
	// required is for whoever may not read the dependent.
	required    = "a version that stays in this namespace depends on it"
	maybeNeeded = "the dependencies of some versions have not been read yet, and they may need it; try again"
)

// sparesRequired holds unless the request names what goes, or opts out.
func (r *deleteRequest) sparesRequired() bool {
	return r.Names == nil && (!r.All || r.filtered()) && !r.IgnoreDependents
}

func (r *deleteRequest) optsOut() bool {
	return slices.ContainsFunc(r.Rules, func(rule *Rule) bool { return rule.IgnoreDependents })
}

// removal counts pending entries as gone only for the operations of this package, which follow all that they spare.
func (r *deleteRequest) removal(op *operations.Operation) dependents.Removal {
	removal := dependents.Removal{
		Operation: op, PendingGo: op.Kind == operations.Delete || op.Kind == operations.Cleanup, Cutoff: r.cutoff(op), OptsOut: r.optsOut(),
	}
	if slices.ContainsFunc(r.Rules, (*Rule).looksAtUse) {
		removal.IdleSince = new(r.cutoff(op))
	} else if r.Filter != nil {
		removal.IdleSince = r.Filter.NotDownloadedSince
	}
	return removal
}

// mindsDependents reports whether an operation may come to spare anything for a dependent.
func (s *Service) mindsDependents(ctx context.Context, tx postgres.Tx, op *operations.Operation, request *deleteRequest) (bool, error) {
	if !request.sparesRequired() || op.RepositoryID == nil {
		return request.sparesRequired(), nil
	}
	repository, err := catalog.RepositoryByID(ctx, tx, *op.RepositoryID)
	return err == nil && s.Dependents.Protect(repository), err
}

// readUnread does not wait for the job, which may be busy with other namespaces. It reports whether it read any.
func (s *Service) readUnread(ctx context.Context, op *operations.Operation, request *deleteRequest) (bool, error) {
	var wanted bool
	err := pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) (err error) {
		if wanted, err = dependents.AnyUnread(ctx, tx, op.NamespaceID); wanted {
			wanted, err = s.mindsDependents(ctx, tx, op, request)
		}
		return err
	})
	if err != nil || !wanted {
		return false, err
	}
	return s.Dependents.Reread(ctx, op.NamespaceID)
}

func explain(need dependents.Need) string {
	asked := need.Range
	if asked == "" {
		asked = "any version"
	}
	if need.Unsure {
		return fmt.Sprintf("%s %s may need it: it asks for %s, which cannot be matched", need.Package, need.Version, asked)
	}
	return fmt.Sprintf("%s %s needs it: it asks for %s", need.Package, need.Version, asked)
}

func (c court) mindsDependents() bool {
	return c.request.sparesRequired() && c.dependents.Protect(c.repository)
}

// spareRequired blocks the applied entries that a surviving version needs.
func (c court) spareRequired(ctx context.Context, entries []operations.Entry) error {
	if !c.mindsDependents() {
		return nil
	}
	unread, err := dependents.AnyUnread(ctx, c.tx, c.op.NamespaceID)
	if err != nil {
		return err
	}
	needs, err := c.dependents.Needs(ctx, c.tx, c.request.removal(c.op), entries)
	for i := range entries {
		switch entry, need := &entries[i], needs[dependents.TargetOf(entries[i])]; {
		case entry.Outcome != operations.Applied, entry.IgnoresDependents:
		case need.RepositoryID != 0:
			entry.Outcome, entry.Message, entry.RequiredIn, entry.RequiredBy = operations.Blocked, required, need.RepositoryID, explain(need)
		case unread:
			entry.Outcome, entry.Message = operations.Blocked, maybeNeeded
		}
	}
	return err
}

// followBlocked marks what the blocked entries need, since the list was made as if they went. The applied
// ones are then pending again, to be judged once those marks have been followed.
func (c court) followBlocked(ctx context.Context, entries []operations.Entry) error {
	blocked := slices.DeleteFunc(slices.Clone(entries), func(entry operations.Entry) bool { return entry.Outcome != operations.Blocked })
	if len(blocked) == 0 || !c.mindsDependents() {
		return nil
	}
	needs, err := c.dependents.NeedsOf(ctx, c.tx, c.request.removal(c.op), blocked)
	if err != nil || len(needs) == 0 {
		return err
	}
	for i := range entries {
		if entries[i].Outcome == operations.Applied {
			entries[i].Outcome = operations.Pending
		}
	}
	return markRequired(ctx, c.tx, c.op, needs)
}

// followLate takes a step to follow the marks that followBlocked has left, and reports whether there were any.
func (s *Service) followLate(ctx context.Context, op *operations.Operation, request *deleteRequest) (bool, error) {
	if !request.sparesRequired() {
		return false, nil
	} else if marked, err := op.NextRequired(ctx, s.Pool); err != nil || len(marked) == 0 {
		return false, err
	}
	return true, s.Operations.Step(ctx, op, func(tx pgx.Tx) error {
		_, err := s.followNext(ctx, tx, op, request)
		return err
	})
}

// doubtNext settles at once what has come to stay since the dry run that is being applied, so that it counts as a survivor.
func (s *Service) doubtNext(ctx context.Context, tx pgx.Tx, op *operations.Operation, request *deleteRequest, at *progress) (ended bool, err error) {
	entries, err := op.PendingAfter(ctx, tx, at.After)
	if err != nil || len(entries) == 0 {
		return true, err
	}
	if other := slices.IndexFunc(entries, func(entry operations.Entry) bool { return entry.TargetKind != entries[0].TargetKind }); other > 0 {
		entries = entries[:other]
	}
	at.After = entries[len(entries)-1].ID
	repository, err := catalog.RepositoryByID(ctx, tx, *op.RepositoryID)
	if err != nil {
		return false, err
	} else if err := s.court(tx, op, request, repository).judge(ctx, entries); err != nil {
		return false, err
	}
	return false, op.Settle(ctx, tx, slices.DeleteFunc(entries, func(entry operations.Entry) bool { return entry.Outcome == operations.Applied })...)
}

// requireNext marks the next entries that something outside the list needs.
func (s *Service) requireNext(ctx context.Context, tx pgx.Tx, op *operations.Operation, request *deleteRequest, at *progress) (ended bool, err error) {
	entries, err := op.PendingAfter(ctx, tx, at.After)
	if err != nil || len(entries) == 0 {
		return true, err
	}
	at.After = entries[len(entries)-1].ID
	needs, err := s.Dependents.Needs(ctx, tx, request.removal(op), entries)
	if err != nil {
		return false, err
	}
	return len(entries) < operations.PageSize, markRequired(ctx, tx, op, needs)
}

// followNext blocks some marked entries, and marks what they need in turn. Each is followed once, so a cycle ends.
func (s *Service) followNext(ctx context.Context, tx pgx.Tx, op *operations.Operation, request *deleteRequest) (ended bool, err error) {
	entries, err := op.NextRequired(ctx, tx)
	if err != nil || len(entries) == 0 {
		return true, err
	}
	needs, err := s.Dependents.NeedsOf(ctx, tx, request.removal(op), entries)
	if err != nil {
		return false, err
	} else if err := markRequired(ctx, tx, op, needs); err != nil {
		return false, err
	}
	for i := range entries {
		entries[i].Outcome = operations.Blocked
	}
	return false, op.Settle(ctx, tx, entries...)
}

func markRequired(ctx context.Context, tx postgres.Tx, op *operations.Operation, needs map[dependents.Target]dependents.Need) error {
	var marks []operations.Entry
	for target, need := range needs {
		marks = append(marks, operations.Entry{TargetKind: string(target.Kind), TargetID: target.ID, RequiredIn: need.RepositoryID, RequiredBy: explain(need)})
	}
	return op.MarkRequired(ctx, tx, required, marks)
}
