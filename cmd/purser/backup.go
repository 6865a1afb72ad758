package main

import (
	"context"
	"fmt"
	"os"
	"regexp"

	"github.com/alecthomas/kong"
	"github.com/dustin/go-humanize"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/purser-registry/purser/internal/backup"
	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/migrations"
)

type backupCommand struct {
	Place string `arg:"" help:"A folder, or a bucket as in --storage-url. Blobs that an earlier backup left there are not copied again."`
	installationFlags
	Keep       uint16 `placeholder:"N" help:"Afterwards remove all but the latest N snapshots. By default all stay."`
	Adopt      bool   `help:"Take over the backups of the database whose place this one has taken, as after a restore."`
	IncludeKey bool   `help:"Put the secret key in the backup. Whoever reads the backup can then act as any user."`
	SecretKey  string `placeholder:"KEY" help:"The key for --include-key, if it is not kept in --data."`
}

// Run fails after writing the snapshot if that lacks a blob, so that whatever schedules it notices.
func (c *backupCommand) Run(ctx context.Context) (err error) {
	job := backup.Backup{Migrations: migrations.FS, Keep: int(c.Keep), Adopt: c.Adopt}
	job.Machine, _ = os.Hostname()
	if job.Files, err = openBackup(c.Place); err != nil {
		return err
	}
	if c.IncludeKey {
		if job.Key, err = c.findKey(c.SecretKey); err != nil {
			return fmt.Errorf("--include-key: %w; give the key with --secret-key", err)
		}
	}
	return c.withInstallation(ctx, func(pool *pgxpool.Pool, blobs *blob.Store) error {
		display := showProgress()
		job.Pool, job.Blobs, job.Address, job.Meter = pool, blobs, c.address(pool), &display.Meter
		snapshot, done, err := job.Run(ctx)
		if display.stop(); snapshot == nil {
			return err
		}
		fmt.Printf("Snapshot %s is in %s: %s in storage, of which %s had to be copied.\n",
			snapshot.Name, job.Files, blobsOf(snapshot.Blobs, snapshot.Bytes), blobsOf(done.Copied, done.CopiedBytes))
		if !c.IncludeKey {
			fmt.Println("The secret key is not in it. Keep a copy somewhere else: a restore asks for it.")
		}
		if done.Damaged > 0 {
			return fmt.Errorf("the snapshot lacks %d of the blobs, which are missing or damaged in storage; purser verify --hash names them", done.Damaged)
		}
		return err
	})
}

// startsLikeURL also matches one that has lost a slash, which must not become a folder's name.
var startsLikeURL = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:/`)

func openBackup(place string) (blob.Files, error) {
	if !startsLikeURL.MatchString(place) {
		return blob.Folder(kong.ExpandPath(place)), nil
	}
	bucket, err := blob.OpenS3(blob.S3Config{URL: place, Credentials: blob.AWSCredentials()})
	if err != nil {
		return nil, fmt.Errorf("the backup's URL: %w", err)
	}
	return bucket, nil
}

func blobsOf(count, bytes int64) string {
	noun := "blobs"
	if count == 1 {
		noun = "blob"
	}
	return fmt.Sprintf("%s %s (%s)", humanize.Comma(count), noun, humanize.IBytes(uint64(bytes)))
}
