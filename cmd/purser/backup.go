package main

import (
	"context"
	"fmt"

	"github.com/dustin/go-humanize"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/purser-registry/purser/internal/backup"
	"github.com/purser-registry/purser/internal/blob"
)

type backupCommand struct {
	Folder string `arg:"" type:"path" help:"Where the backup goes. Blobs that an earlier one left there are not copied again."`
	installationFlags
	Keep       uint16 `placeholder:"N" help:"Afterwards remove all but the latest N snapshots. By default all stay."`
	IncludeKey bool   `help:"Put the secret key in the backup. Whoever reads the backup can then act as any user."`
	SecretKey  string `placeholder:"KEY" help:"The key for --include-key, if it is not kept in --data."`
}

// Run fails after writing the snapshot if that lacks a blob, so that whatever schedules it notices.
func (c *backupCommand) Run(ctx context.Context) (err error) {
	job := backup.Backup{Folder: backup.Folder(c.Folder), Keep: int(c.Keep)}
	if c.IncludeKey {
		if job.Key, err = c.findKey(c.SecretKey); err != nil {
			return fmt.Errorf("--include-key: %w; give the key with --secret-key", err)
		}
	}
	return c.withInstallation(ctx, func(pool *pgxpool.Pool, storage blob.Storage) error {
		display := showProgress()
		job.Pool, job.Storage, job.Meter = pool, storage, &display.Meter
		snapshot, done, err := job.Run(ctx)
		if display.stop(); snapshot == nil {
			return err
		}
		fmt.Printf("Snapshot %s is in %s: %s in storage, of which %s had to be copied.\n",
			snapshot.Name, c.Folder, blobsOf(snapshot.Blobs, snapshot.Bytes), blobsOf(done.Copied, done.CopiedBytes))
		if !c.IncludeKey {
			fmt.Println("The secret key is not in it. Keep a copy somewhere else: a restore asks for it.")
		}
		if done.Damaged > 0 {
			return fmt.Errorf("the snapshot lacks %d of the blobs, which are missing or damaged in storage; purser verify --hash names them", done.Damaged)
		}
		return err
	})
}

func blobsOf(count, bytes int64) string {
	noun := "blobs"
	if count == 1 {
		noun = "blob"
	}
	return fmt.Sprintf("%s %s (%s)", humanize.Comma(count), noun, humanize.IBytes(uint64(bytes)))
}
