package graph

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/99designs/gqlgen/graphql"

	"github.com/purser-registry/purser/graph/model"
	"github.com/purser-registry/purser/internal/browse"
)

// Objects that one query read are siblings. The first of them to be asked for a field reads it for
// all, and the objects that this gives are siblings in turn. So the number of queries follows from
// the text of the request alone: not from the size of its pages, and not from timing.

type batches struct {
	mutex sync.Mutex
	// places is keyed by the objects' pointers.
	places map[any]place
}

type place struct {
	siblings *siblings
	index    int
}

type siblings struct {
	// objects is a []*P.
	objects any
	// reads holds a func() ([]V, error) for each thing that has been asked of them.
	reads sync.Map
}

// together makes siblings of those objects that have none yet.
func together[P any](ctx context.Context, objects []*P) {
	b := &executionOf(ctx).batches
	b.mutex.Lock()
	defer b.mutex.Unlock()
	group, members := &siblings{}, []*P{}
	for _, object := range objects {
		if _, placed := b.places[object]; !placed {
			b.places[object] = place{group, len(members)}
			members = append(members, object)
		}
	}
	group.objects = members
}

func placeOf[P any](ctx context.Context, object *P) place {
	b := &executionOf(ctx).batches
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if _, placed := b.places[object]; !placed {
		b.places[object] = place{siblings: &siblings{objects: []*P{object}}}
	}
	return b.places[object]
}

// shared returns an object's value of what key names. It calls read once for the object and its
// siblings, whose values read returns in their order.
func shared[P, V any](ctx context.Context, key any, object *P, read func(context.Context, []*P) ([]V, error)) (value V, err error) {
	at := placeOf(ctx, object)
	once, _ := at.siblings.reads.LoadOrStore(key, sync.OnceValues(func() ([]V, error) { return read(ctx, at.siblings.objects.([]*P)) }))
	values, err := once.(func() ([]V, error))()
	if err != nil {
		return value, err
	}
	return values[at.index], nil
}

// batched is shared for the field that is being resolved, whose place in the query also fixes its arguments.
func batched[P, V any](ctx context.Context, object *P, read func(context.Context, []*P) ([]V, error)) (V, error) {
	return shared(ctx, graphql.GetFieldContext(ctx).Field.Field, object, read)
}

// held resolves a field to an object that its parent holds already.
func held[P, T any](ctx context.Context, parent *P, pick func(*P) *T) (*T, error) {
	return batched(ctx, parent, func(ctx context.Context, parents []*P) ([]*T, error) {
		picked := make([]*T, len(parents))
		for i, each := range parents {
			picked[i] = pick(each)
		}
		together(ctx, picked)
		return picked, nil
	})
}

func pageOf[P, T any](ctx context.Context, list browse.List[P, T], parent *P, first int, after string) (browse.Page[T], error) {
	return sharedPage(ctx, graphql.GetFieldContext(ctx).Field.Field, list, parent, first, after)
}

func sharedPage[P, T any](ctx context.Context, key any, list browse.List[P, T], parent *P, first int, after string) (browse.Page[T], error) {
	return shared(ctx, key, parent, func(ctx context.Context, parents []*P) ([]browse.Page[T], error) {
		pages, err := list.Pages(ctx, parents, first, after)
		items := make([][]*T, len(pages))
		for i, page := range pages {
			items[i] = page.Items
		}
		read := slices.Concat(items...)
		executionOf(ctx).charge(len(read))
		together(ctx, read)
		return pages, err
	})
}

const defaultPageSize = 50

// connection resolves a field to a page of a parent's list.
func connection[P, T any](ctx context.Context, list browse.List[P, T], parent *P, first *int, after *string) (*model.Connection[T], error) {
	page, err := pageOf(ctx, list, parent, *cmp.Or(first, new(defaultPageSize)), valueOf(after))
	// Not by the field totalCount, which a fragment may put under several lists.
	type countOf struct{ list any }
	key := countOf{graphql.GetFieldContext(ctx).Field.Field}
	return &model.Connection[T]{
		Nodes:    page.Items,
		PageInfo: model.PageInfo{HasNextPage: page.HasNextPage, EndCursor: page.EndCursor},
		Count:    func(ctx context.Context) (int64, error) { return shared(ctx, key, parent, list.Counts) },
	}, err
}

// one resolves a field to the only item of a parent's list, or to null.
func one[P, T any](ctx context.Context, list browse.List[P, T], parent *P) (*T, error) {
	page, err := pageOf(ctx, list, parent, 1, "")
	if len(page.Items) == 0 {
		return nil, err
	}
	return page.Items[0], err
}

// orderName reads an orderBy, for which null means the default too.
func orderName[T ~string](orderBy *T, fallback T) string {
	return string(cmp.Or(valueOf(orderBy), fallback))
}

// lookUp reads with one call the value of each object's ID.
func lookUp[P, V any](ctx context.Context, objects []*P, id func(*P) int64, read func(context.Context, []int64) (map[int64]V, error)) ([]V, error) {
	ids := make([]int64, len(objects))
	for i, object := range objects {
		ids[i] = id(object)
	}
	byID, err := read(ctx, ids)
	values := make([]V, len(ids))
	for i, id := range ids {
		values[i] = byID[id]
	}
	return values, err
}
