package main

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"text/tabwriter"
)

const smallCache = 4 << 20

// overfillCache reads many times what a small cache holds, and prints the memory along the way.
func overfillCache(ctx context.Context, in *installation) error {
	if err := in.restart(ctx, "--cache-size", fmt.Sprint(smallCache>>20, "MiB")); err != nil {
		return err
	}
	names, err := in.column(ctx, `SELECT p.name FROM packages p JOIN repositories r ON r.id = p.repository_id WHERE r.format = 'NPM' AND p.live_versions BETWEEN 10 AND 99`)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "\nMiB of distinct packuments read\tin a cache of %d\tresident\ttarget\n", smallCache>>20)
	read := 0
	for _, times := range []int{0, 1, 2, 4, 8, 16} {
		for ; read < times*smallCache && len(names) > 0; names = names[1:] {
			packument, _, err := in.call(ctx, http.MethodGet, in.npm+"/"+names[0], "", nil)
			if err != nil {
				return err
			}
			read += len(packument)
		}
		cached, err := in.metric(ctx, "purser_cache_bytes")
		if err != nil {
			return err
		}
		resident, err := in.metric(ctx, "process_resident_memory_bytes")
		if err != nil {
			return err
		}
		verdict := metIf(cached <= smallCache)
		if fmt.Fprintf(table, "%.1f\t%.2f\t%.1f\t%s\n", float64(read)/(1<<20), cached/(1<<20), resident/(1<<20), verdict); len(names) == 0 {
			break
		}
	}
	return table.Flush()
}
