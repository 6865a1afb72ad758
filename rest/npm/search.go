package npm

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/rest"
)

const (
	defaultSearchSize = "20"
	maxSearchSize     = 250
	maxSearchLength   = 250
)

func (s *server) search(w http.ResponseWriter, r *request) error {
	query := r.URL.Query()
	size, sizeErr := strconv.ParseUint(cmp.Or(query.Get("size"), defaultSearchSize), 10, 31)
	from, fromErr := strconv.ParseUint(cmp.Or(query.Get("from"), "0"), 10, 31)
	switch {
	case sizeErr != nil, fromErr != nil:
		return fault.New(fault.Invalid, "size and from must be whole numbers, 0 or more")
	case len(query.Get("text")) > maxSearchLength:
		return fault.New(fault.Invalid, "a search has at most %d characters", maxSearchLength)
	}
	matches, total, err := s.Resolver.Search(r.Context(), r.Repository, catalog.ListingSearch{
		Words: strings.Fields(query.Get("text")), Offset: int32(from), Limit: int32(min(size, maxSearchSize)),
	})
	if err != nil {
		return err
	}
	objects := []any{}
	for _, match := range matches {
		publisher := map[string]string{"username": ""}
		if !r.Principal.Anonymous() {
			publisher["username"] = match.PublishedBy
		}
		objects = append(objects, map[string]any{"package": map[string]any{
			"name": match.Name, "version": match.Version, "description": match.Description, "keywords": match.Keywords,
			"date": timestamp(match.PublishedAt), "publisher": publisher, "maintainers": []any{publisher},
		}})
	}
	rest.WriteJSON(w, http.StatusOK, map[string]any{"objects": objects, "total": total, "time": timestamp(time.Now())})
	return nil
}
