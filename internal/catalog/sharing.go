package catalog

import (
	"context"
	"fmt"
	"slices"

	"github.com/purser-registry/purser/internal/catalog/catalogdb"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/postgres"
)

// Everyone is the entry of SharedWith that stands for all namespaces.
const Everyone = "*"

const maxSharedWith = 1000

// LapsedMember is a member from another namespace that is still listed, but serves nothing.
type LapsedMember struct {
	*Repository
	Reason string
}

// SharesWith reports whether a namespace's virtual repositories may list r.
func (r *Repository) SharesWith(namespace *Namespace) bool {
	return r.Namespace.ID == namespace.ID || slices.Contains(r.SharedWith, namespace.Slug) || slices.Contains(r.SharedWith, Everyone)
}

// lapse says why a member cannot serve r, if it cannot. Only one from another namespace lapses, since
// its owner needs nobody's leave to take it back.
func (r *Repository) lapse(member *Repository) string {
	switch {
	case member.Namespace.ID == r.Namespace.ID:
		return ""
	case !member.SharesWith(r.Namespace), member.DeletedAt != nil:
		return fmt.Sprintf("%s is no longer shared with %s", member.Path(), r.Namespace.Slug)
	case member.Namespace.State == Blocked:
		return fmt.Sprintf("the namespace of %s is blocked", member.Path())
	case r.Visibility == Public && member.Visibility != Public:
		return fmt.Sprintf("%s is private, and %s is public", member.Path(), r.Path())
	}
	return ""
}

// checkSharing takes only slugs that exist, or whoever got one later would inherit the access.
func (r *Repository) checkSharing(ctx context.Context, queries *catalogdb.Queries) error {
	if len(r.SharedWith) == 0 {
		return nil
	} else if len(r.SharedWith) > maxSharedWith {
		return fault.InvalidField("sharedWith", "a repository is shared with at most %d namespaces by name, or with * for all", maxSharedWith)
	}
	unknown, err := queries.UnknownSlugs(ctx, r.SharedWith)
	if err == nil && len(unknown) > 0 {
		return fault.InvalidField("sharedWith", "namespace %.80q not found; give slugs, or * for all", unknown[0])
	}
	return err
}

// unshareFrom forgets the slug of a namespace that is being deleted.
func unshareFrom(ctx context.Context, tx postgres.Tx, slug string) error {
	if err := lockMembership(ctx, tx); err != nil {
		return err
	}
	return catalogdb.New(tx).UnshareFrom(ctx, slug)
}

// SharedWith returns the paths of the repositories that other namespaces share with one.
func (c *Catalog) SharedWith(ctx context.Context, namespace *Namespace, format Format) ([]string, error) {
	return c.queries.SharedWithNamespace(ctx, catalogdb.SharedWithNamespaceParams{Slug: namespace.Slug, Format: string(format)})
}
