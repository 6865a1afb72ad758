package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"text/tabwriter"
	"time"
)

const mostPlanTime = 30 * time.Second

// planReclaims times plans for 30% of what is stored, which change nothing. The seed has only releases, so the
// first plan reads them all and falls short. For the second, the Maven repository passes for a cache.
func planReclaims(ctx context.Context, in *installation) (err error) {
	const setKind = `UPDATE repositories SET kind = $1 WHERE format = 'MAVEN' RETURNING name`
	defer func() {
		_, undone := in.column(context.WithoutCancel(ctx), setKind, "HOSTED")
		err = errors.Join(err, undone)
	}()
	target, err := in.column(ctx, `SELECT (sum(deduplicated_size_bytes) * 0.3)::bigint::text FROM namespace_totals`)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "\nplan for 30%% at %d versions\tentries\tseconds\tresident MiB before\tafter\ttarget\n", in.versions)
	for _, each := range []struct{ name, kind string }{{"all hosted", "HOSTED"}, {"Maven's are cached", "REMOTE"}} {
		if _, err := in.column(ctx, setKind, each.kind); err != nil {
			return err
		}
		before, err := in.metric(ctx, "process_resident_memory_bytes")
		if err != nil {
			return err
		}
		began := time.Now()
		plan, err := in.operate(ctx, "reclaimPlan(targetBytes: "+target[0]+")")
		if err != nil {
			return err
		}
		took := time.Since(began)
		after, err := in.metric(ctx, "process_resident_memory_bytes")
		if err != nil {
			return err
		}
		fmt.Fprintf(table, "%s\t%d\t%.1f\t%.0f\t%.0f\t%s\n", each.name, plan.TotalCount, took.Seconds(), before/(1<<20), after/(1<<20), metIf(took < mostPlanTime))
	}
	return table.Flush()
}
