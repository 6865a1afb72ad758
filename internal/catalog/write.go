package catalog

import (
	"context"
	"errors"
	"slices"

	"github.com/purser-registry/purser/internal/accounting"
	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/catalog/catalogdb"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/postgres"
)

// Every writer locks in this order: namespace, repository, packages by name, blobs by digest, quota.

func namespaceLock(id int64, shared bool) postgres.Lock {
	return postgres.Lock{Name: "namespace", ID: id, Shared: shared}
}

func repositoryLock(id int64, shared bool) postgres.Lock {
	return postgres.Lock{Name: "repository", ID: id, Shared: shared}
}

// packageLock is on the name, so it also covers a package that does not exist yet, and those of
// that name in the trash.
func packageLock(repositoryID int64, name string) postgres.Lock {
	return postgres.Lock{Name: "package " + name, ID: repositoryID}
}

const (
	maxPackagesPerWrite = 1000
	// Past maxPackageLocks a write takes the whole repository, since PostgreSQL has room for 64 locks a connection.
	maxPackageLocks = 32
)

// Write runs write under a package's lock. It returns NotFound if the repository has gone,
// ReadOnly unless its namespace is active, and QuotaExceeded.
func (c *Catalog) Write(ctx context.Context, actor events.Actor, target Target, write func(*Tx) error) error {
	return c.WriteEvenIfTrashed(ctx, actor, target, func(tx *Tx) error {
		if err := tx.Repository.live(); err != nil {
			return err
		}
		return write(tx)
	})
}

// WriteEvenIfTrashed is Write for work that also applies to a repository in the trash.
func (c *Catalog) WriteEvenIfTrashed(ctx context.Context, actor events.Actor, target Target, write func(*Tx) error) error {
	return c.transact(ctx, actor, []Target{target}, func(txs []*Tx) error { return write(txs[0]) })
}

// WriteMany is Write for several packages of one repository, all or nothing. write gets a Tx for each name.
//
// uploads are all those that write may publish: their blobs are locked first, in order. Waiting for any
// other blob could then deadlock, so if another writer has one, WriteMany returns Unavailable.
func (c *Catalog) WriteMany(ctx context.Context, actor events.Actor, repository *Repository, packages []string, uploads []*blob.Upload, write func(map[string]*Tx) error) error {
	var targets []Target
	for _, name := range slices.Compact(slices.Sorted(slices.Values(packages))) {
		targets = append(targets, repository.Target(name))
	}
	if len(targets) == 0 || len(targets) > maxPackagesPerWrite {
		return fault.New(fault.Invalid, "one write takes 1 to %d packages, and this has %d", maxPackagesPerWrite, len(targets))
	}
	return c.transact(ctx, actor, targets, func(txs []*Tx) error {
		if err := txs[0].Repository.live(); err != nil {
			return err
		}
		declared, err := txs[0].declare(ctx, uploads)
		if err != nil {
			return err
		}
		byName := make(map[string]*Tx, len(txs))
		for _, tx := range txs {
			byName[tx.PackageName], tx.declared = tx, declared
		}
		return write(byName)
	})
}

func (r *Repository) live() error {
	if r.DeletedAt != nil {
		return RepositoryNotFound(r.Namespace.Slug, r.Name)
	}
	return nil
}

// transact locks targets, which are of one repository and in the order of their names.
func (c *Catalog) transact(ctx context.Context, actor events.Actor, targets []Target, write func([]*Tx) error) error {
	namespaceID, repositoryID := targets[0].NamespaceID, targets[0].RepositoryID
	locks := []postgres.Lock{namespaceLock(namespaceID, true), repositoryLock(repositoryID, true)}
	txs, scopes := make([]*Tx, len(targets)), make([]cache.Scope, len(targets))
	for i, target := range targets {
		locks, scopes[i] = append(locks, packageLock(repositoryID, target.Package)), target.Scope()
	}
	if len(targets) > maxPackageLocks {
		locks = append(locks[:1], repositoryLock(repositoryID, false))
	}
	err := c.cache.UpdateMany(ctx, namespaceID, scopes, func(begun *postgres.BatchedTx) (changed []cache.Scope, err error) {
		if err := postgres.TakeLocks(ctx, begun.Later(), locks...); err != nil {
			return nil, err
		}
		for i, target := range targets {
			txs[i] = &Tx{
				BatchedTx: begun, Actor: actor, PackageName: target.Package,
				queries: catalogdb.New(begun), later: catalogdb.New(begun.Later()), config: c.config,
			}
			if err := txs[i].load(ctx, repositoryID); err != nil {
				return nil, err
			}
		}
		if err := txs[0].Repository.Namespace.Writable(); err != nil {
			return nil, err
		}
		if err := write(txs); err != nil {
			return nil, err
		}
		if err := finish(ctx, txs); err != nil {
			return nil, err
		}
		for i, tx := range txs {
			if tx.invalidate {
				changed = append(changed, scopes[i])
			}
		}
		return changed, nil
	})
	if refusal, ok := errors.AsType[*accounting.OverQuota](err); ok {
		return refusal.Explain(ctx, c.pool, txs[0].Repository.Namespace.Slug)
	}
	return err
}

// finish settles each package, and then checks the quota and writes the ledger once for all.
func finish(ctx context.Context, txs []*Tx) error {
	var delta accounting.Delta
	addsMetadata := false
	for _, tx := range txs {
		if err := tx.settle(ctx); err != nil {
			return err
		}
		delta, addsMetadata = delta.Plus(tx.Delta), addsMetadata || tx.addsMetadata
	}
	later, repository, namespace := txs[0].Later(), txs[0].Repository, txs[0].Repository.Namespace
	if namespace.QuotaBytes != nil && delta.DeduplicatedBytes > 0 {
		if err := accounting.CheckQuota(ctx, later, namespace.ID, *namespace.QuotaBytes, delta.DeduplicatedBytes); err != nil {
			return err
		}
	}
	if namespace.QuotaBytes != nil && addsMetadata {
		if err := accounting.CheckMetadata(ctx, later, namespace.ID, *namespace.QuotaBytes); err != nil {
			return err
		}
	}
	return accounting.Append(ctx, later, namespace.ID, repository.ID, delta)
}
