package trash

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/browse"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/trash/trashdb"
)

// listNext adds a page of entries, and reports whether the list is whole. A purge goes on to name the
// trash inside what was asked for, since that goes too.
func (b batch) listNext(ctx context.Context, tx pgx.Tx, op *operations.Operation, at *progress) (ended bool, err error) {
	var entries []operations.Entry
	switch queries := trashdb.New(tx); {
	case b.Preview != 0:
		pass, err := op.CopyPreview(ctx, tx, at.After, b.Preview, "")
		at.After = pass.After
		return pass.Ended, err
	case at.Inside:
		return listInside(ctx, tx, op, at)
	case b.Delete != 0:
		entries, err = b.nextOfDelete(ctx, queries, op, at)
	case b.IDs != nil:
		entries, err = b.named(ctx, queries, op)
	default:
		entries, err = b.nextMatching(ctx, tx, op, at)
	}
	if err != nil {
		return false, err
	}
	ended = len(entries) < operations.PageSize
	if everything := b.Delete == 0 && b.IDs == nil && b.Matching == (Filter{}); ended && op.Kind == operations.Purge && !everything {
		*at, ended = progress{Inside: true}, false
	}
	return ended, op.Add(ctx, tx, entries...)
}

func entryOf(op *operations.Operation, id, repositoryID int64, kind, pkg, name string) operations.Entry {
	return operations.Entry{
		RepositoryID: repositoryID, Package: pkg, Name: name,
		TargetKind: tombstoneTarget, TargetID: id, Stage: stageOf(op, catalog.ItemKind(kind), 0),
	}
}

func (b batch) named(ctx context.Context, queries *trashdb.Queries, op *operations.Operation) (entries []operations.Entry, err error) {
	rows, err := queries.TombstonesByID(ctx, b.IDs)
	for _, row := range rows {
		entries = append(entries, entryOf(op, row.ID, row.RepositoryID, row.Kind, row.PackageName, row.Name))
	}
	for _, id := range slices.Concat(b.IDs, b.Unknown) {
		if !slices.ContainsFunc(rows, func(row trashdb.Tombstone) bool { return row.ID == id }) {
			entries = append(entries, operations.Entry{Name: fmt.Sprint(id), Outcome: operations.NotFound, Message: goneFromTrash})
		}
	}
	return entries, err
}

func (b batch) nextMatching(ctx context.Context, tx pgx.Tx, op *operations.Operation, at *progress) ([]operations.Entry, error) {
	args := pgx.NamedArgs{"namespace": op.NamespaceID, "repository": op.RepositoryID, "after": at.After, "cutoff": op.CreatedAt, "most": operations.PageSize}
	matches, err := browse.TombstoneCondition(b.Matching.Kind, b.Matching.Text, args)
	if err != nil {
		return nil, err
	}
	rows, _ := tx.Query(ctx, `SELECT t.id, t.repository_id, t.kind, t.package_name, t.name FROM tombstones t
		WHERE t.namespace_id = @namespace AND t.id > @after AND t.deleted_at <= @cutoff
		  AND (@repository::bigint IS NULL OR t.repository_id = @repository) AND `+matches+` ORDER BY t.id LIMIT @most`, args)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (operations.Entry, error) {
		var t trashdb.Tombstone
		err := row.Scan(&t.ID, &t.RepositoryID, &t.Kind, &t.PackageName, &t.Name)
		at.After = t.ID
		return entryOf(op, t.ID, t.RepositoryID, t.Kind, t.PackageName, t.Name), err
	})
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
		entries = append(entries, entryOf(op, tag.ID, tag.RepositoryID, string(catalog.TagKind), tag.PackageName, tag.Name))
	}
	return entries, err
}

func listInside(ctx context.Context, tx pgx.Tx, op *operations.Operation, at *progress) (ended bool, err error) {
	rows, err := trashdb.New(tx).TombstonesInside(ctx, trashdb.TombstonesInsideParams{
		OperationID: op.ID, NamespaceID: op.NamespaceID, AfterEntry: at.After, After: at.AfterInside, Most: operations.PageSize,
	})
	if err != nil {
		return false, err
	}
	var entries []operations.Entry
	for _, row := range rows {
		if at.After, at.AfterInside = row.EntryID, row.ID; row.ID != 0 {
			entry := entryOf(op, row.ID, row.RepositoryID, row.Kind, row.PackageName, row.Name)
			entry.Dependent = true
			entry.Reason = fmt.Sprintf("goes with the %s %s", catalog.ItemKind(row.OuterKind).Noun(), row.OuterName)
			entries = append(entries, entry)
		}
	}
	return len(rows) < operations.PageSize, op.Add(ctx, tx, entries...)
}
