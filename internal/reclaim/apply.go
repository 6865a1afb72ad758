package reclaim

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/postgres"
)

// applyNext first copies the plan's entries, and then removes a chunk of them. Their blobs are collected in the
// same transaction, so that no other garbage goes, and a crash loses none of theirs.
func (r *run) applyNext(ctx context.Context) error {
	if r.op.TotalCount == nil {
		return r.Operations.Step(ctx, r.op, func(tx pgx.Tx) error { return r.copyPage(ctx, tx) })
	}
	if err := r.gc.MayCollect(ctx); err != nil {
		return waitIfPaused(err)
	}
	entries, err := r.op.NextEntries(ctx, r.Pool, operations.ChunkSize)
	if err != nil {
		return err
	} else if len(entries) == 0 {
		if more, err := r.collectLeftovers(ctx); err != nil || more {
			return waitIfPaused(err)
		}
		// It ends only once the bytes have left storage, also those that a crash left behind.
		if more, err := r.blobs.RemoveUnused(ctx); err != nil || more {
			return waitIfPaused(err)
		}
	}
	var paused error
	err = r.Operations.SettleNext(ctx, r.op, entries, func(entries []operations.Entry) error {
		err := waitIfPaused(r.apply(ctx, entries))
		switch {
		case errors.Is(err, operations.ErrNotYet):
			paused = err
			return nil
		// Waiting would hold up the other namespaces, and act on a plan that has grown old.
		case fault.Is(err, fault.ReadOnly):
			return r.skip(ctx, entries, operations.Blocked, notActive)
		}
		return err
	})
	return cmp.Or(err, paused)
}

func waitIfPaused(err error) error {
	if _, doubted := errors.AsType[blob.Doubt](err); doubted || errors.Is(err, blob.ErrWatching) {
		return operations.ErrNotYet
	}
	return err
}

func (r *run) copyPage(ctx context.Context, tx pgx.Tx) error {
	pass, err := r.op.CopyPreview(ctx, tx, r.at.After, r.request.Preview, "")
	if err != nil {
		return err
	}
	if r.at.After = pass.After; pass.Ended {
		if r.at.StoredBytes, err = r.storedBytes(ctx, tx); err != nil {
			return err
		}
		if err := r.op.CloseList(ctx, tx); err != nil {
			return err
		}
	}
	return r.save(ctx, tx, r.at)
}

func (r *run) skip(ctx context.Context, entries []operations.Entry, outcome operations.Outcome, why string) error {
	for i := range entries {
		entries[i].Outcome, entries[i].Message = outcome, why
	}
	return r.Operations.Step(ctx, r.op, func(tx pgx.Tx) error { return r.op.Settle(ctx, tx, entries...) })
}

// chunk is entries of one stage, one kind and one package name.
type chunk struct {
	*run
	from    source
	entries []operations.Entry
}

func (r *run) apply(ctx context.Context, entries []operations.Entry) error {
	first := entries[0]
	c := chunk{r, sources()[first.Stage/stagesPerSource], slices.DeleteFunc(slices.Clone(entries), func(each operations.Entry) bool { return each.TargetKind != first.TargetKind })}
	if first.TargetKind == blobKind {
		return c.collectBlobs(ctx)
	}
	place := catalog.Target{RepositoryID: first.RepositoryID, Package: first.Package}
	err := r.Pool.QueryRow(ctx, `SELECT namespace_id FROM repositories WHERE id = $1`, place.RepositoryID).Scan(&place.NamespaceID)
	if errors.Is(err, pgx.ErrNoRows) {
		return r.skip(ctx, entries, operations.NotFound, "its repository has been purged")
	} else if err != nil {
		return err
	}
	var collected []blob.Blob
	if catalog.ItemKind(first.TargetKind) == catalog.RepositoryKind {
		collected, err = c.purgeRepository(ctx, place)
	} else {
		err = r.Catalog.WriteEvenIfTrashed(ctx, r.op.Actor(), place, func(tx *catalog.Tx) (err error) {
			collected, err = c.removeFromPackage(ctx, tx)
			return err
		})
	}
	if err != nil {
		return err
	}
	// The entries have their outcomes. Bytes that cannot be removed now are tried again at the end, which reports it.
	_ = r.gc.RemoveBytes(ctx, collected)
	return nil
}

// recheck gives the entries the outcomes that they would get now, and returns how they stand, in their order.
func (c chunk) recheck(ctx context.Context, tx postgres.Tx) ([]standing, error) {
	all, err := c.judge(ctx, tx, c.from, targetsOf(c.entries), c.from.parts != "" && c.entries[0].Stage%stagesPerSource != 0)
	for i, now := range all {
		c.entries[i].Outcome, c.entries[i].Message, c.entries[i].BlockedBy = now.Outcome, now.Message, now.BlockedBy
	}
	return all, err
}

// glance is recheck without a lock.
func (c chunk) glance(ctx context.Context) (all []standing, err error) {
	err = pgx.BeginFunc(ctx, c.Pool, func(tx pgx.Tx) error {
		all, err = c.recheck(ctx, tx)
		return err
	})
	return all, err
}

