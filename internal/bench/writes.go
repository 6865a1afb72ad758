package main

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"
)

// writes are each to a new package.
func (o *options) writes() []workload {
	// A registry that was running already has the names of earlier runs.
	var written atomic.Int64
	written.Store(time.Now().UnixMicro())
	write := func(name string, in format, one func(ctx context.Context, s *server, name string) error) workload {
		return workload{name: name, suits: registryOf(in), run: func(ctx context.Context, s *server) (float64, error) {
			return o.drive(ctx, writers, func(ctx context.Context, _ int, _ int64) error {
				return one(ctx, s, fmt.Sprint("write", written.Add(1)))
			})
		}}
	}
	return []workload{
		write("image pushes", oci, func(ctx context.Context, s *server, name string) error {
			return s.pushImage(ctx, name, "latest", random(1<<10))
		}),
		write("npm publishes", npm, func(ctx context.Context, s *server, name string) error {
			return s.publish(ctx, name, "1.0.0", random(1<<10))
		}),
		write("Maven deploys", maven, func(ctx context.Context, s *server, name string) error { return s.deploy(ctx, name, random(1<<10)) }),
	}
}
