package postgres

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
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
	return migrate(ctx, pool, migrations, nil)
}

// Schema says how far a database is migrated.
type Schema struct {
	Ours  int64 `json:"purser"`
	River int64 `json:"river"`
}

// SchemaOf reads how far the database is migrated.
func SchemaOf(ctx context.Context, tx pgx.Tx) (schema Schema, err error) {
	err = tx.QueryRow(ctx, `SELECT (SELECT max(version_id) FROM goose_db_version), (SELECT max(version) FROM river_migration)`).Scan(&schema.Ours, &schema.River)
	return schema, err
}

// CheckKnown refuses a schema that a newer binary has made.
func (s Schema) CheckKnown(pool *pgxpool.Pool, migrations fs.FS) error {
	latest, err := latestSchema(pool, migrations)
	if err == nil && (s.Ours > latest.Ours || s.River > latest.River) {
		return fmt.Errorf("the database is newer than this purser (its schema is at version %d and its job queue at %d, and this binary knows %d and %d): upgrade purser, or restore a backup from before the upgrade",
			s.Ours, s.River, latest.Ours, latest.River)
	}
	return err
}

func latestSchema(pool *pgxpool.Pool, migrations fs.FS) (latest Schema, err error) {
	rivers, err := rivermigrate.New(riverpgxv5.New(pool), nil)
	if err != nil {
		return latest, err
	}
	for _, each := range rivers.AllVersions() {
		latest.River = max(latest.River, int64(each.Version))
	}
	files, err := fs.Glob(migrations, "*.sql")
	if err == nil && len(files) > 0 {
		latest.Ours, err = goose.NumericComponent(files[len(files)-1])
	}
	return latest, err
}

// MigrateTo is Migrate that stops at target, so that rows of that time fit.
func MigrateTo(ctx context.Context, pool *pgxpool.Pool, migrations fs.FS, target Schema) error {
	return migrate(ctx, pool, migrations, &target)
}

func migrate(ctx context.Context, shared *pgxpool.Pool, migrations fs.FS, target *Schema) (err error) {
	config := shared.Config()
	config.AfterConnect, config.PrepareConn = prepareToMigrate, nil
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return err
	}
	defer pool.Close()
	defer func() { err = withRemedy(err, config.ConnConfig) }()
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
	riverHave, err := riverVersion(ctx, pool)
	if err != nil {
		return fmt.Errorf("read the job queue's version: %w", err)
	}
	if err := (Schema{have, riverHave}).CheckKnown(pool, migrations); err != nil {
		return err
	}
	known := rivers.AllVersions()
	riverWant := int64(known[len(known)-1].Version)
	if target != nil {
		if err := target.CheckKnown(pool, migrations); err != nil {
			return err
		}
		want, riverWant = target.Ours, target.River
	}
	if riverHave < riverWant {
		if _, err := rivers.Migrate(ctx, rivermigrate.DirectionUp, &rivermigrate.MigrateOpts{TargetVersion: int(riverWant)}); err != nil {
			return fmt.Errorf("migrate the job queue: %w", err)
		}
	}
	if _, err := ours.UpTo(ctx, want); err != nil {
		return fmt.Errorf("migrate the schema: %w", err)
	}
	return nil
}

// prepareToMigrate lets migrations find pg_trgm in the schema where a managed server keeps it, and wait for any lock.
func prepareToMigrate(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, `
		SET lock_timeout = 0;
		SELECT set_config('search_path', current_setting('search_path') || ', ' || extnamespace::regnamespace, false)
		FROM pg_extension WHERE extname = 'pg_trgm' AND NOT (SELECT nspname FROM pg_namespace WHERE oid = extnamespace) = ANY (current_schemas(true))`)
	return err
}

// withRemedy says what to do about the refusals that managed servers give.
func withRemedy(err error, config *pgx.ConnConfig) error {
	refusal, refused := errors.AsType[*pgconn.PgError](err)
	switch role := (pgx.Identifier{config.User}).Sanitize(); {
	case !refused:
		return err
	case strings.Contains(refusal.Message, "pg_trgm"), strings.Contains(refusal.Message, "gin_trgm_ops"):
		return fmt.Errorf("the extension pg_trgm is needed (%s): allow it in the server's settings, have an administrator run CREATE EXTENSION pg_trgm in this database, and give %s USAGE on its schema", refusal.Message, role)
	case refusal.Code == "42501", refusal.Code == "3F000":
		return fmt.Errorf("the role %s may not create tables (%s): have an administrator run GRANT CREATE, USAGE ON SCHEMA public TO %[1]s in this database, or make the role its owner", role, refusal.Message)
	}
	return err
}

// lockMigrations holds the lock on a connection outside the pool, so that even
// a pool of one can migrate. It polls because a blocked statement keeps a
// snapshot, for which the holder's CREATE INDEX CONCURRENTLY would wait. The lock
// is a transaction's: a session's would outlive us on a pooler's connection.
func lockMigrations(ctx context.Context, pool *pgxpool.Pool) (unlock func(), err error) {
	conn, err := pgx.ConnectConfig(ctx, pool.Config().ConnConfig)
	if err != nil {
		return nil, err
	}
	unlock = func() { _ = conn.Close(context.WithoutCancel(ctx)) }
	err = poll(ctx, 50*time.Millisecond, func() (locked bool, err error) {
		tx, err := BeginLong(ctx, conn, pgx.TxOptions{IsoLevel: pgx.ReadCommitted})
		if err != nil {
			return false, err
		}
		// The simple protocol leaves no portal open, and so no snapshot.
		err = tx.QueryRow(ctx, fmt.Sprintf("SELECT pg_try_advisory_xact_lock(%d)", migrationLock), pgx.QueryExecModeSimpleProtocol).Scan(&locked)
		if err == nil && !locked {
			err = tx.Rollback(ctx)
		}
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

// IsUnmigrated reports whether err is about a table or a column that the database does not have.
func IsUnmigrated(err error) bool {
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	return ok && (refusal.Code == "42P01" || refusal.Code == "42703")
}
