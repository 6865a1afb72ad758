package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/purser-registry/purser/internal/testkit"
)

func TestSchemaReferenceIsCurrent(t *testing.T) {
	t.Parallel()
	var sources []*ast.Source
	for _, file := range testkit.Must(filepath.Glob("../../graph/*.graphql"))(t) {
		sources = append(sources, &ast.Source{Name: file, Input: string(testkit.Must(os.ReadFile(file))(t))})
	}
	page := schemaPage{schema: testkit.Must(gqlparser.LoadSchema(sources...))(t)}
	page.paragraph("# GraphQL schema")
	page.paragraph("Start at [Query](#query) to read, or at [Mutation](#mutation) to make a change. The other types follow by name.\n" +
		"[GraphQL](graphql.md) explains how to send a request, and has recipes.")
	definitions := []*ast.Definition{page.schema.Query, page.schema.Mutation, page.schema.Subscription}
	for _, name := range slices.Sorted(maps.Keys(page.schema.Types)) {
		if definition := page.schema.Types[name]; !definition.BuiltIn && !slices.Contains(definitions, definition) {
			definitions = append(definitions, definition)
		}
	}
	for _, definition := range definitions {
		page.describe(definition)
	}
	page.check(t, "docs/schema.md")
}

type schemaPage struct {
	referencePage
	schema *ast.Schema
}

func (p *schemaPage) describe(definition *ast.Definition) {
	p.paragraph("## " + definition.Name)
	p.paragraph(prose(definition.Description))
	var fields, values [][]string
	for _, field := range definition.Fields {
		if strings.HasPrefix(field.Name, "__") {
			continue
		}
		meaning := []string{prose(field.Description)}
		for _, argument := range field.Arguments {
			line := fmt.Sprintf("• %s: %s. %s", code(argument.Name), p.typeOf(argument.Type, argument.DefaultValue), prose(argument.Description))
			meaning = append(meaning, strings.TrimSuffix(line, ". "))
		}
		fields = append(fields, []string{code(field.Name), p.typeOf(field.Type, field.DefaultValue), strings.TrimPrefix(strings.Join(meaning, "<br>"), "<br>")})
	}
	for _, value := range definition.EnumValues {
		values = append(values, []string{code(value.Name), prose(value.Description)})
	}
	p.table([]string{"Field", "Type", "Meaning and arguments"}, fields)
	p.table([]string{"Value", "Meaning"}, values)
}

// typeOf links to the type's section, if it has one.
func (p *schemaPage) typeOf(kind *ast.Type, fallback *ast.Value) string {
	text := code(kind.String())
	if !p.schema.Types[kind.Name()].BuiltIn {
		text = fmt.Sprintf("[%s](#%s)", text, strings.ToLower(kind.Name()))
	}
	if fallback != nil {
		text += " = " + code(fallback.String())
	}
	return text
}
