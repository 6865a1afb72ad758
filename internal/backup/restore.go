package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/jobs"
	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/internal/progress"
)

// ErrDamaged means that blobs of a snapshot are missing from its folder, or are not what they were.
var ErrDamaged = errors.New("blobs are missing or damaged in the backup")

var errNotEmpty = errors.New("the database already holds an installation, and a restore overwrites none; name a new --data folder or an empty database")

// Restore fills an empty database and empty storage from a snapshot.
type Restore struct {
	Pool       *pgxpool.Pool
	Blobs      *blob.Store
	Snapshot   *Snapshot
	Migrations fs.FS
	// Key is the one that the installation is to start with.
	Key access.Key
	// KeepKey, unless nil, is called just before the database comes to need that key.
	KeepKey func() error
	// AllowDamaged goes on without the blobs that would make it ErrDamaged.
	AllowDamaged bool
	Meter        *progress.Meter
}

// Run copies the blobs, then loads the rows in one transaction, and then migrates. Until the rows
// commit it can be run again, and keeps the blobs that it has copied.
func (r Restore) Run(ctx context.Context) (done Transfer, err error) {
	// Never the original's ID, with which the copy would be let into the original's storage.
	var owner string
	err = pgx.BeginFunc(ctx, r.Pool, func(tx pgx.Tx) error {
		return cmp.Or(checkEmpty(ctx, tx), tx.QueryRow(ctx, `SELECT gen_random_uuid()::text`).Scan(&owner))
	})
	if err != nil {
		return done, err
	}
	if err := postgres.MigrateTo(ctx, r.Pool, r.Migrations, r.Snapshot.Schema); err != nil {
		return done, err
	}
	owner, resumed, err := blob.BeginRestore(ctx, r.Blobs.Storage(), owner)
	if err != nil {
		return done, err
	}
	if done, err = r.copyBlobs(ctx, resumed); err != nil {
		return done, err
	} else if done.Damaged > 0 && !r.AllowDamaged {
		return done, fmt.Errorf("%d of %d %w", done.Damaged, r.Snapshot.Blobs, ErrDamaged)
	}
	if err := r.load(ctx, owner, done.Damaged == 0); err != nil {
		return done, err
	}
	// A server's start does these two as well, should this stop here.
	r.Meter.Begin("Migrating", 0)
	if err := postgres.Migrate(ctx, r.Pool, r.Migrations); err != nil {
		return done, err
	}
	return done, r.Blobs.Claim(ctx)
}

func checkEmpty(ctx context.Context, tx pgx.Tx) error {
	var used bool
	if err := tx.QueryRow(ctx, `SELECT to_regclass('installation') IS NOT NULL`).Scan(&used); err != nil || !used {
		return err
	}
	if err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM installation) OR EXISTS (SELECT FROM namespaces)`).Scan(&used); err != nil || !used {
		return err
	}
	return errNotEmpty
}

func (r Restore) copyBlobs(ctx context.Context, resumed bool) (Transfer, error) {
	r.Meter.Begin("Copying blobs", r.Snapshot.Bytes)
	copying, ctx := newTransfer(ctx)
	return copying.finish(r.Snapshot.eachBlob(ctx, func(wanted *blob.Blob) error {
		copying.Go(func() error {
			copied, err := r.copyBlob(ctx, wanted, resumed)
			return copying.count(wanted, copied, err)
		})
		return ctx.Err()
	}))
}

func (r Restore) copyBlob(ctx context.Context, wanted *blob.Blob, resumed bool) (copied bool, err error) {
	storage := r.Blobs.Storage()
	if resumed {
		if err := blob.CheckHash(ctx, storage, wanted); !blob.IsDamage(err) {
			r.Meter.Add(wanted.Size)
			return false, err
		} else if err := storage.Remove(ctx, wanted.StorageKey); err != nil {
			return false, err
		}
	}
	damage := readBlob(ctx, r.Snapshot.files, wanted, func(content io.Reader) error {
		return storage.Put(ctx, wanted.StorageKey, io.TeeReader(content, r.Meter))
	})
	if blob.IsDamage(damage) {
		if err := storage.Remove(ctx, wanted.StorageKey); err != nil {
			return false, err
		}
	}
	return true, damage
}

func (r Restore) load(ctx context.Context, owner string, intact bool) error {
	r.Meter.Begin("Loading rows", 0)
	conn, err := r.Pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()
	tx, err := postgres.BeginLong(ctx, conn.Conn(), pgx.TxOptions{IsoLevel: pgx.ReadCommitted})
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback(ctx) }()
	// A server may have been started here while the blobs were copied.
	if _, err := tx.Exec(ctx, `LOCK installation, namespaces`); err != nil {
		return err
	}
	if err := checkEmpty(ctx, tx); err != nil {
		return err
	}
	if schema, err := postgres.SchemaOf(ctx, tx); err != nil {
		return err
	} else if schema != r.Snapshot.Schema {
		return errors.New("the database has the tables of a later version than the backup; restore into a new database")
	}
	if err := r.Snapshot.loadTables(ctx, tx, r.Meter); err != nil {
		return err
	}
	if err := blob.Restored(ctx, tx, owner, intact); err != nil {
		return err
	}
	if err := r.Key.Adopt(ctx, tx); err != nil {
		return err
	}
	if err := jobs.ResumeRunning(ctx, tx); err != nil {
		return err
	}
	if r.KeepKey != nil {
		if err := r.KeepKey(); err != nil {
			return err
		}
	}
	return tx.Commit(ctx)
}
