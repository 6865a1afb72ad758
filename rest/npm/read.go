package npm

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/munnerz/goautoneg"

	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/remote"
	"github.com/purser-registry/purser/rest"
)

// loadPackument reads the package before its versions, so that a revision is never newer than the
// versions sent with it: an unpublish would delete those that the client had not seen.
func (s *server) loadPackument(ctx context.Context, in catalog.Target) (*packument, error) {
	pkg, readme, err := s.Catalog.PackageWithReadme(ctx, in)
	if err != nil {
		return nil, err
	}
	versions, err := s.Catalog.Versions(ctx, pkg)
	if err != nil {
		return nil, err
	} else if len(versions) == 0 {
		return nil, errNoPackage(in.Package)
	}
	p := newPackument(pkg, versions)
	p.readme = string(readme)
	return p, nil
}

func errNoPackage(name string) error { return fault.New(fault.NotFound, "%s not found", name) }

// packument is loadPackument from memory when warm.
func (s *server) packument(ctx context.Context, in catalog.Target) (*packument, error) {
	return cache.Get(ctx, s.Cache, in.Key("packument"), func(ctx context.Context) (*packument, int, error) {
		p, err := s.loadPackument(ctx, in)
		if err != nil {
			return nil, 0, err
		}
		return p, p.size(), nil
	}, in.Scope())
}

func (s *server) renderer(r *request) renderer {
	return renderer{registry: registryURL(s.Site.BaseURL(r.Request), r.repository), anonymous: r.principal.Anonymous()}
}

// serveView sends a rendering of the package, which is made and compressed once for each change.
// The view names it among the others.
func (s *server) serveView(w http.ResponseWriter, r *request, view, contentType string, render func(renderer, *packument) (string, error)) error {
	in, with := r.target(), s.renderer(r)
	parts, load, err := s.findPackument(r)
	if err != nil {
		return err
	}
	document, err := cache.Get(r.Context(), s.Cache, in.Key("view", view, with.registry, strconv.FormatBool(with.anonymous), parts), func(ctx context.Context) (*rest.Document, int, error) {
		p, err := load(ctx)
		if err != nil {
			return nil, 0, err
		}
		body, err := render(with, p)
		if err != nil {
			return nil, 0, err
		}
		document := rest.NewCompressibleDocument([]byte(body), rest.Presentation{ContentType: contentType, Modified: p.modified})
		return document, document.Size(), nil
	}, in.Scope())
	if err == nil {
		document.Serve(w, r.Request)
	}
	return err
}

func (s *server) getPackument(w http.ResponseWriter, r *request) error {
	w.Header().Add("Vary", "Accept")
	switch {
	case r.URL.RawQuery != "" && r.URL.Query().Get("write") == "true":
		receiver, err := r.repository.Receiver()
		if err != nil {
			return err
		}
		// Another node's write may not have reached this one's cache yet.
		p, err := s.loadPackument(r.Context(), receiver.Target(r.name))
		if err == nil {
			rest.NewCompressibleDocument([]byte(s.renderer(r).full(p)), rest.Presentation{ContentType: jsonType}).Serve(w, r.Request)
		}
		return err
	case wantsAbbreviated(r.Header.Get("Accept")):
		return s.serveView(w, r, "abbreviated", abbreviatedType, func(with renderer, p *packument) (string, error) {
			return with.abbreviated(p), nil
		})
	}
	return s.serveView(w, r, "full", jsonType, func(with renderer, p *packument) (string, error) { return with.full(p), nil })
}

// wantsAbbreviated reports whether the short form is asked for by name, and no less than the full one.
func wantsAbbreviated(accept string) bool {
	var abbreviated, full float64
	for _, each := range goautoneg.ParseAccept(strings.ToLower(accept)) {
		switch each.Type + "/" + each.SubType {
		case abbreviatedType:
			abbreviated = each.Q
		case jsonType:
			full = each.Q
		}
	}
	return abbreviated > 0 && abbreviated >= full
}

func (s *server) getVersion(w http.ResponseWriter, r *request) error {
	return s.serveView(w, r, "version "+r.item, jsonType, func(with renderer, p *packument) (string, error) {
		found, ok := p.resolve(r.item)
		if !ok {
			return "", fault.New(fault.NotFound, "%s has no version or tag %s", r.name, r.item)
		}
		return with.version(p.name, found).String(), nil
	})
}

func (s *server) getFile(w http.ResponseWriter, r *request) error {
	ref, err := parseFileName(r.name, r.item)
	if err != nil {
		return err
	}
	content, err := fromOwner(s, r, ref.Version, func(ctx context.Context, source remote.Source) (*remote.Content, error) {
		return s.fileFrom(ctx, source, ref)
	})
	if err != nil {
		return err
	}
	return s.ServeContent(w, r.Request, content, func(file *catalog.File) rest.Presentation {
		// Not immutable: an unpublished version's name is free again.
		as := rest.Presentation{ContentType: binaryType}
		if file != nil {
			as.Modified = file.PushedAt
		}
		return as
	})
}

func (s *server) getAttestations(w http.ResponseWriter, r *request) error {
	body, err := fromOwner(s, r, r.item, func(ctx context.Context, source remote.Source) (string, error) {
		if source.Kind == catalog.Remote {
			return s.upstreamObject(ctx, source, "attestations "+r.item, attestationsPath+r.name+"@"+url.PathEscape(r.item))
		}
		file, err := s.Catalog.File(ctx, source.Target(), fileRef(r.name, r.item, bundleSuffix))
		if err != nil {
			return "", err
		}
		bundle, err := s.Blobs.ReadAll(ctx, &file.Blob)
		if err != nil {
			return "", err
		}
		return renderAttestations(string(bundle))
	})
	if err == nil {
		rest.NewDocument([]byte(body), rest.Presentation{ContentType: jsonType}).Serve(w, r.Request)
	}
	return err
}
