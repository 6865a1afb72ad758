package npm

import (
	"context"
	"net/http"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/trash"
)

func (s *server) getTags(w http.ResponseWriter, r *request) error {
	return s.serveView(w, r, "tags", jsonType, renderer.tags)
}

func (s *server) setTag(w http.ResponseWriter, r *request) error {
	tag, err := parseTag(r.item)
	if err != nil {
		return err
	}
	body, err := readMessage(r.Body)
	if err != nil {
		return err
	}
	wanted, err := parseVersion(body.Text())
	if err != nil {
		return fault.New(fault.Invalid, `a tag names one version, sent as a JSON string such as "1.2.3", not %.300s`, body)
	}
	if holders, err := s.Holders(&r.Call, r.name); err != nil {
		return err
	} else if len(holders) > 1 && tag.Name == latest && wanted.Prerelease {
		return fault.New(fault.Invalid, "latest cannot name a prerelease here: it is the highest stable one among the members")
	}
	return s.tagVersion(w, r, http.StatusOK, wanted, []catalog.NewTag{tag}, func(ctx context.Context, tx *catalog.Tx) error {
		version, err := tx.Version(ctx, wanted.Name)
		if err != nil {
			return err
		}
		return tx.SetTag(ctx, tag, version)
	})
}

// tagVersion runs write in the repository that has a version, or takes it, and acknowledges that. The tags
// that write sets then leave the other receiver, whose own would hide them. Each keeps its latest.
func (s *server) tagVersion(w http.ResponseWriter, r *request, status int, version *catalog.NewVersion, tags []catalog.NewTag, write func(context.Context, *catalog.Tx) error) error {
	if err := s.Route(&r.Call, r.name, version); err != nil {
		return err
	} else if err := s.Write(&r.Call, r.name, write); err != nil {
		return err
	}
	holders, err := s.Holders(&r.Call, r.name)
	for _, other := range holders {
		for _, tag := range tags {
			if err == nil && other != r.Repository && tag.Name != latest {
				err = fault.Unless(fault.NotFound, s.Catalog.Write(r.Context(), s.Actor(&r.Call), other.Target(r.name), func(tx *catalog.Tx) error {
					return trash.In(tx).Tag(r.Context(), tag.Name)
				}))
			}
		}
	}
	if err == nil {
		acknowledge(w, status)
	}
	return err
}

func (s *server) removeTag(w http.ResponseWriter, r *request) error {
	if r.item == latest {
		return fault.New(fault.Invalid, "every package has the tag latest: point it at another version instead")
	}
	removed := false
	return s.change(w, r, nil, func(ctx context.Context, tx *catalog.Tx, last bool) error {
		err := trash.In(tx).Tag(ctx, r.item)
		if removed = removed || err == nil; removed || !last {
			return fault.Unless(fault.NotFound, err)
		}
		return err
	})
}
