package browse

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/browse/browsedb"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/operations"
)

// Operations lists those of a namespace on whose scope the caller has a role, newest first. Without
// previews it leaves out the dry runs that someone asked for.
func (b *Browser) Operations(caller *access.Principal, kind *operations.Kind, state *operations.State, previews bool) List[catalog.Namespace, operations.Operation] {
	args := pgx.NamedArgs{"previews": previews}
	return operationsWhere(b, namespaceID, args, "o.namespace_id = parent.id AND (@previews::boolean OR NOT o.dry_run OR o.held_back_from IS NOT NULL) AND "+
		hasRole(caller, access.Reader, "o.namespace_id", "o.repository_id", args)+" AND "+equals("o.kind", kind, args)+" AND "+equals("o.state", state, args))
}

// Undoings lists the undos of a delete that restored something, newest first.
func (b *Browser) Undoings() List[operations.Operation, operations.Operation] {
	return operationsWhere(b, operationID, nil, "o.id > parent.id AND (o.request->>'delete')::bigint = parent.id AND o.kind = 'RESTORE' AND o.applied_count > 0")
}

// Applications lists the operations that applied a dry run, newest first.
func (b *Browser) Applications() List[operations.Operation, operations.Operation] {
	return operationsWhere(b, operationID, nil, "o.id > parent.id AND (o.request->>'preview')::bigint = parent.id")
}

// CleanupRuns lists a repository's cleanups to a caller with a role on it, newest first. Of the dry
// runs it has those that a schedule started.
func (b *Browser) CleanupRuns(caller *access.Principal) List[catalog.Repository, operations.Operation] {
	args := pgx.NamedArgs{"system": events.System().Name}
	return operationsWhere(b, repositoryID, args, "o.repository_id = parent.id AND o.kind = 'CLEANUP' AND (NOT o.dry_run OR o.created_by = @system) AND "+
		hasRole(caller, access.Reader, "o.namespace_id", "o.repository_id", args))
}

// operationsWhere reads neither Request nor Progress.
func operationsWhere[P any](b *Browser, parentID func(*P) int64, args pgx.NamedArgs, condition string) List[P, operations.Operation] {
	return List[P, operations.Operation]{
		pool: b.pool, args: args, parentID: parentID,
		columns: `o.id, o.namespace_id, o.repository_id, o.kind, o.state, o.dry_run, o.description, o.created_by, o.total_count,
			o.applied_count, o.skipped_count, o.failed_count, o.reclaimable_bytes, o.error, o.created_at, o.finished_at, o.held_back_from`,
		from:  "operations o WHERE " + condition,
		order: order{name: "CREATED", keys: []key{numberKey("o.id")}, descending: true, indexed: true},
		item: func(*P) (*operations.Operation, []any) {
			o := &operations.Operation{}
			return o, []any{
				&o.ID, &o.NamespaceID, &o.RepositoryID, &o.Kind, &o.State, &o.DryRun, &o.Description, &o.CreatedBy, &o.TotalCount,
				&o.AppliedCount, &o.SkippedCount, &o.FailedCount, &o.ReclaimableBytes, &o.Error, &o.CreatedAt, &o.FinishedAt, &o.HeldBackFrom,
			}
		},
	}
}

// TrashedCounts says how many tombstones each operation still has.
func (b *Browser) TrashedCounts(ctx context.Context, all []*operations.Operation) ([]int64, error) {
	ids := idsOf(all, operationID)
	rows, err := b.queries.TrashedCounts(ctx, ids)
	return align(ids, rows, func(row browsedb.TrashedCountsRow) (int64, int64) { return row.OperationID, row.Count }), err
}

func operationID(o *operations.Operation) int64 { return o.ID }

