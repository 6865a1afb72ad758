package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/operations"
)

const (
	firstPause   = 25 * time.Millisecond
	longestPause = 500 * time.Millisecond
	// patience is how long the server may be away, for a restart say, while an operation is awaited.
	patience = 2 * time.Minute
)

// Operation is how far an operation has come.
type Operation struct {
	ID                                      string
	State                                   operations.State
	TotalCount                              *int64
	AppliedCount, SkippedCount, FailedCount int64
	Error                                   string
	FinishedAt                              *time.Time
}

// Failure is nil for an operation that has succeeded.
func (o *Operation) Failure() error {
	if o.State == operations.Succeeded {
		return nil
	}
	return errors.New(strings.TrimSuffix(fmt.Sprintf("operation %s ended as %s: %s", o.ID, o.State, o.Error), ": "))
}

// Await returns an operation once it has ended, and tells progress each time that it has looked.
// It polls rather than subscribes, so that it outlasts a restart of the server.
func (s *Server) Await(ctx context.Context, id string, progress func(Operation)) (*Operation, error) {
	stopped := func(cause error) error {
		return fmt.Errorf("stopped waiting for operation %s, which carries on: %w", id, cause)
	}
	lastSeen := time.Now()
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		operation, err := s.look(ctx, id)
		switch {
		case err == nil:
			lastSeen = time.Now()
			if progress(*operation); operation.FinishedAt != nil {
				return operation, nil
			}
		case !errors.Is(err, errUnreachable) && !fault.Is(err, fault.Unavailable), time.Since(lastSeen) > patience:
			return nil, stopped(err)
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return nil, stopped(context.Cause(ctx))
		}
	}
}

func (s *Server) look(ctx context.Context, id string) (*Operation, error) {
	const query = `query($id: ID!) { operation(id: $id) { id state totalCount appliedCount skippedCount failedCount error finishedAt } }`
	var data struct{ Operation *Operation }
	if err := s.Call(ctx, query, map[string]any{"id": id}, &data); err != nil || data.Operation != nil {
		return data.Operation, err
	}
	return nil, fault.New(fault.NotFound, "it can no longer be found")
}
