package resolve

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
)

// orDeleted adds to a NotFound that the version or tag, or without one the package, is in the trash.
func (r *Resolver) orDeleted(ctx context.Context, repository *catalog.Repository, pkg, version string, err error) error {
	if !fault.Is(err, fault.NotFound) || catalog.IsDamaged(err) {
		return err
	}
	for _, member := range membersOf(repository) {
		if member.Kind != catalog.Hosted {
			continue
		}
		// The client is owed its 404 even if the cause cannot be looked up.
		if gone, failure := r.Catalog.WhyGone(ctx, member.Target(pkg), version); failure == nil && gone != nil {
			return fmt.Errorf("%w (%w)", fault.New(fault.NotFound, "%s. %s", fault.From(err).Message, describe(gone, member, repository)), err)
		}
	}
	return err
}

func describe(gone *catalog.Deletion, from, asked *catalog.Repository) string {
	by := " by " + gone.DeletedBy
	// Anyone may be asking.
	if asked.Visibility == catalog.Public {
		by = ""
	}
	return fmt.Sprintf("The %s %s was deleted from %s at %s%s. Until %s a maintainer can restore it from the Trash page, or with tombstonesRestore",
		strings.ToLower(gone.Kind), gone.Name, from.Path(), gone.DeletedAt.UTC().Format(time.RFC3339), by, gone.PurgeAt.UTC().Format(time.RFC3339))
}
