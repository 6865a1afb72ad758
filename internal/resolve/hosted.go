package resolve

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"

	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
)

// hosted reads the catalog, from memory when warm.
type hosted struct {
	*Resolver
	target catalog.Target
	// amongOthers has it remember what it lacks too, since other members' reads would pay for that.
	amongOthers bool
}

func (h hosted) index(ctx context.Context, list *List, _ reach) (*Index, error) {
	id, key := h.target.RepositoryID, h.target.Key("index", list.Key, list.Page)
	widest, scopes := h.target.Scope(), append(make([]cache.Scope, 0, 2), h.target.Scope())
	for _, reading := range list.Readings {
		scopes = append(scopes, cache.Package(id, reading.Package))
	}
	var others string
	if list.Others != nil {
		var err error
		widest = cache.Repository(id)
		others, err = cache.Get(ctx, h.Cache, "others "+key, func(ctx context.Context) (string, int, error) {
			others, err := list.Others(ctx, id)
			return others, len(others), err
		}, widest)
		if key += others; err != nil {
			return nil, err
		}
	}
	return remembering(ctx, h, key, widest, func(ctx context.Context) (*Index, error) {
		return cache.Get(ctx, h.Cache, key, func(ctx context.Context) (*Index, int, error) { return weighed(h.load(ctx, h.target, list, others)) }, scopes...)
	})
}

func weighed(index *Index, err error) (*Index, int, error) {
	if err != nil {
		return nil, 0, err
	}
	return index, index.weight(), nil
}

// load makes an index of what the catalog holds.
func (r *Resolver) load(ctx context.Context, in catalog.Target, list *List, others string) (*Index, error) {
	if list.Stored == nil {
		return nil, fault.New(fault.NotFound, "%s not found", list.Key)
	}
	var written *outline
	sum := sha256.New()
	document, err := r.Disk.Make(func(out io.Writer) (err error) {
		written, err = writeDocument(io.MultiWriter(out, sum), false, func(w *Writer) error {
			w.Others = others
			return list.Stored(ctx, in, w)
		})
		return err
	})
	if err != nil {
		return nil, err
	} else if list.Required && len(written.Releases) == 0 {
		return nil, errNoPackage(in.Package)
	}
	return written.index(in.Key("index", list.Key, list.Page), hex.EncodeToString(sum.Sum(nil)), document, true), nil
}

func errNoPackage(name string) error { return fault.New(fault.NotFound, "%s not found", name) }

func (h hosted) open(ctx context.Context, resource *Resource, _ reach) (*Content, error) {
	var key string
	if h.amongOthers {
		key = h.target.Key("file", resource.key())
	}
	file, err := remembering(ctx, h, key, h.target.Scope(), func(ctx context.Context) (*catalog.File, error) {
		return resource.find(ctx, h.Catalog, h.target)
	})
	return &Content{File: file}, err
}

// remembering returns what find does, and keeps its NotFound until the scope changes if h is among others.
func remembering[T any](ctx context.Context, h hosted, key string, scope cache.Scope, find func(context.Context) (T, error)) (found T, err error) {
	if !h.amongOthers {
		return find(ctx)
	}
	absence, err := cache.Get(ctx, h.Cache, "absent "+key, func(ctx context.Context) (*fault.Error, int, error) {
		_, err := find(ctx)
		if fault.Is(err, fault.NotFound) && !catalog.IsDamaged(err) {
			return fault.From(err), 0, nil
		}
		return nil, 0, err
	}, scope)
	if err != nil {
		return found, err
	} else if absence != nil {
		return found, absence
	}
	return find(ctx)
}
