package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/purser-registry/purser/graph/generated"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/operations"
)

const (
	firstPause   = 25 * time.Millisecond
	longestPause = 500 * time.Millisecond
	// patience is how long the server may be away, for a restart say, while an operation is awaited.
	patience = 2 * time.Minute

	idAlias = "waitId"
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
	answer, err := c.post(ctx, start.text, start.operation.Name, start.Variables)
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
		ended, err := c.await(ctx, started[field.Alias].WaitID)
		if err != nil {
			return fmt.Errorf("stopped waiting for operation %s, which carries on: %w", started[field.Alias].WaitID, err)
		}
		if ended.State != operations.Succeeded {
			failures = append(failures, errors.New(strings.TrimSuffix(fmt.Sprintf("operation %s ended as %s: %s", ended.ID, ended.State, ended.Error), ": ")))
		}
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

// await polls rather than subscribes, so that it outlasts a restart of the server.
func (c *Client) await(ctx context.Context, id string) (*Operation, error) {
	lastSeen := time.Now()
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		operation, err := c.look(ctx, id)
		switch {
		case err == nil:
			lastSeen = time.Now()
			if c.Progress(*operation); operation.FinishedAt != nil {
				return operation, nil
			}
		case !errors.Is(err, errUnreachable) && !fault.Is(err, fault.Unavailable), time.Since(lastSeen) > patience:
			return nil, err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

func (c *Client) look(ctx context.Context, id string) (*Operation, error) {
	const query = `query($id: ID!) { operation(id: $id) { id state totalCount appliedCount skippedCount failedCount error finishedAt } }`
	answer, err := c.post(ctx, query, "", map[string]any{"id": id})
	if err != nil {
		return nil, err
	}
	if err := answer.failure(); err != nil {
		return nil, err
	}
	var data struct{ Operation *Operation }
	if err := json.Unmarshal(answer.Data, &data); err != nil || data.Operation != nil {
		return data.Operation, err
	}
	return nil, fault.New(fault.NotFound, "it can no longer be found")
}
