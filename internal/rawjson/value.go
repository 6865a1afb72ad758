// Package rawjson reads and edits JSON without decoding it. A struct would refuse the odd types in
// real manifests, and a map would reorder members whose order has meaning.
package rawjson

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/purser-registry/purser/internal/budget"
)

// Value is valid JSON as it was written. Nil is a value that is not there.
type Value []byte

// newDecoder takes what JavaScript does.
func newDecoder(from io.Reader) *jsontext.Decoder {
	return jsontext.NewDecoder(from, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// Of returns the JSON of plain data, for which encoding cannot fail. Escaping HTML could make a text six times as long.
func Of(data any) Value {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(data)
	return bytes.TrimSuffix(encoded.Bytes(), []byte("\n"))
}

// MarshalJSON lets a value be part of such data.
func (v Value) MarshalJSON() ([]byte, error) { return json.RawMessage(v).MarshalJSON() }

// CheckObject refuses a text that is not a JSON object within the budget's limits.
func CheckObject(text []byte) error {
	if err := budget.CheckJSON(text); err != nil {
		return err
	} else if !json.Valid(text) || !Value(text).IsObject() {
		return errors.New("it is not a JSON object")
	}
	return nil
}

// IsObject reports whether the value is one.
func (v Value) IsObject() bool { return jsontext.Value(v).Kind() == '{' }

// Is reports whether the value is a literal, such as true.
func (v Value) Is(literal string) bool { return string(v) == literal }

// Text returns a string's text, and "" for any other value.
func (v Value) Text() string {
	if jsontext.Value(v).Kind() != '"' {
		return ""
	}
	text, _ := jsontext.AppendUnquote(nil, v) // it replaces what is not Unicode
	return string(text)
}

// inside yields an array's elements, or an object's keys and values in turn.
func (v Value) inside(yield func(Value) bool) {
	decoder := newDecoder(bytes.NewBuffer(v))
	if _, err := decoder.ReadToken(); err != nil {
		return
	}
	for kind := decoder.PeekKind(); kind != '}' && kind != ']'; kind = decoder.PeekKind() {
		read, err := decoder.ReadValue()
		if end := int(decoder.InputOffset()); err != nil || !yield(v[end-len(read):end:end]) {
			return
		}
	}
}

// Elements returns an array's elements. Null has none, and any other value stands for an array of one.
func (v Value) Elements() []Value {
	switch jsontext.Value(v).Kind() {
	case '[':
		return slices.Collect(v.inside)
	case 0, 'n':
		return nil
	}
	return []Value{v}
}

// Members yields an object's members in their order. Any other value has none.
func (v Value) Members(yield func(key string, value Value) bool) {
	v.pairs(func(key, value Value) bool { return yield(key.Text(), value) })
}

func (v Value) pairs(yield func(key, value Value) bool) {
	if !v.IsObject() {
		return
	}
	var key Value
	for each := range v.inside {
		if key == nil {
			key = each
		} else if !yield(key, each) {
			return
		} else {
			key = nil
		}
	}
}

// Map returns an object's members. Of repeated keys the last counts, as in JavaScript.
func (v Value) Map() map[string]Value { return maps.Collect(v.Members) }

// Get returns one member of Map's.
func (v Value) Get(key string) (found Value) {
	for name, value := range v.Members {
		if name == key {
			found = value
		}
	}
	return found
}

// Rewrite returns an object with what edit makes of each member. Nil leaves one out.
func (v Value) Rewrite(edit func(key string, value Value) Value) Value {
	object := append(make(Value, 0, len(v)+2), "{}"...)
	for key, value := range v.pairs {
		object = object.add(key, edit(key.Text(), value))
	}
	return object
}

// Add appends a member, unless its value is nil. Like append, it may reuse the object, which is nil or comes from this package.
func (v Value) Add(key string, value Value) Value {
	quoted, _ := jsontext.AppendQuote(nil, key)
	return v.add(quoted, value)
}

func (v Value) add(key, value Value) Value {
	if value == nil {
		return v
	} else if len(v) <= len("{}") {
		v = append(v[:0], '{')
	} else {
		v[len(v)-1] = ','
	}
	return append(append(append(append(v, key...), ':'), value...), '}')
}

// With returns an object in which a member is replaced where it stands, appended, or with nil removed.
func (v Value) With(key string, value Value) Value {
	missing := value
	object := v.Rewrite(func(name string, old Value) Value {
		if name != key {
			return old
		}
		missing = nil
		return value
	})
	return object.Add(key, missing)
}

// Filter returns an object with the members whose keys are to be kept.
func (v Value) Filter(keep func(key string) bool) Value {
	return v.Rewrite(func(key string, value Value) Value {
		if keep(key) {
			return value
		}
		return nil
	})
}

// Only returns an object with the members that have one of the keys.
func (v Value) Only(keys ...string) Value {
	return v.Filter(func(key string) bool { return slices.Contains(keys, key) })
}
