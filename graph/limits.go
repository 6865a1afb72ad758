package graph

import (
	"context"
	"errors"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/parser"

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
	// An alias is repeated for each item of a list, and nothing meters __typename as a query runs.
	maxAliasLength     = 64
	maxTypenameAliases = 10
	// maxCost is the most items that a query could return if every page were full. It refuses what
	// makes no sense; since nested pages are seldom full, maxValues is what bounds the work.
	maxCost   = 10_000_000
	maxValues = 500_000
	// bytesPerValue makes a long text, a README for one, count as many values.
	bytesPerValue = 128
	// maxResolvers keeps one request from taking all the database's connections.
	maxResolvers = 4
	maxDuration  = time.Minute
)

// checkLength returns Invalid for a document with too many fields to validate, which compares them
// in pairs. One that cannot be parsed is left for the executor to describe.
func checkLength(query string) error {
	document, err := parser.ParseQueryWithTokenLimit(&ast.Source{Input: query}, maxTokens)
	if err != nil {
		return nil //nolint:nilerr // as above
	}
	length := 0
	for _, operation := range document.Operations {
		length += lengthOf(operation.SelectionSet)
	}
	for _, fragment := range document.Fragments {
		length += lengthOf(fragment.SelectionSet)
	}
	if length > maxFields {
		return errTooManyFields()
	}
	return nil
}

func lengthOf(selections ast.SelectionSet) int {
	length := len(selections)
	for _, selection := range selections {
		switch selection := selection.(type) {
		case *ast.Field:
			length += lengthOf(selection.SelectionSet)
		case *ast.InlineFragment:
			length += lengthOf(selection.SelectionSet)
		}
	}
	return length
}

func errTooManyFields() error {
	return fault.InvalidField("query", "the query has more than the limit of %d fields", maxFields)
}

// measure is the size of a query, as far as it has been walked.
type measure struct {
	schema                        *ast.Schema
	variables                     map[string]any
	fields, typenameAliases, cost int64
}

// checkQuery returns Invalid for a valid query that is too deep, too long or too costly, or has a value that cannot be used.
func checkQuery(schema *ast.Schema, operation *graphql.OperationContext) error {
	for _, variable := range operation.Operation.VariableDefinitions {
		if err := checkValue(schema, variable.Variable, variable.Type, operation.Variables[variable.Variable]); err != nil {
			return err
		}
	}
	return (&measure{schema: schema, variables: operation.Variables}).walk(operation.Operation.SelectionSet, 1, 1)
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
	for _, argument := range field.Arguments {
		literal, _ := argument.Value.Value(nil) // the validator has read it already
		if err := checkValue(m.schema, argument.Name, argument.Value.ExpectedType, literal); err != nil {
			return err
		}
	}
	if field.Name == "__typename" && field.Alias != field.Name {
		m.typenameAliases++
	}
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
		return errTooManyFields()
	case len(field.Alias) > maxAliasLength:
		return fault.InvalidField("query", "an alias is longer than the limit of %d characters", maxAliasLength)
	case m.typenameAliases > maxTypenameAliases:
		return fault.InvalidField("query", "__typename has more than the limit of %d aliases", maxTypenameAliases)
	case m.cost > maxCost:
		return fault.InvalidField("query", "the query's cost is past the limit: its pages could hold more than %d items; give nested lists a smaller first", maxCost)
	}
	return m.walk(field.SelectionSet, depth+1, parents)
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
		running.charge(len(text) / bytesPerValue)
	case *string:
		running.charge(len(valueOf(text)) / bytesPerValue)
	case []string:
		running.charge(len(text))
	}
	return value, err
}

func (e *execution) charge(values int) {
	if e.values.Add(int64(values)) > maxValues {
		e.abort(fault.InvalidField("query", "the answer's cost is past the limit of %d values; ask for smaller pages", maxValues))
	}
}

// bytesLeft is how much more text the answer has room for.
func (e *execution) bytesLeft() int64 { return (maxValues - e.values.Load()) * bytesPerValue }
