package graph

import (
	"cmp"
	"context"

	"github.com/purser-registry/purser/graph/generated"
	"github.com/purser-registry/purser/graph/model"
	"github.com/purser-registry/purser/internal/browse"
	"github.com/purser-registry/purser/internal/catalog"
)

func (r manifestResolver) Parts(ctx context.Context, manifest *browse.Version, first *int, after *string) (*model.PartConnection, error) {
	return batched(ctx, manifest, func(ctx context.Context, manifests []*browse.Version) ([]*model.PartConnection, error) {
		running := executionOf(ctx)
		bodies, err := running.loadTexts(func(most int64) ([][]byte, error) { return r.Browser.Bodies(ctx, r.Blobs, manifests, most) })
		if err != nil {
			return nil, err
		}
		connections := make([]*model.PartConnection, len(manifests))
		var read []*browse.Part
		for i, each := range manifests {
			running.charge(len(bodies[i]) / bytesPerValue)
			var all []catalog.Part
			if parse := r.Formats[each.Package.Format()].Parts; parse != nil && bodies[i] != nil {
				if all, err = parse(bodies[i], each.MediaType); err != nil {
					return nil, err
				}
			}
			page, err := browse.PageOfParts(each, all, *cmp.Or(first, new(defaultPageSize)), valueOf(after))
			if err != nil {
				return nil, err
			}
			total := int64(len(all))
			read, connections[i] = append(read, page.Items...), &model.PartConnection{
				Nodes:    page.Items,
				PageInfo: model.PageInfo{HasNextPage: page.HasNextPage, EndCursor: page.EndCursor},
				Count:    func(context.Context) (int64, error) { return total, nil },
			}
		}
		together(ctx, read)
		return connections, nil
	})
}

type partResolver struct{ *resolver }

func (r *resolver) Part() generated.PartResolver { return partResolver{r} }

func (r partResolver) File(ctx context.Context, part *browse.Part) (*browse.File, error) {
	return namedBy(ctx, part, r.Browser.FilesOfParts)
}

func (r partResolver) Version(ctx context.Context, part *browse.Part) (*browse.Version, error) {
	return namedBy(ctx, part, r.Browser.VersionsOfParts)
}

// namedBy is one for a list that is made from all its parents.
func namedBy[T any](ctx context.Context, part *browse.Part, list func([]*browse.Part) browse.List[browse.Part, T]) (*T, error) {
	return batched(ctx, part, func(ctx context.Context, parts []*browse.Part) ([]*T, error) {
		pages, err := list(parts).Pages(ctx, parts, 1, "")
		named := make([]*T, len(parts))
		var found []*T
		for i, page := range pages {
			if len(page.Items) > 0 {
				named[i], found = page.Items[0], append(found, page.Items[0])
			}
		}
		together(ctx, found)
		return named, err
	})
}
