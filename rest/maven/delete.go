package maven

import (
	"context"
	"net/http"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/trash"
)

func (h *handler) delete(w http.ResponseWriter, r *request) error {
	if r.resource.name == metadataName || r.resource.checksum != nil {
		w.Header().Set("Allow", "GET, HEAD, PUT")
		return fault.New(fault.Unsupported, "metadata and checksums are generated, and go with the files that they describe")
	}
	err := h.deleteFile(r)
	if fault.Is(err, fault.NotFound) {
		err = h.deleteVersion(r)
	}
	if fault.Is(err, fault.NotFound) {
		err = h.refuseDelete(w, r)
	}
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

func (h *handler) deleteFile(r *request) error {
	at, err := r.resource.locate()
	if err != nil || r.resource.name == "" {
		return notFound(r.resource.path())
	} else if err := h.Locate(&r.Call, at.pkg, at.ref.Version); err != nil {
		return err
	}
	file, err := h.Catalog.CurrentFile(r.Context(), r.Repository.Target(at.pkg), at.ref)
	if err != nil {
		return err
	}
	return h.Write(&r.Call, at.pkg, func(ctx context.Context, tx *catalog.Tx) error {
		return trash.In(tx).File(ctx, file)
	})
}

func (h *handler) deleteVersion(r *request) error {
	at, ok := r.resource.asDirectory().asVersion()
	if !ok {
		return notFound(r.resource.path())
	} else if err := h.Locate(&r.Call, at.pkg(), at.version); err != nil {
		return err
	}
	return h.Write(&r.Call, at.pkg(), func(ctx context.Context, tx *catalog.Tx) error {
		return trash.In(tx).Version(ctx, at.version)
	})
}

// refuseDelete tells a directory that is no version's from a path that names nothing.
func (h *handler) refuseDelete(w http.ResponseWriter, r *request) error {
	if err := h.checkDirectory(r); err != nil {
		return err
	}
	w.Header().Set("Allow", "GET, HEAD")
	return fault.New(fault.Unsupported, "DELETE takes a file or a version's directory; use the management API for more")
}
