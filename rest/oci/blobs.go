package oci

import (
	"net/http"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/rest"
)

func (s *server) getBlob(w http.ResponseWriter, r *request) error {
	file, err := s.Catalog.Blob(r.Context(), r.target, r.reference)
	if err != nil {
		return err
	}
	// Only someone who could go on to push the manifest keeps a hold from lapsing.
	if r.Method == http.MethodHead && file.HeldUntil != nil && r.caller.RoleOn(r.repository).Includes(access.Publisher) {
		if err := s.Catalog.RenewHold(r.Context(), s.actor(r), r.repository, r.target.Package, file); err != nil {
			return err
		}
	}
	w.Header().Set(digestHeader, r.reference)
	return s.ServeFile(w, r.Request, file, rest.Presentation{ContentType: "application/octet-stream", ETag: r.reference})
}

func (s *server) deleteBlob(w http.ResponseWriter, r *request) error {
	if _, err := parseDigest(r.reference); err != nil {
		return err
	}
	err := s.Catalog.DropHold(r.Context(), s.actor(r), r.repository, r.target.Package, r.reference)
	if fault.Is(err, fault.Conflict) {
		return withStatus(http.StatusMethodNotAllowed, codeUnsupported, err)
	} else if err == nil {
		w.WriteHeader(http.StatusAccepted)
	}
	return err
}
