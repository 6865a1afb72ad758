package reclaim

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/operations"
)

// leftover is a promised blob whose last holder something else has removed since the plan, such as the sweep.
type leftover struct {
	ID, NamespaceID int64
	Source          int
	UnreferencedAt  time.Time
}

// collectLeftovers collects the next of them that share a namespace and a source. It reports whether there were any.
func (r *run) collectLeftovers(ctx context.Context) (more bool, err error) {
	rows, _ := r.Pool.Query(ctx, `SELECT promised.blob_id, b.namespace_id, promised.source, b.unreferenced_at
		FROM reclaim_blobs promised, LATERAL (SELECT * FROM blobs WHERE id = promised.blob_id AND unreferenced_at IS NOT NULL OFFSET 0) b
		WHERE promised.operation_id = $1 AND promised.blob_id > $2 ORDER BY promised.blob_id LIMIT $3`, r.request.Preview, r.at.AfterBlob, operations.ChunkSize)
	found, err := pgx.CollectRows(rows, pgx.RowToStructByPos[leftover])
	if err != nil || len(found) == 0 {
		return false, err
	}
	first := found[0]
	if other := slices.IndexFunc(found, func(each leftover) bool { return each.NamespaceID != first.NamespaceID || each.Source != first.Source }); other > 0 {
		found = found[:other]
	}
	var ids []int64
	var latest time.Time
	for _, each := range found {
		if ids, r.at.AfterBlob = append(ids, each.ID), each.ID; each.UnreferencedAt.After(latest) {
			latest = each.UnreferencedAt
		}
	}
	err = r.gc.CollectIn(ctx, first.NamespaceID, func(tx pgx.Tx) ([]blob.Blob, error) {
		if err := r.op.Claim(ctx, tx); err != nil {
			return nil, err
		}
		locked, err := blob.LockUnreferenced(ctx, tx, ids, latest)
		if err != nil {
			return nil, err
		}
		collected, err := blob.CollectLocked(ctx, tx, locked)
		if err != nil {
			return nil, err
		}
		return collected, r.save(ctx, tx, r.at.plus(sources()[first.Source].step, 0, blob.SizeOf(collected)))
	})
	// A namespace that has been frozen or deleted is passed over.
	if fault.Is(err, fault.ReadOnly) || fault.Is(err, fault.NotFound) {
		err = r.Operations.Step(ctx, r.op, func(tx pgx.Tx) error { return r.save(ctx, tx, r.at) })
	}
	return true, err
}
