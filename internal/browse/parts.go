package browse

import (
	"cmp"
	"context"
	"maps"
	"strconv"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/browse/browsedb"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
)

// The catalog has one row for each distinct blob of a manifest. Only its body has their order, repeats and names.

// Part is a layer or a child of a manifest.
type Part struct {
	catalog.Part
	Of *Version
	// Position counts from 1.
	Position int
}

// Bodies returns each manifest's bytes, or nil if they are damaged. It returns Invalid if they are more than maxBytes in all.
func (b *Browser) Bodies(ctx context.Context, store *blob.Store, manifests []*Version, maxBytes int64) ([][]byte, error) {
	ids := idsOf(manifests, versionID)
	rows, err := b.queries.ManifestBodies(ctx, browsedb.ManifestBodiesParams{Ids: ids, MaxBytes: maxBytes})
	if err != nil {
		return nil, err
	}
	for i, row := range rows {
		if row.TooLarge {
			return nil, fault.InvalidField("first", "these manifests are past the limit of one answer; ask for the parts of fewer")
		}
		if rows[i].Content, err = store.ReadAll(ctx, &blob.Blob{Size: row.SizeBytes, StorageKey: row.StorageKey, Content: row.Content}); err != nil {
			return nil, err
		}
	}
	return align(ids, rows, func(row browsedb.ManifestBodiesRow) (int64, []byte) { return row.ID, row.Content }), nil
}

// PageOfParts returns the first of all a manifest's parts that follow a cursor. It returns Invalid.
func PageOfParts(of *Version, all []catalog.Part, first int, after string) (page Page[Part], err error) {
	byPosition := order{name: "POSITION", keys: []key{numberKey("position")}}
	last, badCursor := byPosition.positionIn(cmp.Or(after, byPosition.cursor([]string{"0"})))
	if err := cmp.Or(CheckPageSize(first), badCursor); err != nil {
		return page, err
	}
	start, err := strconv.Atoi(last[0])
	if err != nil || start < 0 || start > len(all) {
		return page, errBadCursor()
	}
	end := min(start+first, len(all))
	for i := start; i < end; i++ {
		page.Items = append(page.Items, &Part{Part: all[i], Of: of, Position: i + 1})
	}
	if page.HasNextPage = end < len(all); end > start {
		page.EndCursor = new(byPosition.cursor([]string{strconv.Itoa(end)}))
	}
	return page, nil
}

// FilesOfParts finds the layer that each of these parts names. It takes just those as its parents.
func (b *Browser) FilesOfParts(parts []*Part) List[Part, File] {
	list := b.FilesInRole(catalog.RoleLayer)
	list.from += " AND f.name = (@digests::text[])[parent.position]"
	return forParts(list, parts)
}

// VersionsOfParts is FilesOfParts for children.
func (b *Browser) VersionsOfParts(parts []*Part) List[Part, Version] {
	return forParts(b.relatives(`
		SELECT c.id FROM versions c WHERE c.package_id = (SELECT i.package_id FROM versions i WHERE i.id = parent.id)
		AND c.name = (@digests::text[])[parent.position]`), parts)
}

func forParts[T any](list List[Version, T], parts []*Part) List[Part, T] {
	digests := make([]string, len(parts))
	for i, part := range parts {
		digests[i] = part.Digest
	}
	args := pgx.NamedArgs{"digests": digests}
	maps.Copy(args, list.args)
	return List[Part, T]{
		pool: list.pool, columns: list.columns, from: list.from, args: args,
		parentID: func(part *Part) int64 { return part.Of.ID },
		item:     func(part *Part) (*T, []any) { return list.item(part.Of) },
	}
}
