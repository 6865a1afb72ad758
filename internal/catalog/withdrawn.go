package catalog

import (
	"context"
	"errors"

	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/catalog/catalogdb"
	"github.com/purser-registry/purser/internal/postgres"
)

// What a remote repository has cached whole stays in service when its upstream withdraws it, and is marked.

// Unlisted returns the cached versions that a list of the upstream's lacks, and marks just those as
// withdrawn. The identity tells one such list from another, and the answer is from memory when warm.
// It passes over those that omitted, which may be nil, says no list has.
func (c *Catalog) Unlisted(ctx context.Context, in Target, identity string, listed func() map[string]bool, omitted func(version string) bool) ([]string, error) {
	return cache.Get(ctx, c.cache, in.Key("unlisted", identity), func(ctx context.Context) (unlisted []string, size int, err error) {
		rows, err := c.queries.CachedVersions(ctx, catalogdb.CachedVersionsParams{RepositoryID: in.RepositoryID, Package: in.Package})
		if err != nil || len(rows) == 0 {
			return nil, 0, err
		}
		present, changed := listed(), map[bool][]int64{}
		for _, row := range rows {
			withdrawn := !present[row.Name] && (omitted == nil || !omitted(row.Name))
			if withdrawn {
				unlisted, size = append(unlisted, row.Name), size+len(row.Name)
			}
			if withdrawn != row.Withdrawn {
				changed[withdrawn] = append(changed[withdrawn], row.ID)
			}
		}
		for withdrawn, ids := range changed {
			// As a change of the package, so that an earlier list that comes back is not answered from memory.
			err = errors.Join(err, c.cache.Update(ctx, in.NamespaceID, in.Scope(), func(tx *postgres.BatchedTx) (bool, error) {
				return true, catalogdb.New(tx).MarkVersionsWithdrawn(ctx, catalogdb.MarkVersionsWithdrawnParams{Ids: ids, Withdrawn: withdrawn})
			}))
		}
		return unlisted, size, err
	}, in.Scope())
}

// MarkWithdrawn sets or lifts the mark on a version's tag, or without one on the version.
func (c *Catalog) MarkWithdrawn(ctx context.Context, versionID int64, tag string, withdrawn bool) error {
	if tag != "" {
		return c.queries.MarkTagWithdrawn(ctx, catalogdb.MarkTagWithdrawnParams{VersionID: versionID, Name: tag, Withdrawn: withdrawn})
	}
	return c.queries.MarkVersionsWithdrawn(ctx, catalogdb.MarkVersionsWithdrawnParams{Ids: []int64{versionID}, Withdrawn: withdrawn})
}

// CachedWhole reports whether a version can be used without its upstream.
func (c *Catalog) CachedWhole(ctx context.Context, versionID int64) (bool, error) {
	return c.queries.CachedWhole(ctx, versionID)
}
