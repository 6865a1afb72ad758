package trash

import (
	"context"
	"fmt"
	"strings"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/internal/trash/trashdb"
)

// Refusal says why an item cannot be deleted. As a fault it is a Conflict.
type Refusal struct {
	Name string
	// Parents are the live indexes that list it.
	Parents       []string
	ImmutableTags []string
}

func (r *Refusal) Error() string {
	if len(r.Parents) > 0 {
		return fmt.Sprintf("%s is listed by the index %s; delete that first", r.Name, strings.Join(r.Parents, ", "))
	}
	return fmt.Sprintf("%s is protected by the immutable tag %s", r.Name, strings.Join(r.ImmutableTags, ", "))
}

func (r *Refusal) Unwrap() error { return &fault.Error{Code: fault.Conflict, Message: r.Error()} }

// Refusals says what keeps each of some items from any delete. Whatever the dry run previewID has
// applied so far counts as gone.
func Refusals(ctx context.Context, tx postgres.Tx, repository *catalog.Repository, kind catalog.ItemKind, ids []int64, previewID int64) (map[int64]*Refusal, error) {
	queries := trashdb.New(tx)
	refusals, err := immutableRefusals(ctx, queries, repository, kind, ids)
	if err != nil || kind != catalog.VersionKind {
		return refusals, err
	}
	rows, err := queries.LiveParents(ctx, trashdb.LiveParentsParams{Ids: ids, PreviewID: previewID})
	for _, row := range rows {
		refusals[row.ID] = &Refusal{Name: row.Name, Parents: row.Parents}
	}
	return refusals, err
}

// immutableRefusals finds the items that are an immutable tag, that would take one with them, or that
// belong to an image that has one, as its signatures do.
func immutableRefusals(ctx context.Context, queries *trashdb.Queries, repository *catalog.Repository, kind catalog.ItemKind, ids []int64) (map[int64]*Refusal, error) {
	refusals := map[int64]*Refusal{}
	if len(repository.ImmutableTags) == 0 {
		return refusals, nil
	}
	rows, err := queries.ImmutableTags(ctx, trashdb.ImmutableTagsParams{Kind: string(kind), Ids: ids, Immutable: repository.Immutable().SQL()})
	for _, row := range rows {
		refusals[row.ID] = &Refusal{Name: row.Name, ImmutableTags: row.Tags}
	}
	return refusals, err
}
