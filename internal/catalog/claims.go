package catalog

import (
	"context"

	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/catalog/catalogdb"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/fault"
)

// A repository claims a name with its first version, by a trigger. The claim outlasts the package, so that a purge
// or an eviction does not hand a private name to whoever has taken it at a public upstream.

// ClaimName claims the package's name for its repository, without a version.
func (tx *Tx) ClaimName(ctx context.Context) error {
	return tx.later.ClaimName(ctx, catalogdb.ClaimNameParams{RepositoryID: tx.Repository.ID, NamespaceID: tx.Repository.Namespace.ID, Name: tx.PackageName})
}

// Claims reports whether a repository claims the package's name, from memory when warm.
func (c *Catalog) Claims(ctx context.Context, in Target) (bool, error) {
	return cache.Get(ctx, c.cache, in.Key("claims"), func(ctx context.Context) (bool, int, error) {
		claimed, err := c.ClaimedNames(ctx, in.RepositoryID, []string{in.Package})
		return len(claimed) > 0, 0, err
	}, in.Scope())
}

// ClaimedNames returns those of names that a repository claims.
func (c *Catalog) ClaimedNames(ctx context.Context, repositoryID int64, names []string) ([]string, error) {
	return c.queries.ClaimedNames(ctx, catalogdb.ClaimedNamesParams{RepositoryID: repositoryID, Names: names})
}

// ReleaseName ends a claim. Besides Write's errors it returns NotFound if there is none, and Conflict
// while the repository holds a version under the name, if only in the trash.
func (c *Catalog) ReleaseName(ctx context.Context, actor events.Actor, repository *Repository, name string) error {
	return c.Write(ctx, actor, repository.Target(name), func(tx *Tx) error {
		claim := catalogdb.ReleaseNameParams{RepositoryID: repository.ID, Name: name}
		if held, err := tx.queries.HasAnyVersion(ctx, catalogdb.HasAnyVersionParams(claim)); err != nil {
			return err
		} else if held {
			return fault.New(fault.Conflict, "%s still holds %s, or has it in its trash; delete and purge it first", repository.Path(), name)
		}
		released, err := tx.queries.ReleaseName(ctx, claim)
		if err == nil && released == 0 {
			return fault.New(fault.NotFound, "%s does not claim the name %.300q", repository.Path(), name)
		}
		tx.invalidate = true
		tx.Audit("name.release", name)
		return err
	})
}