// narrow leaves to a later chunk the entries whose key differs from that of the first that goes. It returns
// the indexes of those that go now.
func (c chunk) narrow(all []standing, key func(standing) int64) (going []int) {
	for i, now := range all {
		switch {
		case now.Outcome != operations.Applied:
		case len(going) == 0 || key(now) == key(all[going[0]]):
			going = append(going, i)
		default:
			c.entries[i].Outcome = operations.Pending
		}
	}
	return going
}

func (c chunk) settle(ctx context.Context, tx postgres.Tx, collected []blob.Blob) error {
	var applied int64
	for _, entry := range c.entries {
		if entry.Outcome == operations.Applied {
			applied++
		}
	}
	if err := c.op.Settle(ctx, tx, c.entries...); err != nil {
		return err
	}
	return c.save(ctx, tx, c.at.plus(c.from.step, applied, blob.SizeOf(collected)))
}

func (c chunk) collectBlobs(ctx context.Context) error {
	all, err := c.glance(ctx)
	if err != nil {
		return err
	}
	going := c.narrow(all, func(now standing) int64 { return now.namespaceID })
	if len(going) == 0 {
		return c.Operations.Step(ctx, c.op, func(tx pgx.Tx) error { return c.settle(ctx, tx, nil) })
	}
	var ids []int64
	for _, i := range going {
		ids = append(ids, all[i].TargetID)
	}
	err = c.gc.CollectIn(ctx, all[going[0]].namespaceID, func(tx pgx.Tx) ([]blob.Blob, error) {
		if err := c.op.Claim(ctx, tx); err != nil {
			return nil, err
		}
		locked, err := blob.LockUnreferenced(ctx, tx, ids, c.request.PlannedAt)
		if err != nil {
			return nil, err
		}
		for _, i := range going {
			if !slices.Contains(locked, all[i].TargetID) {
				c.entries[i].Outcome, c.entries[i].Message = operations.Blocked, "a push or a collection has taken it since"
			}
		}
		collected, err := blob.CollectLocked(ctx, tx, locked)
		if err != nil {
			return nil, err
		}
		return collected, c.settle(ctx, tx, collected)
	})
	// The namespace has just been frozen or deleted. The next look finds that, for its blobs alone.
	if fault.Is(err, fault.ReadOnly) || fault.Is(err, fault.NotFound) {
		return nil
	}
	return err
}

func (c chunk) removeFromPackage(ctx context.Context, tx *catalog.Tx) ([]blob.Blob, error) {
	if err := c.op.Claim(ctx, tx); err != nil {
		return nil, err
	}
	all, err := c.recheck(ctx, tx)
	if err != nil {
		return nil, err
	}
	// Several packages may have had the name, and a transaction can settle the books of only one.
	going := c.narrow(all, func(now standing) int64 { return now.packageID })
	var items []catalog.Item
	var tombstones []int64
	for _, i := range going {
		items, tombstones = append(items, catalog.Item{ID: all[i].TargetID, Name: all[i].Name}), append(tombstones, all[i].tombstoneID)
	}
	switch kind := catalog.ItemKind(c.entries[0].TargetKind); {
	case len(going) == 0:
	case c.from.step == LapsedPushes:
		err = tx.EndHolds(ctx, all[going[0]].packageID, items)
	case c.from.step == Caches:
		err = tx.Evict(ctx, kind, items)
	case c.from.step == Trash:
		var verdicts catalog.Verdicts
		verdicts, err = tx.Purge(ctx, tombstones)
		for _, i := range going {
			c.follow(i, verdicts, all[i].tombstoneID)
		}
	default:
		err = tx.Destroy(ctx, kind, items)
	}
	if err != nil {
		return nil, err
	}
	collected, err := tx.CollectFreed(ctx)
	if err != nil {
		return nil, err
	}
	return collected, c.settle(ctx, tx, collected)
}

// follow gives an entry the outcome of its tombstone's purge, which is Pending if that takes another chunk.
func (c chunk) follow(entry int, verdicts catalog.Verdicts, tombstoneID int64) {
	verdict, found := verdicts[tombstoneID]
	if !found {
		verdict = catalog.Verdict{Outcome: operations.NotFound, Message: c.from.missing}
	}
	c.entries[entry].Outcome, c.entries[entry].Message, c.entries[entry].BlockedBy = verdict.Outcome, verdict.Message, verdict.BlockedBy
}

// purgeRepository can look before it has the lock: the purge finds the tombstone again, and nothing is deleted inside trash.
func (c chunk) purgeRepository(ctx context.Context, place catalog.Target) (collected []blob.Blob, err error) {
	all, err := c.glance(ctx)
	if err != nil {
		return nil, err
	} else if all[0].Outcome != operations.Applied {
		return nil, c.skip(ctx, c.entries, all[0].Outcome, all[0].Message)
	}
	err = c.trash.PurgeRepository(ctx, c.op.Actor(), place, all[0].tombstoneID, func(tx postgres.Tx, verdicts catalog.Verdicts) (err error) {
		if err := c.op.Claim(ctx, tx); err != nil {
			return err
		}
		if removed, ok := tx.(*catalog.Tx); ok {
			if collected, err = removed.CollectFreed(ctx); err != nil {
				return err
			}
		}
		c.follow(0, verdicts, all[0].tombstoneID)
		return c.settle(ctx, tx, collected)
	})
	return collected, err
}
