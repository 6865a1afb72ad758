package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/cli"
	"github.com/purser-registry/purser/internal/clock"
)

type storageCommand struct {
	Status storageStatusCommand `cmd:"" help:"Say whether removals are paused, and count the files that no row names."`
	Adopt  storageAdoptCommand  `cmd:"" help:"Declare this database the storage's owner and its clock right, so that removals go on."`
	Prune  storagePruneCommand  `cmd:"" help:"List the files that no row names, and remove them."`
}

type storageStatusCommand struct{ installationFlags }

// Run only reports, so a pause is no failure of it.
func (c *storageStatusCommand) Run(ctx context.Context) error {
	return c.withInstallation(ctx, func(pool *pgxpool.Pool, blobs *blob.Store) error {
		err := blobs.Confirm(ctx)
		switch doubt, doubted := errors.AsType[blob.Doubt](err); {
		case doubted:
			fmt.Printf("This database is in doubt as the owner of %s: %s.\n", blobs.Storage(), doubt.Error())
		case errors.Is(err, blob.ErrWatching):
			fmt.Printf("Nothing speaks against this database as the owner of %s, but no server has confirmed it yet.\n", blobs.Storage())
		case err != nil:
			return err
		default:
			fmt.Printf("This database owns %s.\n", blobs.Storage())
		}
		if err := reportJump(ctx, pool); err != nil {
			return err
		}
		reportRetained(ctx, blobs)
		found, err := findStrays(ctx, blobs, func(string, int64) {})
		if err == nil && found.count > 0 {
			fmt.Printf("Storage holds %s that no row names; purser storage prune lists them.\n", found)
		} else if err == nil {
			fmt.Println("It holds no stray files.")
		}
		return err
	})
}

func reportRetained(ctx context.Context, blobs *blob.Store) {
	bucket, ok := blobs.Storage().(*blob.S3)
	if !ok {
		return
	}
	if count, bytes, err := bucket.Retained(ctx); err != nil {
		fmt.Printf("The bucket's old versions cannot be listed: %v.\n", err)
	} else if count > 0 {
		fmt.Printf("The bucket retains %s (%s), which the books do not count. A lifecycle rule for noncurrent versions frees them.\n",
			english.Plural(int(count), "old version", ""), humanize.IBytes(uint64(bytes)))
	}
}

func reportJump(ctx context.Context, pool *pgxpool.Pool) error {
	jump, err := clock.Observe(ctx, pool)
	if jump != nil {
		fmt.Printf("For now, %s.\n", jump)
	}
	return err
}

type storageAdoptCommand struct {
	installationFlags
	BlobsAreLost bool `env:"-" help:"Go on with storage that has none of the database's blobs."`
}

// Run takes effect on running servers too.
func (c *storageAdoptCommand) Run(ctx context.Context) error {
	return c.withStore(ctx, func(pool *pgxpool.Pool, blobs *blob.Store) error {
		if lacks, err := blobs.LacksBlobs(ctx); err != nil {
			return err
		} else if lacks && !c.BlobsAreLost {
			return fmt.Errorf("the database's blobs are not in %s; give the server's --data or --storage-url. To go on without them, add --blobs-are-lost", blobs.Storage())
		}
		if err := blobs.Adopt(ctx); err != nil {
			return err
		}
		if err := clock.Accept(ctx, pool, catalog.RewindTimes); err != nil {
			return err
		}
		fmt.Printf("This database owns %s, and removals go on. Run purser verify to find any blobs that are missing there.\n", blobs.Storage())
		return nil
	})
}

type storagePruneCommand struct {
	installationFlags
	// No variable, which would answer for every later command too.
	Yes    bool `short:"y" env:"-" help:"Remove them without asking."`
	DryRun bool `help:"Only list them."`
}

// Run removes no file that it has not listed.
func (c *storagePruneCommand) Run(ctx context.Context) error {
	return c.withInstallation(ctx, func(_ *pgxpool.Pool, blobs *blob.Store) error {
		found, err := findStrays(ctx, blobs, func(key string, size int64) { fmt.Printf("%s/%s  %s\n", key[:2], key, humanize.IBytes(uint64(size))) })
		if err != nil {
			return err
		}
		fmt.Printf("%s holds %s that no row names.\n", blobs.Storage(), found)
		if found.count == 0 || c.DryRun {
			return nil
		}
		// To a copy of the database, all that the original has published since is stray.
		if err := blobs.AwaitConfirmation(ctx); err != nil {
			return err
		}
		if !c.Yes && !cli.Agrees("Remove them for good?") {
			return errors.New("nothing was removed; to go on without a question, add --yes")
		}
		for shard, keys := range found.keys {
			if err := blobs.RemoveStrays(ctx, shard, keys); err != nil {
				return err
			}
		}
		fmt.Printf("Removed %s.\n", found)
		return nil
	})
}

type strays struct {
	// keys are by shard.
	keys  map[int][]string
	count int
	bytes int64
}

func (s strays) String() string {
	return fmt.Sprintf("%s (%s)", english.Plural(s.count, "stray file", ""), humanize.IBytes(uint64(s.bytes)))
}

func findStrays(ctx context.Context, blobs *blob.Store, show func(key string, size int64)) (strays, error) {
	found := strays{keys: map[int][]string{}}
	for shard := range blob.Shards {
		keys, err := blobs.FindStrays(ctx, shard)
		if err != nil {
			return found, err
		}
		for _, key := range keys {
			// An unfinished upload to a bucket has no size.
			size, err := blobs.Storage().Size(ctx, key)
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return found, err
			}
			show(key, size)
			found.keys[shard], found.count, found.bytes = append(found.keys[shard], key), found.count+1, found.bytes+size
		}
	}
	return found, nil
}
