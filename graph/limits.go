package graph

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/purser-registry/purser/internal/browse"
	"github.com/purser-registry/purser/internal/fault"
)

const (
	maxBodyBytes = 1 << 20
	// maxTokens bounds the work of parsing and validating.
	maxTokens = 10_000
	maxDepth  = 15
	// maxFields counts a fragment's fields each time it is used.
	maxFields = 1000
	// maxCost is the most items that a query could return if every page were full. It refuses what
	// makes no sense; since nested pages are seldom full, maxValues is what bounds the work.
	maxCost   = 10_000_000
	maxValues = 500_000
	// maxResolvers keeps one request from taking all the database's connections.
	maxResolvers = 4
	maxDuration  = time.Minute
)

// measure is the size of a query, as far as it has been walked.
type measure struct {
	variables    map[string]any
	fields, cost int64
}

// checkSize returns Invalid for a query that is too deep, too long or too costly.
func checkSize(operation *graphql.OperationContext) error {
	return (&measure{variables: operation.Variables}).walk(operation.Operation.SelectionSet, 1, 1)
}

func (m *measure) walk(selections ast.SelectionSet, depth int, parents int64) (err error) {
	for _, selection := range selections {
		switch selection := selection.(type) {
		case *ast.Field:
			err = m.field(selection, depth, parents)
		case *ast.InlineFragment:
			err = m.fragment(selection.Directives, selection.SelectionSet, depth, parents)
		case *ast.FragmentSpread:
			err = m.fragment(selection.Directives, selection.Definition.SelectionSet, depth, parents)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *measure) fragment(directives ast.DirectiveList, selections ast.SelectionSet, depth int, parents int64) error {
	if directives.ForName("defer") != nil {
		return fault.InvalidField("query", "@defer is not supported")
	}
	return m.walk(selections, depth, parents)
}

func (m *measure) field(field *ast.Field, depth int, parents int64) error {
	if field.Definition.Arguments.ForName("first") != nil {
		size := defaultPageSize
		if first := field.ArgumentMap(m.variables)["first"]; first != nil {
			var err error
			if size, err = graphql.UnmarshalInt(first); err != nil {
				return fault.InvalidField("first", "a page's size is a whole number")
			}
		}
		if err := browse.CheckPageSize(size); err != nil {
			return err
		}
		parents *= int64(max(size, 1))
		m.cost += parents
	}
	switch m.fields++; {
	case depth > maxDepth:
		return fault.InvalidField("query", "the query is nested past the depth limit of %d", maxDepth)
	case m.fields > maxFields:
		return fault.InvalidField("query", "the query has more than the limit of %d fields", maxFields)
	case m.cost > maxCost:
		return fault.InvalidField("query", "the query's cost is past the limit: its pages could hold more than %d items; give nested lists a smaller first", maxCost)
	}
	return m.walk(field.SelectionSet, depth+1, parents)
}

// checkEnums returns Invalid for an enum value in the wrong case, which the validator lets through in variables.
func checkEnums(schema *ast.Schema, name string, of *ast.Type, value any) error {
	definition := schema.Types[of.Name()]
	switch value := value.(type) {
	case string:
		if definition.Kind == ast.Enum && definition.EnumValues.ForName(value) == nil {
			return fault.InvalidField(name, "%.40q is not a valid %s; its values are in capitals", value, definition.Name)
		}
	case []any:
		for _, item := range value {
			if err := checkEnums(schema, name, of, item); err != nil {
				return err
			}
		}
	case []string:
		return checkEnums(schema, name, of, asAny(value))
	case []map[string]any:
		return checkEnums(schema, name, of, asAny(value))
	case map[string]any:
		for _, field := range definition.Fields {
			if err := checkEnums(schema, field.Name, field.Type, value[field.Name]); err != nil {
				return err
			}
		}
	}
	return nil
}

// asAny is for the typed list that the validator makes of a single value.
func asAny[T any](values []T) (list []any) {
	for value := range slices.Values(values) {
		list = append(list, value)
	}
	return list
}

// execute makes one response, and gives it up whole if it passes a limit.
func execute(ctx context.Context, next graphql.ResponseHandler) *graphql.Response {
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	if graphql.GetOperationContext(ctx).Operation.Operation != ast.Subscription {
		defer time.AfterFunc(maxDuration, func() {
			abort(fault.New(fault.Unavailable, "the request took longer than the limit of %s; ask for less at once", maxDuration))
		}).Stop()
	}
	running := &execution{batches: batches{places: map[any]place{}}, slots: make(chan struct{}, maxResolvers), abort: abort}
	response := next(context.WithValue(ctx, executionKey{}, running))
	if passed, ok := errors.AsType[*fault.Error](context.Cause(ctx)); ok {
		return &graphql.Response{Errors: gqlerror.List{explain(passed)}}
	}
	return response
}

// meter runs before every field.
func meter(ctx context.Context, next graphql.Resolver) (any, error) {
	running := executionOf(ctx)
	if running == nil {
		return next(ctx)
	}
	if running.values.Add(1) == maxValues+1 {
		running.abort(fault.InvalidField("query", "the answer's cost is past the limit of %d values; ask for smaller pages", maxValues))
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// A field's own fields are resolved after it has given its slot back, so they cannot wait for it.
	if field := graphql.GetFieldContext(ctx); field.IsResolver || field.IsMethod {
		running.slots <- struct{}{}
		defer func() { <-running.slots }()
	}
	return next(ctx)
}
