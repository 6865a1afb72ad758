package catalog

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/purser-registry/purser/internal/catalog/catalogdb"
)

func (tx *Tx) putListing(ctx context.Context, versionID int64, listing *Listing) error {
	// A push without one, a jar ahead of its POM or any manifest, leaves the package's as it is.
	if tx.keepsListing = listing == nil; tx.keepsListing {
		return nil
	}
	return tx.later.PutListing(ctx, catalogdb.PutListingParams{
		VersionID: versionID, NamespaceID: tx.Repository.Namespace.ID, Description: listing.Description, Keywords: listing.Keywords,
	})
}

// ListingSearch asks for a page of one repository's packages.
type ListingSearch struct {
	// Words must each occur, in any case, in the name, the description or a keyword.
	Words         []string
	Offset, Limit int32
}

// ListedPackage is a package that a search found, with its latest version.
type ListedPackage struct {
	RepositoryID int64
	Name         string
	Listing
	Version     string
	PublishedBy string
	PublishedAt time.Time
}

// Containing returns the LIKE pattern for whatever holds a text.
func Containing(text string) string { return "%" + EscapeLike(text) + "%" }

// EscapeLike returns the LIKE pattern for just a text.
func EscapeLike(text string) string {
	return strings.NewReplacer(`\`, `\\`, "%", `\%`, "_", `\_`).Replace(text)
}

// SearchListings returns a page of matches, those by name first, and how many there are in all.
func (c *Catalog) SearchListings(ctx context.Context, repository *Repository, search ListingSearch) (page []ListedPackage, total int64, err error) {
	// A name is shown from a hosted member if one has it, since that is where it would come from.
	ids := []int64{repository.ID}
	for _, kind := range []Kind{Hosted, Remote} {
		for _, member := range repository.Members {
			if member.Kind == kind {
				ids = append(ids, member.ID)
			}
		}
	}
	patterns := make([]string, len(search.Words))
	for i, word := range search.Words {
		patterns[i] = Containing(word)
	}
	// The longest are the likeliest to be rare.
	slices.SortStableFunc(patterns, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for len(patterns) < 2 {
		patterns = append(patterns, Containing(""))
	}
	rows, err := c.queries.SearchListings(ctx, catalogdb.SearchListingsParams{
		RepositoryIds: ids, Phrase: strings.Join(search.Words, " "), FirstPattern: patterns[0], SecondPattern: patterns[1], OtherPatterns: patterns[2:],
		Skipped: search.Offset, PageSize: search.Limit,
	})
	for _, row := range rows {
		total = row.Total
		if row.Version != nil {
			page = append(page, ListedPackage{
				RepositoryID: *row.RepositoryID, Name: *row.Name, Listing: Listing{Description: *row.Description, Keywords: row.Keywords},
				Version: *row.Version, PublishedBy: *row.PublishedBy, PublishedAt: *row.CreatedAt,
			})
		}
	}
	return page, total, err
}
