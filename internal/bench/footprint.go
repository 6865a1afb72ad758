package main

import (
	"context"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// idleTime is how long after its start a server's memory is read.
const idleTime = 10 * time.Second

// footprint measures the registries that the run started, on the content of the reads and whatever was written since.
func footprint(c *content) []workload {
	needs := []*stock{c.images, c.packages, c.artifacts}
	suits := func(s *server) bool { return s.process != nil && s.kind == registry }
	return []workload{
		{name: "start, ms", lowerIsBetter: true, needs: needs, suits: suits, run: func(ctx context.Context, s *server) (float64, error) {
			err := restart(ctx, s)
			return millisecondsSince(s.launched), err
		}},
		{name: "idle memory, MiB", unlike: true, needs: needs, suits: suits, prepare: restart, run: idleMemory},
	}
}

func restart(ctx context.Context, s *server) error {
	s.stop()
	return s.launch(ctx, s.process.Dir, s.process.Path, s.process.Args[1:]...)
}

// idleMemory is what is resident of the server's own process, so Purser's PostgreSQL is not in it.
func idleMemory(ctx context.Context, s *server) (float64, error) {
	select {
	case <-time.After(idleTime - time.Since(s.launched)):
	case <-ctx.Done():
	}
	said, err := exec.CommandContext(ctx, "ps", "-o", "rss=", "-p", strconv.Itoa(s.process.Process.Pid)).Output()
	if err != nil {
		return 0, err
	}
	kibibytes, err := strconv.ParseFloat(strings.TrimSpace(string(said)), 64)
	return kibibytes / 1024, err
}
