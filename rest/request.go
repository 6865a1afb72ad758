package rest

import (
	"context"
	"net/http"
	"strings"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/catalog"
)

// Request is one to a repository at prefix/namespace/repository/path.
type Request struct {
	*http.Request
	// Path is what follows the repository's name and its slash.
	Path string
	// The format sets Principal, and Admit then sets Repository.
	Principal  *access.Principal
	Repository *catalog.Repository

	format     catalog.Format
	slug, name string
}

// ParseRequest reports whether the path names a repository.
func ParseRequest(r *http.Request, format catalog.Format, prefix string) (Request, bool) {
	slug, below, _ := strings.Cut(strings.TrimPrefix(r.URL.Path[len(prefix):], "/"), "/")
	name, path, _ := strings.Cut(below, "/")
	return Request{Request: r, Path: path, format: format, slug: slug, name: name}, slug != "" && name != ""
}

// Admit opens the request's repository. For any role above Reader that is the one which takes its changes.
func (g *Registry) Admit(r *Request, role access.Role) (err error) {
	r.Repository, err = g.Open(r.Context(), r.Principal, r.format, r.slug, r.name, role)
	if err == nil && role != access.Reader {
		r.Repository, err = r.Repository.Receiver()
	}
	return err
}

// Write changes one of the repository's packages in the caller's name.
func (g *Registry) Write(r *Request, pkg string, write func(context.Context, *catalog.Tx) error) error {
	return g.Catalog.Write(r.Context(), g.Access.Actor(r.Request, r.Principal), r.Repository.Target(pkg), func(tx *catalog.Tx) error {
		return write(r.Context(), tx)
	})
}
