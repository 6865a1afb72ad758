package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/postgres"
)

// databaseFlags say where an installation's rows are, for the server and for the commands that work beside it.
type databaseFlags struct {
	Data        string `default:"${data}" type:"path" help:"Folder for blobs, keys and the private database."`
	DatabaseURL string `placeholder:"URL" help:"PostgreSQL 15 or later. Without it a private one runs in --data."`
}

// installationFlags also say where its bytes are.
type installationFlags struct {
	databaseFlags
	StorageURL string `placeholder:"URL" help:"A bucket for blobs: s3://bucket/prefix?endpoint=URL&region=NAME. Without it they are in --data."`
}

func (f *databaseFlags) privateDir() string { return filepath.Join(f.Data, "postgres") }

// withDatabase runs work on the database of an existing installation, whether or not its server is
// running. It does not migrate.
func (f *databaseFlags) withDatabase(ctx context.Context, work func(*pgxpool.Pool) error) error {
	if _, err := os.Stat(f.privateDir()); f.DatabaseURL == "" && err != nil {
		return fmt.Errorf("there is no installation in %s (%w); name it with --data or --database-url", f.Data, err)
	}
	return f.withAnyDatabase(ctx, work)
}

// withAnyDatabase is withDatabase that makes the private database if there is none.
func (f *databaseFlags) withAnyDatabase(ctx context.Context, work func(*pgxpool.Pool) error) (err error) {
	url := f.DatabaseURL
	if url == "" {
		var release func() error
		if url, release, err = f.reachPrivate(ctx); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, release()) }()
	}
	pool, err := postgres.Open(ctx, url)
	if err != nil {
		return err
	}
	defer pool.Close()
	return work(pool)
}

// reachPrivate joins the private database of a running server, and otherwise runs it until release.
func (f *databaseFlags) reachPrivate(ctx context.Context) (url string, release func() error, err error) {
	unlock, err := postgres.LockDir(f.Data)
	if errors.Is(err, postgres.ErrDirInUse) {
		return postgres.RunningURL(f.privateDir()), func() error { return nil }, nil
	} else if err != nil {
		return "", nil, err
	}
	private, err := postgres.StartPrivate(ctx, postgres.PrivateConfig{Dir: f.privateDir()})
	if err != nil {
		unlock()
		return "", nil, err
	}
	return private.URL(), func() error {
		defer unlock()
		return private.Stop()
	}, nil
}

func (f *installationFlags) openStorage(redirect bool) (blob.Storage, error) {
	if f.StorageURL == "" {
		return blob.OpenDisk(filepath.Join(f.Data, "blobs"))
	}
	bucket, err := blob.OpenS3(blob.S3Config{URL: f.StorageURL, Credentials: blob.AWSCredentials(), SpoolDir: f.Data, Redirect: redirect})
	if err != nil {
		return nil, fmt.Errorf("--storage-url: %w", err)
	}
	return bucket, nil
}

// alone reports whether no other database can reach the storage: both are in the data folder.
func (f *installationFlags) alone() bool { return f.DatabaseURL == "" && f.StorageURL == "" }

// address says where the database is, so that a clone of it has another.
func (f *databaseFlags) address(pool *pgxpool.Pool) string {
	config := pool.Config().ConnConfig
	address := net.JoinHostPort(config.Host, strconv.Itoa(int(config.Port))) + "/" + config.Database
	if f.DatabaseURL == "" {
		address = f.privateDir()
	}
	if ip := net.ParseIP(config.Host); filepath.IsAbs(config.Host) || config.Host == "localhost" || ip.IsLoopback() {
		machine, _ := os.Hostname()
		address += " on " + machine
	}
	return address
}

// withStore is withDatabase that also opens storage.
func (f *installationFlags) withStore(ctx context.Context, work func(*pgxpool.Pool, *blob.Store) error) error {
	return f.withDatabase(ctx, func(pool *pgxpool.Pool) error {
		if _, err := access.KeyFingerprint(ctx, pool); err != nil {
			return err
		}
		storage, err := f.openStorage(false)
		if err != nil {
			return err
		}
		err = work(pool, blob.NewStore(pool, storage, blob.Config{Alone: f.alone()}))
		if postgres.IsUnmigrated(err) {
			return errors.New("the database is of an earlier version; start purser serve once to upgrade it")
		}
		return err
	})
}

// withInstallation is withStore that refuses any storage but the installation's own.
func (f *installationFlags) withInstallation(ctx context.Context, work func(*pgxpool.Pool, *blob.Store) error) error {
	return f.withStore(ctx, func(pool *pgxpool.Pool, blobs *blob.Store) error {
		if err := blobs.CheckOwner(ctx); err != nil {
			return err
		}
		return work(pool, blobs)
	})
}
