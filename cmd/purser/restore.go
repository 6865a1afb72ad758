package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/backup"
	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/migrations"
)

type restoreCommand struct {
	Folder string `arg:"" type:"path" help:"The folder that purser backup wrote."`
	installationFlags
	Snapshot     string `placeholder:"NAME" help:"One of the names in the folder's snapshots. By default the latest."`
	SecretKey    string `placeholder:"KEY" help:"The installation's key, unless it is in --data or in the backup."`
	NewKey       bool   `help:"Go on with another key, if the old one is lost. Upstreams' secrets must then be entered again, and webhooks' rotated."`
	AllowDamaged bool   `help:"Go on without the blobs that are missing or damaged in the backup."`
}

// Run restores, and says how to go on.
func (c *restoreCommand) Run(ctx context.Context) (err error) {
	job := backup.Restore{Folder: backup.Folder(c.Folder), Migrations: migrations.FS, AllowDamaged: c.AllowDamaged}
	if job.Snapshot, err = job.Folder.Open(c.Snapshot); err != nil {
		return err
	}
	if job.Key, err = c.settleKey(job.Snapshot); err != nil {
		return err
	}
	// With a private database, reaching that takes the lock.
	if c.DatabaseURL != "" {
		unlock, err := postgres.LockDir(c.Data)
		if err != nil {
			return err
		}
		defer unlock()
	}
	if job.Storage, err = c.openStorage(false); err != nil {
		return err
	}
	return c.withAnyDatabase(ctx, func(pool *pgxpool.Pool) error {
		display := showProgress()
		job.Pool, job.Meter = pool, &display.Meter
		done, err := job.Run(ctx)
		if display.stop(); errors.Is(err, backup.ErrDamaged) {
			return fmt.Errorf("%w; put them back and run this again, or go on without them with --allow-damaged", err)
		} else if err != nil {
			return err
		}
		if done.Damaged > 0 {
			if _, err := runCheck(ctx, pool, job.Storage, false); err != nil {
				return err
			}
		}
		fmt.Printf("Snapshot %s is restored, with %s in %s.\nStart purser serve with the same --data, --database-url, --storage-url and --secret-key.\n",
			job.Snapshot.Name, blobsOf(job.Snapshot.Blobs, job.Snapshot.Bytes), job.Storage)
		return nil
	})
}

// settleKey finds the key before anything is copied, and leaves it where the server will look.
func (c *restoreCommand) settleKey(snapshot *backup.Snapshot) (access.Key, error) {
	key, err := c.findKey(c.SecretKey)
	switch absent := errors.Is(err, fs.ErrNotExist); {
	case absent && snapshot.Key == "" && !c.NewKey:
		return "", fmt.Errorf("the secret key is not in the backup; copy the installation's secret.key to %s, or give it with --secret-key. If it is lost, use --new-key", c.keyFile())
	case absent:
		key = cmp.Or(snapshot.Key, newKey())
		if err := os.MkdirAll(c.Data, 0o700); err != nil {
			return "", err
		}
		return key, c.saveKey(key)
	case err == nil && !c.NewKey && !bytes.Equal(key.Fingerprint(), snapshot.KeyFingerprint):
		return "", fmt.Errorf("the secret key from --secret-key or %s is not the one of this backup; if that is lost, use --new-key", c.keyFile())
	}
	return key, err
}
