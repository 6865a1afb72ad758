package main

import (
	"context"
	"fmt"
	"time"

	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/internal/usage"
)

// timeUsage times the first measurement, which writes a row for every package, a later one, and a month's report at each level.
func timeUsage(ctx context.Context, in *installation) error {
	pool, err := postgres.Open(ctx, postgres.RunningURL(in.databaseDir()))
	if err != nil {
		return err
	}
	defer pool.Close()
	for _, step := range []struct{ name, setUp string }{
		{"first", `TRUNCATE usage_days, held_by_repository, held_by_package, growth_by_repository, growth_by_package;
			INSERT INTO usage_days VALUES ((now() AT TIME ZONE 'UTC')::date - 40)`},
		{"next", `UPDATE usage_days SET day = day - 1 WHERE day = (now() AT TIME ZONE 'UTC')::date`},
	} {
		// Timed from here, since the server may be the one that measures.
		began := time.Now()
		if _, err := pool.Exec(ctx, step.setUp); err != nil {
			return err
		} else if err := usage.New(pool).Measure(ctx); err != nil {
			return err
		}
		fmt.Printf("The %s measurement of usage at %d versions took %v.\n", step.name, in.versions, time.Since(began).Round(time.Millisecond))
	}
	today := time.Now().UTC()
	for _, level := range []usage.Level{usage.ByNamespace, usage.ByRepository, usage.ByPackage} {
		query := fmt.Sprintf(`{ usage(from: %q, to: %q, by: %s, order: GROWTH) { nodes { name endBytes byteDays servedBytes } total { endBytes } days { bytes } } }`,
			today.AddDate(0, 0, -30).Format(time.DateOnly), today.Format(time.DateOnly), level)
		var sum, slowest time.Duration
		for range fewestSamples {
			began := time.Now()
			if _, err := in.ask(ctx, query, nil); err != nil {
				return err
			}
			sum, slowest = sum+time.Since(began), max(slowest, time.Since(began))
		}
		fmt.Printf("A month's usage by %s at %d versions took %v on average, and at most %v.\n",
			level, in.versions, (sum / fewestSamples).Round(time.Millisecond), slowest.Round(time.Millisecond))
	}
	return nil
}
