package postgres

import (
	"context"
	"fmt"
	"io/fs"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
)

// migrationLock is the advisory lock key: "purser" in ASCII.
const migrationLock int64 = 0x707572736572

// Migrate applies River's migrations and then the goose files at the root of
// migrations. Nodes that start together take turns. It changes nothing in a
// database that a newer binary has migrated, and returns an error.
func Migrate(ctx context.Context, pool *pgxpool.Pool, migrations fs.FS) error {
	db := stdlib.OpenDBFromPool(pool)
	defer db.Close()
	ours, err := goose.NewProvider(goose.DialectPostgres, db, migrations, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return fmt.Errorf("read migrations: %w", err)
	}
	rivers, err := rivermigrate.New(riverpgxv5.New(pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return fmt.Errorf("read the job queue's migrations: %w", err)
	}

	unlock, err := lockMigrations(ctx, pool)
	if err != nil {
		return fmt.Errorf("lock the database for migration: %w", err)
	}
	defer unlock()

	have, want, err := ours.GetVersions(ctx)
	if err != nil {
		return fmt.Errorf("read the schema's version: %w", err)
	}
	if have > want {
		return newerDatabase("schema", have, want)
	}
	riverHave, err := riverVersion(ctx, pool)
	if err != nil {
		return fmt.Errorf("read the job queue's version: %w", err)
	}
	known := rivers.AllVersions()
	riverWant := int64(known[len(known)-1].Version)
	if riverHave > riverWant {
		return newerDatabase("job queue", riverHave, riverWant)
	}

	if riverHave < riverWant {
		if _, err := rivers.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
			return fmt.Errorf("migrate the job queue: %w", err)
		}
	}
	if _, err := ours.Up(ctx); err != nil {
		return fmt.Errorf("migrate the schema: %w", err)
	}
	return nil
}

func newerDatabase(part string, have, want int64) error {
	return fmt.Errorf("the database is newer than this purser (its %s is at version %d, and this binary knows %d): upgrade purser, or restore a backup from before the upgrade", part, have, want)
}

// lockMigrations holds the lock on a connection outside the pool, so that even
// a pool of one can migrate. It polls because a blocked statement keeps a
// snapshot, for which the holder's CREATE INDEX CONCURRENTLY would wait.
func lockMigrations(ctx context.Context, pool *pgxpool.Pool) (unlock func(), err error) {
	conn, err := pgx.ConnectConfig(ctx, pool.Config().ConnConfig)
	if err != nil {
		return nil, err
	}
	unlock = func() { _ = conn.Close(context.WithoutCancel(ctx)) }
	err = poll(ctx, 50*time.Millisecond, func() (locked bool, err error) {
		err = conn.QueryRow(ctx, "SELECT pg_try_advisory_lock($1)", migrationLock).Scan(&locked)
		return locked, err
	})
	if err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

// riverVersion reads River's table directly: its migrator has no way to report
// a version that it does not know.
func riverVersion(ctx context.Context, pool *pgxpool.Pool) (version int64, err error) {
	var exists bool
	if err := pool.QueryRow(ctx, "SELECT to_regclass('river_migration') IS NOT NULL").Scan(&exists); err != nil || !exists {
		return 0, err
	}
	err = pool.QueryRow(ctx, "SELECT coalesce(max(version), 0) FROM river_migration").Scan(&version)
	return version, err
}
