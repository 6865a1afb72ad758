package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/purser-registry/purser/graph/generated"
	"github.com/purser-registry/purser/internal/fault"
)

const idAlias = "waitId"

// Wait is Run for a query whose fields all return operations. It waits for them to end, and then
// prints what the query selects of them as of then. It fails unless they all succeeded.
func (c *Client) Wait(ctx context.Context, query *Query, paginate bool) error {
	fields, err := query.operationFields()
	if err == nil && paginate {
		_, err = query.pagedPath()
	}
	if err != nil {
		return err
	}
	// The whole selection goes with the mutation, so that a mistake in it stops that from running.
	var withIDs, afterwards ast.SelectionSet
	for _, field := range fields {
		withID := *field
		withID.SelectionSet = append(slices.Clip(field.SelectionSet), &ast.Field{Alias: idAlias, Name: "id"})
		withIDs = append(withIDs, &withID)
	}
	start := query.with(query.operation.Operation, withIDs)
	answer, err := c.Post(ctx, start.text, start.operation.Name, start.Variables)
	if err != nil {
		return err
	}
	if answer.Errors != nil {
		return c.show(answer)
	}
	var started map[string]*struct{ WaitID string }
	if err := json.Unmarshal(answer.Data, &started); err != nil {
		return err
	}

	var failures []error
	for _, field := range fields {
		if started[field.Alias] == nil {
			return fault.New(fault.NotFound, "%s gave no operation to wait for", field.Alias)
		}
		ended, err := c.Await(ctx, started[field.Alias].WaitID, c.Progress)
		if err != nil {
			return err
		}
		failures = append(failures, ended.Failure())
		afterwards = append(afterwards, &ast.Field{
			Alias: field.Alias, Name: "operation", SelectionSet: field.SelectionSet,
			Arguments: ast.ArgumentList{{Name: "id", Value: &ast.Value{Kind: ast.StringValue, Raw: ended.ID}}},
		})
	}
	return errors.Join(append(failures, c.Run(ctx, query.with(ast.Query, afterwards), paginate))...)
}

// operationFields returns the query's own fields. One that this build does not know is left to the server.
func (q *Query) operationFields() (fields []*ast.Field, err error) {
	schema := generated.NewExecutableSchema(generated.Config{}).Schema()
	root := schema.Query
	if q.isMutation() {
		root = schema.Mutation
	}
	for _, selection := range q.operation.SelectionSet {
		field, plain := selection.(*ast.Field)
		if !plain {
			return nil, errors.New("--wait needs the fields that return operations outside any fragment")
		}
		if known := root.Fields.ForName(field.Name); known != nil && known.Type.NamedType != "Operation" {
			return nil, fmt.Errorf("--wait needs fields that return an operation, and %s does not", field.Name)
		}
		if field.SelectionSet == nil {
			return nil, fmt.Errorf("select something of %s, such as { id state }", field.Name)
		}
		fields = append(fields, field)
	}
	return fields, nil
}
