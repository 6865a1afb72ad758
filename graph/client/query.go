package client

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/formatter"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/purser-registry/purser/graph"
)

const cursorVariable = "after"

var errNotPaged = errors.New("--paginate needs one list that takes after: $after and selects pageInfo { hasNextPage endCursor }")

// Query is one operation of a document. Whether it fits the schema is for the server to say.
type Query struct {
	Variables map[string]any

	text      string
	document  *ast.QueryDocument
	operation *ast.OperationDefinition
}

// Parse reads a document. The name may be empty if that has only one operation.
func Parse(text, operationName string) (*Query, error) {
	document, err := parser.ParseQuery(&ast.Source{Input: text})
	if syntax, ok := errors.AsType[*gqlerror.Error](err); ok && len(syntax.Locations) > 0 {
		return nil, fmt.Errorf("line %d, column %d of the query: %s", syntax.Locations[0].Line, syntax.Locations[0].Column, graph.DescribeRejection(syntax))
	} else if err != nil {
		return nil, err
	}
	operation := document.Operations.ForName(operationName)
	switch {
	case len(document.Operations) == 0:
		return nil, errors.New("the query is empty; try purser graphql '{ viewer { name } }'")
	case operation == nil:
		return nil, errors.New("name one of the document's operations with --operation")
	case operation.Operation == ast.Subscription:
		return nil, errors.New(`to follow an operation, use --wait with a query such as { operation(id: "1") { state } }`)
	}
	return &Query{Variables: map[string]any{}, text: text, document: document, operation: operation}, nil
}

// Set gives a variable a value from the command line. For a String or an ID that is text, whatever
// it looks like. For any other type it is JSON if it can be, so that 7d and OCI need no quotes.
func (q *Query) Set(name, value string) error {
	variable := q.operation.VariableDefinitions.ForName(name)
	if variable == nil {
		return fmt.Errorf("the query declares no variable $%s", name)
	}
	switch named := variable.Type.NamedType; {
	case named == "String", named == "ID":
		q.Variables[name] = value
	case named == "" && !strings.HasPrefix(value, "["):
		q.Variables[name] = []string{value}
	case json.Valid([]byte(value)):
		q.Variables[name] = json.RawMessage(value)
	default:
		q.Variables[name] = value
	}
	return nil
}

func (q *Query) isMutation() bool { return q.operation.Operation == ast.Mutation }

// usage is what a selection needs of its document.
type usage struct {
	document  *ast.QueryDocument
	fragments ast.FragmentDefinitionList
	// variables has for each variable the paths in the answer of the fields that use it.
	variables map[string][][]string
}

func (q *Query) usageOf(selections ast.SelectionSet) *usage {
	used := &usage{document: q.document, variables: map[string][][]string{}}
	used.walk(selections, nil)
	return used
}

func (u *usage) walk(selections ast.SelectionSet, path []string) {
	for _, selection := range selections {
		switch selection := selection.(type) {
		case *ast.Field:
			inner := append(slices.Clip(path), selection.Alias)
			u.note(selection.Arguments, selection.Directives, inner)
			u.walk(selection.SelectionSet, inner)
		case *ast.InlineFragment:
			u.note(nil, selection.Directives, path)
			u.walk(selection.SelectionSet, path)
		case *ast.FragmentSpread:
			u.note(nil, selection.Directives, path)
			if fragment := u.document.Fragments.ForName(selection.Name); fragment != nil && !slices.Contains(u.fragments, fragment) {
				u.fragments = append(u.fragments, fragment)
				u.walk(fragment.SelectionSet, path)
			}
		}
	}
}

func (u *usage) note(arguments ast.ArgumentList, directives ast.DirectiveList, path []string) {
	for _, directive := range directives {
		u.note(directive.Arguments, nil, path)
	}
	for _, argument := range arguments {
		u.noteValue(argument.Value, path)
	}
}

func (u *usage) noteValue(value *ast.Value, path []string) {
	if value.Kind == ast.Variable {
		u.variables[value.Raw] = append(u.variables[value.Raw], path)
	}
	for _, child := range value.Children {
		u.noteValue(child.Value, path)
	}
}

// pagedPath returns where in an answer the list is that takes the cursor.
func (q *Query) pagedPath() ([]string, error) {
	paths := q.usageOf(q.operation.SelectionSet).variables[cursorVariable]
	if len(paths) != 1 {
		return nil, errNotPaged
	}
	return paths[0], nil
}

// with returns a query of other selections, with those of q's fragments and variables that they use.
func (q *Query) with(kind ast.Operation, selections ast.SelectionSet) *Query {
	used := q.usageOf(selections)
	operation := &ast.OperationDefinition{Operation: kind, Name: q.operation.Name, SelectionSet: selections}
	for _, variable := range q.operation.VariableDefinitions {
		if used.variables[variable.Variable] != nil {
			operation.VariableDefinitions = append(operation.VariableDefinitions, variable)
		}
	}
	document := &ast.QueryDocument{Operations: ast.OperationList{operation}, Fragments: used.fragments}
	var text strings.Builder
	formatter.NewFormatter(&text).FormatQueryDocument(document)
	return &Query{Variables: q.Variables, text: text.String(), document: document, operation: operation}
}
