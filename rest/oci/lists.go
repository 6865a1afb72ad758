package oci

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
)

// The most entries on a page, which is also how many a client gets that does not say.
const (
	maxNamesPerPage     = 10_000
	maxReferrersPerPage = 1000
)

func parsePage(query url.Values, maxSize int) (catalog.NamePage, error) {
	page := catalog.NamePage{After: query.Get("last"), Size: maxSize}
	if text := query.Get("n"); text != "" {
		size, err := strconv.ParseUint(text, 10, 31)
		if err != nil && !errors.Is(err, strconv.ErrRange) {
			return page, withCode(codeUnsupported, fault.New(fault.Invalid, "n must be a number of entries, not %.50q", text))
		}
		page.Size = min(int(size), maxSize)
	}
	return page, nil
}

func (s *server) listTags(w http.ResponseWriter, r *request) error {
	page, err := parsePage(queryOf(r.Request), maxNamesPerPage)
	if err != nil {
		return err
	}
	list, err := s.tagsPage(r, page)
	if err == nil {
		list.serve(w, r.Request)
	}
	return err
}

func (s *server) tagsPage(r *request, page catalog.NamePage) (*listPage, error) {
	if r.repository.Kind != catalog.Hosted {
		return s.mergedTags(r, page)
	}
	key := r.target.Key("tags", string(r.name), strconv.Itoa(page.Size), page.After)
	return cache.Get(r.Context(), s.Cache, key, func(ctx context.Context) (*listPage, int, error) {
		names, more, err := s.Catalog.TagNames(ctx, r.target, page)
		if err == nil && len(names) == 0 {
			_, err = s.Catalog.Package(ctx, r.target)
		}
		list := renderTags(r.name, names, page, more)
		return list, list.Size(), err
	}, r.target.Scope())
}

func (s *server) listReferrers(w http.ResponseWriter, r *request) error {
	if _, err := parseDigest(r.reference); err != nil {
		return err
	}
	query := queryOf(r.Request)
	artifactType := query.Get("artifactType")
	if !label.MatchString(artifactType) {
		return fault.New(fault.Invalid, "the artifactType is not a media type")
	}
	page, err := parsePage(query, maxReferrersPerPage)
	if err != nil {
		return err
	}
	list, err := s.referrersPage(r, artifactType, page)
	if err != nil {
		return err
	}
	if artifactType != "" {
		w.Header().Set("Oci-Filters-Applied", "artifactType")
	}
	list.serve(w, r.Request)
	return nil
}

func (s *server) referrersPage(r *request, artifactType string, page catalog.NamePage) (*listPage, error) {
	if r.repository.Kind != catalog.Hosted {
		return s.mergedReferrers(r, artifactType, page)
	}
	key := r.target.Key("referrers", string(r.name), r.reference, artifactType, strconv.Itoa(page.Size), page.After)
	return cache.Get(r.Context(), s.Cache, key, func(ctx context.Context) (*listPage, int, error) {
		found, more, err := s.Catalog.Referrers(ctx, r.target, r.reference, artifactType, page)
		list := renderReferrers(r.name.path("referrers", r.reference), artifactType, found, page, more)
		return list, list.Size(), err
	}, r.target.Scope())
}

func (s *server) listImages(w http.ResponseWriter, r *http.Request) error {
	if err := onlyReading(r); err != nil {
		return err
	}
	who, err := s.identifyLoggedIn(r, catalogScope())
	if err != nil {
		return err
	}
	page, err := parsePage(queryOf(r), maxNamesPerPage)
	if err != nil {
		return err
	}
	names, more, err := s.Catalog.PackagePaths(r.Context(), Format, catalog.Readable(who.Reach(access.Reader)), page)
	if err == nil {
		renderImages(names, page, more).serve(w, r)
	}
	return err
}
