package graph

import (
	"reflect"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/purser-registry/purser/internal/fault"
)

// checkValue returns Invalid for what the validator lets through and no service could use: text
// with a NUL, which PostgreSQL cannot hold, and a variable's enum value in the wrong case.
func checkValue(schema *ast.Schema, name string, of *ast.Type, value any) error {
	definition := schema.Types[of.Name()]
	// By reflection, since the validator turns a single value into a list of its own Go type.
	switch given := reflect.ValueOf(value); given.Kind() {
	case reflect.String:
		if strings.ContainsRune(given.String(), 0) {
			return fault.InvalidField(name, "%s holds a NUL character", name)
		}
		if definition.Kind == ast.Enum && definition.EnumValues.ForName(given.String()) == nil {
			return fault.InvalidField(name, "%.40q is not a valid %s; its values are in capitals", value, definition.Name)
		}
	case reflect.Slice:
		for _, item := range given.Seq2() {
			if err := checkValue(schema, name, of, item.Interface()); err != nil {
				return err
			}
		}
	case reflect.Map:
		object, _ := value.(map[string]any)
		for _, field := range definition.Fields {
			if err := checkValue(schema, field.Name, field.Type, object[field.Name]); err != nil {
				return err
			}
		}
	}
	return nil
}
