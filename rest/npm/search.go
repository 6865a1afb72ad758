package npm

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
)

const (
	defaultSearchSize = "20"
	maxSearchSize     = 250
	maxSearchLength   = 250
)

type searchAnswer struct {
	Objects []searchResult `json:"objects"`
	Total   int64          `json:"total"`
	Time    string         `json:"time"`
}

type searchResult struct {
	Package searchPackage `json:"package"`
}

type searchPackage struct {
	Name        string       `json:"name"`
	Version     string       `json:"version"`
	Description string       `json:"description"`
	Keywords    []string     `json:"keywords"`
	Date        string       `json:"date"`
	Publisher   searchUser   `json:"publisher"`
	Maintainers []searchUser `json:"maintainers"`
}

type searchUser struct {
	Username string `json:"username"`
}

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
	found := searchAnswer{Objects: []searchResult{}, Total: total, Time: timestamp(time.Now())}
	for _, match := range matches {
		var publisher searchUser
		if !r.Principal.Anonymous() {
			publisher.Username = match.PublishedBy
		}
		found.Objects = append(found.Objects, searchResult{Package: searchPackage{
			Name: match.Name, Version: match.Version, Description: match.Description, Keywords: match.Keywords,
			Date: timestamp(match.PublishedAt), Publisher: publisher, Maintainers: []searchUser{publisher},
		}})
	}
	answer(w, http.StatusOK, found)
	return nil
}
