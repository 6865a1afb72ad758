package rest

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
)

// Entrance describes a format whose requests need a role that their method alone decides.
type Entrance struct {
	Format catalog.Format
	Prefix string
	// Called is such as "a PyPI repository", and Ending is what follows a repository's root in the URL that clients are given.
	Called, Ending string
	// Changes has the role for each method besides GET and HEAD.
	Changes map[string]access.Role
}

// Enter finds a request's caller, and admits them to its repository.
func (g *Registry) Enter(w http.ResponseWriter, r *http.Request, by *Entrance) (call Call, err error) {
	role, known := access.Reader, r.Method == http.MethodGet || r.Method == http.MethodHead
	if !known {
		role, known = by.Changes[r.Method]
	}
	if !known {
		methods := strings.Join(append([]string{http.MethodGet, http.MethodHead}, slices.Sorted(maps.Keys(by.Changes))...), ", ")
		w.Header().Set("Allow", methods)
		return call, fault.New(fault.Unsupported, "%s takes only %s", by.Called, methods)
	}
	if call, known = ParseCall(r, by.Format, by.Prefix); !known {
		return call, fault.New(fault.NotFound, "%s is at %s/{namespace}/{repository}/%s", by.Called, by.Prefix, by.Ending)
	}
	if call.Principal, err = g.Access.AuthenticateRequest(r); err == nil {
		err = g.Admit(&call, role)
	}
	return call, err
}
