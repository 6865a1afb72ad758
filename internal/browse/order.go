package browse

import (
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/fault"
)

// key is an expression that is never null, with its SQL type.
type key struct{ expression, sqlType string }

func textKey(expression string) key   { return key{expression, "text"} }
func numberKey(expression string) key { return key{expression, "bigint"} }
func timeKey(expression string) key   { return key{expression, "timestamptz"} }

// order sorts a list by keys that together are unique within one parent.
type order struct {
	// name goes into cursors, so that one from another order is refused.
	name       string
	keys       []key
	descending bool
	// indexed says that an index has each parent's rows in this order.
	indexed bool
}

// orders holds a list's orders by what they sort on, such as NAME.
type orders map[string]order

// named returns the order with a name such as NAME_DESC.
func (o orders) named(name string) (order, error) {
	by, direction, _ := strings.Cut(name, "_")
	chosen, known := o[by]
	if !known {
		return order{}, fault.InvalidField("orderBy", "this list has no order %.40q", name)
	}
	chosen.name, chosen.descending = name, direction == "DESC"
	return chosen, nil
}

func (o order) join(format func(int, key) string) string {
	parts := make([]string, len(o.keys))
	for i, each := range o.keys {
		parts[i] = format(i, each)
	}
	return strings.Join(parts, ", ")
}

func (o order) clause() string {
	if len(o.keys) == 0 {
		return ""
	}
	direction := " ASC"
	if o.descending {
		direction = " DESC"
	}
	return "ORDER BY " + o.join(func(_ int, k key) string { return k.expression + direction })
}

// position selects a row's keys as text, from which the database reads each back exactly.
func (o order) position() string {
	return "ARRAY[" + o.join(func(_ int, k key) string { return "(" + k.expression + ")::text" }) + "]::text[]"
}

// separator is the one character that no text in the database holds.
const separator = "\x00"

func (o order) cursor(position []string) string {
	return base64.RawURLEncoding.EncodeToString([]byte(o.name + separator + strings.Join(position, separator)))
}

// positionIn undoes cursor.
func (o order) positionIn(cursor string) ([]string, error) {
	decoded, err := base64.RawURLEncoding.DecodeString(cursor)
	parts := strings.Split(string(decoded), separator)
	if err != nil || parts[0] != o.name || len(parts) != 1+len(o.keys) {
		return nil, errBadCursor()
	}
	return parts[1:], nil
}

// following returns the condition for the rows past a cursor.
func (o order) following(cursor string, args pgx.NamedArgs) (string, error) {
	if cursor == "" {
		return "true", nil
	}
	position, err := o.positionIn(cursor)
	if err != nil {
		return "", err
	}
	comparison := ">"
	if o.descending {
		comparison = "<"
	}
	values := o.join(func(i int, k key) string {
		name := fmt.Sprintf("after_%d", i)
		args[name] = position[i]
		return "@" + name + "::text::" + k.sqlType
	})
	return fmt.Sprintf("(%s) %s (%s)", o.join(func(_ int, k key) string { return k.expression }), comparison, values), nil
}

func errBadCursor() error {
	return fault.InvalidField("after", "the cursor is not an endCursor of this list in this order")
}
