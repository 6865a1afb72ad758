package graph

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/formatter"

	"github.com/purser-registry/purser/graph/generated"
	"github.com/purser-registry/purser/internal/testkit"
)

var update = flag.Bool("update", false, "at a release: store today's schema as the one that later ones must stay compatible with")

const promisedSchema = "testdata/promised.graphql"

func TestSchemaBreaksNoClient(t *testing.T) {
	t.Parallel()
	current := generated.NewExecutableSchema(generated.Config{}).Schema()
	if *update {
		var text bytes.Buffer
		formatter.NewFormatter(&text, formatter.WithoutDescription(), formatter.WithIndent("  ")).FormatSchema(current)
		testkit.Check(t, os.WriteFile(promisedSchema, text.Bytes(), 0o644))
	}
	for _, change := range breakingChanges(schemaFrom(string(testkit.Must(os.ReadFile(promisedSchema))(t))), current) {
		t.Error(change)
	}
}

func TestBreakingChangesAreTold(t *testing.T) {
	t.Parallel()
	const before = `type Query { a(n: Int = 1, in: In!): [A!]! b: Int u: U } type A implements I { e: E } type B { id: ID }
		interface I { e: E } union U = A | B enum E { X Y } input In { s: String l: [ID!] } scalar S`
	for _, c := range [][3]string{
		{"b: Int", "b: Int! c(x: Int!): S", ""}, {"in: In!", "in: In, more: Int! = 1", ""}, {"X Y", "X Y Z", ""}, {"l: [ID!]", "l: [ID] t: Int", ""},
		{"b: Int", "", "Query.b is gone"}, {"b: Int", "b: ID", "Query.b changed"}, {"[A!]!", "[A]!", "Query.a changed"}, {"[A!]!", "A!", "Query.a changed"},
		{"n: Int = 1,", "", "Query.a.n is gone"}, {"= 1", "= 2", "default of Query.a.n"}, {"in: In!", "in: In!, x: ID!", "Query.a.x is new and required"},
		{"s: String", "s: String!", "In.s changed"}, {"s: String", "s: String t: ID!", "In.t is new and required"}, {"X Y", "X", "E.Y is gone"},
		{"A | B", "A", "U no longer covers B"}, {"A implements I", "A", "I no longer covers A"}, {"scalar S", "", "S is gone"}, {"scalar S", "enum S { Z }", "S is gone"},
	} {
		got := breakingChanges(schemaFrom(before), schemaFrom(strings.Replace(before, c[0], c[1], 1)))
		if c[2] == "" && got != nil || c[2] != "" && (len(got) != 1 || !strings.Contains(got[0], c[2])) {
			t.Errorf("%q to %q: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func schemaFrom(text string) *ast.Schema { return gqlparser.MustLoadSchema(&ast.Source{Input: text}) }

// breakingChanges lists what could make a query that was valid fail, or change its answer's shape.
func breakingChanges(before, after *ast.Schema) []string {
	var found changes
	for name, was := range before.Types {
		is := after.Types[name]
		switch {
		case was.BuiltIn:
			continue
		case is == nil || is.Kind != was.Kind:
			found.add("the %s %s is gone", was.Kind, name)
			continue
		case was.Kind == ast.InputObject:
			found.inInputs(name, asArguments(was.Fields), asArguments(is.Fields))
		default:
			found.inFields(was, is)
		}
		for _, value := range was.EnumValues {
			if is.EnumValues.ForName(value.Name) == nil {
				found.add("%s.%s is gone", name, value.Name)
			}
		}
		for _, member := range before.GetPossibleTypes(was) {
			if !slices.Contains(after.GetPossibleTypes(is), after.Types[member.Name]) {
				found.add("%s no longer covers %s", name, member.Name)
			}
		}
	}
	slices.Sort(found)
	return found
}

type changes []string

func (c *changes) add(format string, args ...any) { *c = append(*c, fmt.Sprintf(format, args...)) }

func (c *changes) inFields(before, after *ast.Definition) {
	for _, was := range before.Fields {
		path := before.Name + "." + was.Name
		if is := after.Fields.ForName(was.Name); is == nil {
			c.add("%s is gone", path)
		} else if !is.Type.IsCompatible(was.Type) {
			c.add("%s changed from %s to %s", path, was.Type, is.Type)
		} else {
			c.inInputs(path, was.Arguments, is.Arguments)
		}
	}
}

func (c *changes) inInputs(parent string, before, after ast.ArgumentDefinitionList) {
	for _, was := range before {
		if is := after.ForName(was.Name); is == nil {
			c.add("%s.%s is gone", parent, was.Name)
		} else if !was.Type.IsCompatible(is.Type) {
			c.add("%s.%s changed from %s to %s", parent, was.Name, was.Type, is.Type)
		} else if was.DefaultValue != nil && was.DefaultValue.String() != is.DefaultValue.String() {
			c.add("the default of %s.%s changed", parent, was.Name)
		}
	}
	for _, is := range after {
		if before.ForName(is.Name) == nil && is.Type.NonNull && is.DefaultValue == nil {
			c.add("%s.%s is new and required", parent, is.Name)
		}
	}
}

func asArguments(fields ast.FieldList) (arguments ast.ArgumentDefinitionList) {
	for _, field := range fields {
		arguments = append(arguments, &ast.ArgumentDefinition{Name: field.Name, Type: field.Type, DefaultValue: field.DefaultValue})
	}
	return arguments
}
