package graph

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/purser-registry/purser/internal/budget"
	"github.com/purser-registry/purser/internal/fault"
)

// execution is the making of one response. A subscription has one for each event.
type execution struct {
	batches batches
	// values counts the items that have been read, and the fields that have been resolved.
	values atomic.Int64
	// slots has room for the resolvers that may run at once.
	slots chan struct{}
	abort context.CancelCauseFunc
	// enlarge waits, once, for the memory that the largest answer takes.
	enlarge func()
}

// execute makes one response, and gives it up whole if it passes a limit. After the last it returns nil.
func (h *handler) execute(ctx context.Context, next graphql.ResponseHandler) *budget.Spool {
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	if graphql.GetOperationContext(ctx).Operation.Operation != ast.Subscription {
		defer time.AfterFunc(maxDuration, func() {
			abort(fault.New(fault.Unavailable, "the request took longer than the limit of %s; ask for less at once", maxDuration))
		}).Stop()
	}
	running := &execution{batches: batches{places: map[any]place{}}, slots: make(chan struct{}, maxResolvers), abort: abort}
	running.enlarge = sync.OnceFunc(func() {
		if release, err := h.Budget.Take(ctx, 2*maxValues*bytesPerValue); err != nil {
			abort(err)
		} else {
			context.AfterFunc(ctx, release)
		}
	})
	response := next(context.WithValue(ctx, executionKey{}, running))
	// Idle connections and stopped timers keep the context for a while, and must not keep all that was read.
	running.batches.places = nil
	if passed, ok := errors.AsType[*fault.Error](context.Cause(ctx)); ok {
		response = failure(passed)
	} else if response == nil {
		return nil
	}
	return h.encode(requestOf(ctx).http, response)
}

// meter runs before every field.
func meter(ctx context.Context, next graphql.Resolver) (any, error) {
	running := executionOf(ctx)
	if running == nil {
		return next(ctx)
	}
	running.charge(1)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// A field's own fields are resolved after it has given its slot back, so they cannot wait for it.
	if field := graphql.GetFieldContext(ctx); field.IsResolver || field.IsMethod {
		running.slots <- struct{}{}
		defer func() { <-running.slots }()
	}
	value, err := next(ctx)
	switch text := value.(type) {
	case string:
		running.charge(encodedLength(text) / bytesPerValue)
	case *string:
		running.charge(encodedLength(valueOf(text)) / bytesPerValue)
	case []string:
		running.charge(len(text))
	}
	return value, err
}

// encodedLength allows for control characters, which take up to six bytes in JSON.
func encodedLength(text string) int {
	length := len(text)
	for i := range len(text) {
		if text[i] < ' ' && text[i] != '\n' {
			length += 5
		}
	}
	return length
}

func (e *execution) charge(values int) {
	if total := e.values.Add(int64(values)); total > maxValues {
		e.abort(fault.InvalidField("query", "the answer's cost is past the limit of %d values; ask for smaller pages", maxValues))
	} else if total > smallAnswer {
		e.enlarge()
	}
}

// loadTexts calls load with the most bytes that the answer has room for. load returns Invalid if there are more.
func (e *execution) loadTexts(load func(maxBytes int64) ([][]byte, error)) ([][]byte, error) {
	if left := smallAnswer - e.values.Load(); left > 0 {
		if texts, err := load(left * bytesPerValue); !fault.Is(err, fault.Invalid) {
			return texts, err
		}
	}
	e.enlarge()
	return load((maxValues - e.values.Load()) * bytesPerValue)
}
