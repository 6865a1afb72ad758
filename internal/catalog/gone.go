package catalog

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/catalog/catalogdb"
)

// Deletion is what put an item into the trash.
type Deletion struct {
	// Kind and Name are the tombstone's.
	Kind, Name, DeletedBy string
	DeletedAt, PurgeAt    time.Time
	// Rule is why a cleanup took it, if one did.
	Rule string
}

// WhyGone returns the last deletion that took a version or a tag, or without a name the package,
// if that can still be undone. It answers from memory when warm.
func (c *Catalog) WhyGone(ctx context.Context, in Target, name string) (*Deletion, error) {
	return cache.Get(ctx, c.cache, in.Key("gone", name), func(ctx context.Context) (*Deletion, int, error) {
		row, err := c.queries.WhyGone(ctx, catalogdb.WhyGoneParams{RepositoryID: in.RepositoryID, Package: in.Package, Name: name})
		if errors.Is(err, pgx.ErrNoRows) {
			return nil, 0, nil
		}
		return (*Deletion)(&row), len(row.Name) + len(row.DeletedBy) + len(row.Rule), err
	}, in.Scope())
}
