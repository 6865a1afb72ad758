// Package pypi serves Python packages: the simple API as HTML and JSON, and uploads.
//
// A package is a project under its normalised name, and a version holds its wheels and its sdist.
package pypi

import (
	"bytes"
	"net/http"
	"strings"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/resolve"
	"github.com/purser-registry/purser/rest"
)

// Format is the format of PyPI repositories.
const Format catalog.Format = "PYPI"

const prefix = "/pypi"

// Limits bounds what a client or an upstream may send.
type Limits struct {
	File int64 `name:"max-pypi-file-size" type:"bytes" group:"Limits" default:"10GiB" help:"Largest Python wheel or sdist."`
}

type server struct {
	*rest.Registry
	limits Limits
}

// New returns the protocol.
func New(registry *rest.Registry, limits Limits) rest.Protocol {
	s := &server{registry, limits}
	return registry.Offer(prefix, rules(), s.serve, refuse, resolve.Rules{
		ProbeURL: func(settings *catalog.Upstream) string { return settings.URL + "/" }, Signs: signs(), Versions: s.projectOf, Spellings: spellings,
	})
}

func (s *server) serve(w http.ResponseWriter, incoming *http.Request) (err error) {
	r, ok := rest.ParseCall(incoming, Format, prefix)
	if !ok {
		return fault.New(fault.NotFound, "a PyPI index is at %s/{namespace}/{repository}/simple/", prefix)
	}
	role := access.Reader
	if r.Method == http.MethodPost {
		role = access.Publisher
	} else if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD, POST")
		return fault.New(fault.Unsupported, "a PyPI repository takes GET, HEAD and POST")
	}
	if r.Principal, err = s.Access.AuthenticateRequest(incoming); err != nil {
		return err
	} else if err := s.Admit(&r, role); err != nil {
		return err
	}
	switch segments := strings.Split(strings.TrimSuffix(r.Path, "/"), "/"); {
	// People paste the index's URL, or end it as the public one's upload URL does.
	case r.Method == http.MethodPost && len(segments) == 1:
		return s.upload(w, &r)
	case r.Method == http.MethodPost:
	case segments[0] == "simple" && len(segments) <= 2 && !strings.HasSuffix(r.Path, "/"):
		return redirect(w, escape(segments[len(segments)-1])+"/")
	case segments[0] == "simple" && len(segments) == 1:
		return s.getProjects(w, &r)
	case segments[0] == "simple" && len(segments) == 2:
		return s.getProject(w, &r, segments[1])
	case segments[0] == "packages" && len(segments) == 4:
		return s.getFile(w, &r, segments[1], catalog.FileRef{Version: segments[2], Name: segments[3]})
	}
	return fault.New(fault.NotFound, "%[1]s has no such path; its index is at %[2]s/%[1]s/simple/", r.Repository.Path(), prefix)
}

func redirect(w http.ResponseWriter, relative string) error {
	w.Header().Set("Location", "./"+relative)
	w.WriteHeader(http.StatusMovedPermanently)
	return nil
}

// refuse repeats the cause of a failed upload in the status line, since twine shows no body.
func refuse(w http.ResponseWriter, r *http.Request, err error) {
	cause := fault.From(err)
	status, body := rest.Status(cause.Code), bytes.NewBufferString(cause.Message+"\n")
	if w.Header().Set("Content-Type", "text/plain; charset=utf-8"); cause.Code == fault.Unauthenticated {
		w.Header().Set("WWW-Authenticate", `Basic realm="Purser"`)
	}
	if r.Method != http.MethodPost || !rest.AnswerWithReason(w, status, cause.Message, body) {
		w.WriteHeader(status)
		_, _ = body.WriteTo(w)
	}
}
