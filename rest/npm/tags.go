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
	return s.change(w, r, http.StatusOK, func(ctx context.Context, tx *catalog.Tx) error {
		version, err := tx.Version(ctx, wanted.Name)
		if err != nil {
			return err
		}
		return tx.SetTag(ctx, tag, version)
	})
}

func (s *server) removeTag(w http.ResponseWriter, r *request) error {
	if r.item == latest {
		return fault.New(fault.Invalid, "every package has the tag latest: point it at another version instead")
	}
	return s.change(w, r, http.StatusOK, func(ctx context.Context, tx *catalog.Tx) error {
		return trash.In(tx).Tag(ctx, r.item)
	})
}
