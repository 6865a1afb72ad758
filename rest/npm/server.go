package npm

import (
	"context"
	"io"
	"net/http"
	"strings"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/rest"
)

type server struct {
	*rest.Registry
	limits Limits
}

// request is one that has been routed. Once it is admitted, principal and repository are set.
type request struct {
	*http.Request
	address
	slug, repositoryName string

	principal  *access.Principal
	repository *catalog.Repository
}

func (r *request) target() catalog.Target { return r.repository.Target(r.name) }

type handler func(s *server, w http.ResponseWriter, r *request) error

// route finds a request's handler and the role that it needs. With NoRole, the handler takes its
// credentials from the request itself, and a stale Authorization header does no harm.
func route(of resource, method string) (handler, access.Role) {
	read := method == http.MethodGet || method == http.MethodHead
	put, post, remove := method == http.MethodPut, method == http.MethodPost, method == http.MethodDelete
	switch {
	case of == packageResource && read:
		return (*server).getPackument, access.Reader
	case of == packageResource && put:
		return (*server).putPackage, access.Publisher
	case of == versionResource && read:
		return (*server).getVersion, access.Reader
	case of == fileResource && read:
		return (*server).getFile, access.Reader
	case of == attestationsResource && read:
		return (*server).getAttestations, access.Reader
	case of == revisionResource && put:
		return (*server).unpublishVersions, access.Maintainer
	case of == revisionResource && remove:
		return (*server).unpublishPackage, access.Maintainer
	case of == fileRevisionResource && remove:
		return (*server).confirmUnpublished, access.Maintainer
	case of == tagsResource && read:
		return (*server).getTags, access.Reader
	case of == tagResource && (put || post):
		return (*server).setTag, access.Publisher
	case of == tagResource && remove:
		return (*server).removeTag, access.Maintainer
	case of == userResource && put:
		return (*server).login, access.NoRole
	case of == secretResource && remove:
		return (*server).logout, access.NoRole
	case of == tokensResource && read:
		return signedIn((*server).listTokens), access.Reader
	case of == tokensResource && post:
		return signedIn((*server).createToken), access.Reader
	case of == tokenResource && remove:
		return signedIn((*server).revokeToken), access.Reader
	case of == whoamiResource && read:
		return signedIn((*server).whoami), access.Reader
	case of == pingResource && read:
		return (*server).ping, access.Reader
	case of == searchResource && read:
		return (*server).search, access.Reader
	case of == auditResource:
		return (*server).audit, access.Reader
	case of == keysResource && read:
		return (*server).getKeys, access.Reader
	}
	return failing(fault.New(fault.Unsupported, "%.20s is not supported at this path", method)), access.Reader
}

// signedIn keeps out the anonymous readers of a public repository.
func signedIn(handle handler) handler {
	return func(s *server, w http.ResponseWriter, r *request) error {
		if r.principal.Anonymous() {
			return access.SignInRequired()
		}
		return handle(s, w, r)
	}
}

// failing reports an error only to a caller who may know of the repository.
func failing(err error) handler {
	return func(*server, http.ResponseWriter, *request) error { return err }
}

func (s *server) serve(w http.ResponseWriter, incoming *http.Request) (err error) {
	r := &request{Request: incoming}
	var path string
	r.slug, path, _ = strings.Cut(strings.TrimPrefix(r.URL.Path, prefix+"/"), "/")
	r.repositoryName, path, _ = strings.Cut(path, "/")
	if r.slug == "" || r.repositoryName == "" {
		return fault.New(fault.NotFound, "an npm registry's URL has the form %s/namespace/repository/", prefix)
	}
	r.address, err = parseAddress(path)
	handle, role := route(r.resource, r.Method)
	if err != nil {
		handle, role = failing(err), access.Reader
	}
	if role != access.NoRole {
		if r.principal, err = s.Access.AuthenticateRequest(incoming); err != nil {
			return err
		}
		if err := s.admit(r, role); err != nil {
			return err
		}
		if warning := r.principal.Warning(); warning != "" {
			w.Header().Set("Npm-Notice", warning)
		}
	}
	return handle(s, w, r)
}

func (s *server) admit(r *request, role access.Role) (err error) {
	r.repository, err = s.Open(r.Context(), r.principal, Format, r.slug, r.repositoryName, role)
	if err == nil && role != access.Reader {
		r.repository, err = r.repository.Receiver()
	}
	return err
}

func (s *server) actor(r *request) events.Actor { return s.Access.Actor(r.Request, r.principal) }

// change runs write under the package's lock, and acknowledges it.
func (s *server) change(w http.ResponseWriter, r *request, status int, write func(context.Context, *catalog.Tx) error) error {
	err := s.Catalog.Write(r.Context(), s.actor(r), r.target(), func(tx *catalog.Tx) error { return write(r.Context(), tx) })
	if err == nil {
		acknowledge(w, status)
	}
	return err
}

// acknowledge sends the ok that Yarn 1 looks for.
func acknowledge(w http.ResponseWriter, status int) { answer(w, status, map[string]bool{"ok": true}) }

func answer(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", jsonType)
	w.WriteHeader(status)
	_, _ = io.WriteString(w, encode(body))
}

// refuse sends no WWW-Authenticate: clients answer no challenge, and npm would hide the message.
func refuse(w http.ResponseWriter, _ *http.Request, err error) {
	failure := fault.From(err)
	answer(w, rest.Status(failure.Code), map[string]string{"error": failure.Message})
}
