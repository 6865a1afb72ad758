package graph

import (
	"cmp"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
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
	// maxPairs lets a hundred fragments each ask for the same ID.
	maxPairs = 5000
	// An alias is repeated for each item of a list, and nothing meters __typename as a query runs.
	maxAliasLength     = 64
	maxTypenameAliases = 10
	// maxCost is the most items that a query could return if every page were full. It refuses what
	// makes no sense; since nested pages are seldom full, maxValues is what bounds the work.
	maxCost   = 10_000_000
	maxValues = 500_000
	// bytesPerValue makes a long text, a README for one, count as many values.
	bytesPerValue = 64
	// An answer of more than smallAnswer values is made under the budget for parsing.
	smallAnswer = 32_000
	// maxResolvers keeps one request from taking all the database's connections.
	maxResolvers = 4
	maxDuration  = time.Minute
)

// checkDocument returns Invalid for a document that would be too much to validate, which compares in pairs
// the fields that have one place in the answer. One that cannot be parsed is left for the executor to describe.
func checkDocument(query string) error {
	document, err := parser.ParseQueryWithTokenLimit(&ast.Source{Input: query}, maxTokens)
	if err != nil {
		return nil //nolint:nilerr // as above
	}
	var roots []ast.SelectionSet
	for _, operation := range document.Operations {
		roots = append(roots, operation.SelectionSet)
	}
	for _, fragment := range document.Fragments {
		roots = append(roots, fragment.SelectionSet)
	}
	length, found := 0, overlaps{fragments: document.Fragments, open: map[string]bool{}}
	for _, root := range roots {
		if length += lengthOf(root); length > maxFields {
			return errTooManyFields()
		}
	}
	for _, root := range roots {
		if err := found.walk(root, answerPlace{}); err != nil {
			return err
		}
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

// overlaps counts the pairs of fields that have one place, with fragments expanded.
type overlaps struct {
	fragments    ast.FragmentDefinitionList
	open         map[string]bool
	steps, pairs int
}

// answerPlace holds the fields of one object of the answer, by their alias.
type answerPlace map[string]*answerField

type answerField struct {
	count  int
	inside answerPlace
}

func (o *overlaps) walk(selections ast.SelectionSet, in answerPlace) (err error) {
	for _, selection := range selections {
		if o.steps++; o.steps > maxDepth*maxFields {
			return errTooManyFields()
		}
		switch selection := selection.(type) {
		case *ast.Field:
			field := cmp.Or(in[selection.Alias], &answerField{inside: answerPlace{}})
			if in[selection.Alias], o.pairs, field.count = field, o.pairs+field.count, field.count+1; o.pairs > maxPairs {
				return fault.InvalidField("query", "the query asks for the same fields too often: it has more than the limit of %d pairs of them", maxPairs)
			}
			err = o.walk(selection.SelectionSet, field.inside)
		case *ast.InlineFragment:
			err = o.walk(selection.SelectionSet, in)
		case *ast.FragmentSpread:
			if fragment := o.fragments.ForName(selection.Name); fragment != nil && !o.open[fragment.Name] {
				o.open[fragment.Name] = true
				err = o.walk(fragment.SelectionSet, in)
				delete(o.open, fragment.Name)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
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
			err = m.walk(selection.SelectionSet, depth, parents)
		case *ast.FragmentSpread:
			err = m.walk(selection.Definition.SelectionSet, depth, parents)
		}
		if err != nil {
			return err
		}
	}
	return nil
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