// RepositoryPathOfOperation finds the path of the repository that all of an operation's work is in.
func (b *Browser) RepositoryPathOfOperation() List[operations.Operation, string] {
	return List[operations.Operation, string]{
		pool: b.pool, parentID: operationID, columns: "n.slug || '/' || r.name",
		from: "operations o JOIN repositories r ON r.id = o.repository_id JOIN namespaces n ON n.id = r.namespace_id WHERE o.id = parent.id",
		item: func(*operations.Operation) (*string, []any) {
			path := new(string)
			return path, []any{path}
		},
	}
}

// OperationEntry is an item of an operation's work that has its outcome.
type OperationEntry struct {
	ID          int64
	OperationID int64
	// Repository is a path.
	Repository *string
	Package    *string
	Name       string
	Outcome    operations.Outcome
	Reason     *string
	BlockedBy  []string
	Message    *string
	// Item names its target, if it has one.
	Item *string
	// PromisedBytes is set in a plan to reclaim space, and in its application.
	PromisedBytes *int64
	// versionID is 0 unless it is about a version, or one in the trash.
	versionID int64
}

// Entries lists an operation's entries, in the order in which they were added. warned keeps only those
// that were applied and have a message. Unless toStage is 0, it keeps only those from one stage up to another.
// A message names a dependent only if the caller may read that.
func (b *Browser) Entries(caller *access.Principal, outcome *operations.Outcome, warned bool, fromStage, toStage int32) List[operations.Operation, OperationEntry] {
	args := pgx.NamedArgs{"from_stage": fromStage, "to_stage": toStage}
	list := List[operations.Operation, OperationEntry]{
		pool: b.pool, args: args, parentID: operationID,
		columns: `e.id, e.operation_id, nullif(e.package, ''), e.name, e.outcome, nullif(e.reason, ''), e.blocked_by,
			coalesce((SELECT e.required_by || ', and is in ' || ` + pathOf("e.required_in") + ` FROM repositories r
				WHERE e.required_in <> 0 AND r.id = e.required_in AND ` + readable(caller, args) + `), nullif(e.message, '')),
			` + pathOf("e.repository_id") + `,
			coalesce(CASE e.target_kind
				WHEN 'VERSION' THEN e.target_id
				WHEN 'TOMBSTONE' THEN (SELECT t.version_id FROM tombstones t WHERE t.id = e.target_id AND t.kind = 'VERSION')
			END, 0), e.target_kind || ':' || nullif(e.target_id, 0), e.promised_bytes`,
		// The namespace is the second column of the key that gives the order.
		from: `operation_entries e WHERE e.operation_id = parent.id AND e.namespace_id = (SELECT o.namespace_id FROM operations o WHERE o.id = parent.id)
			AND e.outcome IS NOT NULL AND ` + equals("e.outcome", outcome, args),
		order: order{name: "POSITION", keys: []key{numberKey("e.id")}, indexed: true},
		item: func(*operations.Operation) (*OperationEntry, []any) {
			e := &OperationEntry{}
			return e, []any{&e.ID, &e.OperationID, &e.Package, &e.Name, &e.Outcome, &e.Reason, &e.BlockedBy, &e.Message, &e.Repository, &e.versionID, &e.Item, &e.PromisedBytes}
		},
	}
	if toStage != 0 {
		list.from += " AND e.stage >= @from_stage AND e.stage < @to_stage"
	}
	if warned {
		list.from += " AND e.outcome = 'APPLIED' AND e.message <> ''"
	} else if outcome == nil && toStage == 0 {
		list.count = "SELECT o.applied_count + o.skipped_count + o.failed_count FROM operations o WHERE o.id = parent.id"
	}
	return list
}

// TagsOfEntries returns the first 100 tags that each entry's version has, or took to the trash.
func (b *Browser) TagsOfEntries(ctx context.Context, entries []*OperationEntry) ([][]string, error) {
	ids := idsOf(entries, func(entry *OperationEntry) int64 { return entry.versionID })
	rows, err := b.queries.TagsGoingWith(ctx, ids)
	return align(ids, rows, func(row browsedb.TagsGoingWithRow) (int64, []string) { return row.VersionID, row.Tags }), err
}
