// Package verify checks the rows of blobs against their bytes, and marks those that are damaged.
package verify

import (
	"context"
	"errors"
	"io"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/progress"
	"github.com/purser-registry/purser/internal/verify/verifydb"
)

const checksAtOnce = 8

// Check is one pass over every blob. It is safe beside publishes and collection.
type Check struct {
	Pool    *pgxpool.Pool
	Storage blob.Storage
	// ByHash reads every byte. Without it only sizes are compared.
	ByHash bool
	Meter  *progress.Meter
	// Found is told of each damaged blob, once it is marked.
	Found func(Finding)
}

// Finding is a damaged blob, and the files that are its bytes.
type Finding struct {
	Namespace string
	Blob      blob.Blob
	Damage    blob.Damage
	Files     []verifydb.FilesReachingRow
}

// Summary counts blobs. Recovered ones were marked as damaged, and are whole again.
type Summary struct {
	Blobs, Bytes, Damaged, Recovered int64
}

// Run stops at an error that says nothing of a blob's bytes, such as an outage, and marks nothing for it.
func (c Check) Run(ctx context.Context) (summary Summary, err error) {
	queries := verifydb.New(c.Pool)
	total, err := queries.TotalBytes(ctx)
	if err != nil {
		return summary, err
	}
	c.Meter.Begin("Checking blobs", total)
	for after := int64(0); ; {
		rows, err := queries.NextBlobs(ctx, after)
		if err != nil || len(rows) == 0 {
			return summary, err
		}
		damage := make([]blob.Damage, len(rows))
		group, checking := errgroup.WithContext(ctx)
		group.SetLimit(checksAtOnce)
		for i, row := range rows {
			group.Go(func() error {
				if err := c.inspect(checking, row); !errors.As(err, &damage[i]) {
					return err
				}
				return nil
			})
		}
		if err := group.Wait(); err != nil {
			return summary, err
		}
		for i, row := range rows {
			if err := c.record(ctx, row, damage[i], &summary); err != nil {
				return summary, err
			}
			after = row.ID
		}
	}
}

func blobOf(row verifydb.NextBlobsRow) *blob.Blob {
	return &blob.Blob{Size: row.SizeBytes, SHA256: row.Sha256, StorageKey: row.StorageKey, Content: row.Content}
}

func (c Check) inspect(ctx context.Context, row verifydb.NextBlobsRow) error {
	// The right size is no reason to lift a mark.
	if !c.ByHash && !row.Damaged {
		defer c.Meter.Add(row.SizeBytes)
		return blob.CheckSize(ctx, c.Storage, blobOf(row))
	}
	return blob.ReadChecked(ctx, c.Storage, blobOf(row), func(content io.Reader) error {
		_, err := io.Copy(c.Meter, content)
		return err
	})
}

func (c Check) record(ctx context.Context, row verifydb.NextBlobsRow, damage blob.Damage, summary *Summary) error {
	summary.Blobs++
	summary.Bytes += row.SizeBytes
	if damage == "" && !row.Damaged {
		return nil
	}
	finding, err := c.mark(ctx, row, damage)
	switch {
	case err != nil, finding == nil:
	case damage == "":
		summary.Recovered++
	default:
		summary.Damaged++
		c.Found(*finding)
	}
	return err
}

// mark sets or lifts the mark. It returns nil if the row no longer names the bytes that were checked.
func (c Check) mark(ctx context.Context, row verifydb.NextBlobsRow, damage blob.Damage) (finding *Finding, err error) {
	err = pgx.BeginTxFunc(ctx, c.Pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
		namespace, err := blob.MarkDamaged(ctx, tx, row.ID, blobOf(row), damage != "")
		if err != nil || namespace == "" {
			return err
		}
		// The row is locked now, so no file can join these unseen.
		files, err := verifydb.New(tx).FilesReaching(ctx, row.ID)
		if err != nil {
			return err
		}
		finding = &Finding{Namespace: namespace, Blob: *blobOf(row), Damage: damage, Files: files}
		var last cache.Scope
		for _, file := range files {
			if scope := cache.Package(file.RepositoryID, file.Package); scope != last {
				if err := cache.Record(ctx, tx, scope); err != nil {
					return err
				}
				last = scope
			}
		}
		return nil
	})
	return finding, err
}
