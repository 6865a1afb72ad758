package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/verify"
)

type verifyCommand struct {
	installationFlags
	Hash bool `help:"Read every byte and compare hashes. Without it only sizes are compared."`
}

// Run fails if any blob is damaged.
func (c *verifyCommand) Run(ctx context.Context) error {
	return c.withInstallation(ctx, func(pool *pgxpool.Pool, blobs *blob.Store) error {
		summary, err := runCheck(ctx, pool, blobs.Storage(), c.Hash)
		if err == nil && summary.Damaged > 0 {
			return fmt.Errorf("damage in %d of the blobs; publish the same bytes again to repair each", summary.Damaged)
		}
		return err
	})
}

func runCheck(ctx context.Context, pool *pgxpool.Pool, storage blob.Storage, byHash bool) (verify.Summary, error) {
	display := showProgress()
	summary, err := verify.Check{Pool: pool, Storage: storage, ByHash: byHash, Meter: &display.Meter, Found: func(found verify.Finding) {
		display.print(describe(found))
	}}.Run(ctx)
	if display.stop(); err != nil {
		return summary, err
	}
	method := "size"
	if byHash {
		method = "hash"
	}
	fmt.Printf("Checked %s by %s: %d damaged, %d whole again.\n", blobsOf(summary.Blobs, summary.Bytes), method, summary.Damaged, summary.Recovered)
	return summary, nil
}

func describe(found verify.Finding) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s is %s (%s, in %s)\n", found.Blob.Digest(), found.Damage, humanize.IBytes(uint64(found.Blob.Size)), cmp.Or(found.Blob.StorageKey, "the database"))
	for _, file := range found.Files {
		names := []string{found.Namespace + "/" + file.Repository, file.Package, file.Version, file.Name}
		if len(file.Tags) > 0 {
			names = append(names, "(tagged "+strings.Join(file.Tags, ", ")+")")
		}
		if file.Trashed {
			names = append(names, "(in the trash)")
		}
		fmt.Fprintf(&text, "  %s\n", strings.Join(slices.DeleteFunc(names, func(name string) bool { return name == "" }), " "))
	}
	if len(found.Files) == 0 {
		fmt.Fprintf(&text, "  nothing in %s needs it\n", found.Namespace)
	}
	return text.String()
}
