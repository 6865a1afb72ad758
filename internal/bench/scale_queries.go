package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/formatter"
	"github.com/vektah/gqlparser/v2/parser"
)

// uiQueries is the text of all the UI's queries, so that a list is measured with what its page selects.
type uiQueries string

func readUIQueries() (uiQueries, error) {
	var all []byte
	err := filepath.WalkDir("web/src", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".graphql" {
			return err
		}
		text, err := os.ReadFile(path)
		all = append(all, text...)
		return err
	})
	return uiQueries(all), err
}

// named returns one query with the fragments that it uses, after edit, if set, has seen each of its own fields.
func (u uiQueries) named(name string, edit func(*ast.Field)) (string, error) {
	all, err := parser.ParseQuery(&ast.Source{Input: string(u)})
	if err != nil {
		return "", err
	}
	query := all.Operations.ForName(name)
	if query == nil {
		return "", fmt.Errorf("the UI has no query %s", name)
	}
	chosen := &ast.QueryDocument{Operations: ast.OperationList{query}}
	var visit func(ast.SelectionSet)
	visit = func(selections ast.SelectionSet) {
		for _, selection := range selections {
			switch each := selection.(type) {
			case *ast.Field:
				if edit != nil {
					edit(each)
				}
				visit(each.SelectionSet)
			case *ast.FragmentSpread:
				if chosen.Fragments.ForName(each.Name) == nil {
					chosen.Fragments = append(chosen.Fragments, all.Fragments.ForName(each.Name))
					visit(all.Fragments.ForName(each.Name).SelectionSet)
				}
			}
		}
	}
	visit(query.SelectionSet)
	var text strings.Builder
	formatter.NewFormatter(&text, formatter.WithIndent("")).FormatQueryDocument(chosen)
	return text.String(), nil
}

// skimming turns the list that a query pages through into one that gives only its cursors, far apart.
func skimming(field *ast.Field) {
	const stride = 250
	if field.Arguments.ForName("after") == nil {
		return
	}
	field.Arguments = append(slices.DeleteFunc(field.Arguments, func(a *ast.Argument) bool { return a.Name == "first" }),
		&ast.Argument{Name: "first", Value: &ast.Value{Kind: ast.IntValue, Raw: strconv.Itoa(stride)}})
	field.SelectionSet = ast.SelectionSet{&ast.Field{Name: "pageInfo", SelectionSet: ast.SelectionSet{
		&ast.Field{Name: "hasNextPage"}, &ast.Field{Name: "endCursor"},
	}}}
}
