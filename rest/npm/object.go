package npm

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// object is a JSON object whose members keep their order and spelling. A struct would refuse the odd
// types in real manifests, and a map would reorder exports, where order has meaning.
type object []member

type member struct {
	key string
	// rawKey and raw are JSON.
	rawKey, raw string
}

// parseObject takes valid JSON. Anything but an object has no members.
func parseObject(raw string) object {
	var members object
	if parsed := gjson.Parse(raw); parsed.IsObject() {
		for key, value := range parsed.ForEach {
			members = append(members, member{key: key.Str, rawKey: key.Raw, raw: value.Raw})
		}
	}
	return members
}

// raw returns a member's JSON, or "" if there is none. Of repeated keys the last counts, as in JavaScript.
func (o object) raw(key string) string {
	for _, each := range slices.Backward(o) {
		if each.key == key {
			return each.raw
		}
	}
	return ""
}

func (o object) has(key string) bool { return o.raw(key) != "" }

func (o object) get(key string) gjson.Result { return gjson.Parse(o.raw(key)) }

// text returns a member that is a string, and "" for any other.
func (o object) text(key string) string { return o.get(key).Str }

func (o object) child(key string) object { return parseObject(o.raw(key)) }

// add appends a member whose key is known to be new.
func (o *object) add(key, raw string) {
	*o = append(*o, member{key: key, rawKey: encode(key), raw: raw})
}

// set replaces a member where it stands, or appends it.
func (o *object) set(key, raw string) {
	if !o.has(key) {
		o.add(key, raw)
	}
	for i := range *o {
		if (*o)[i].key == key {
			(*o)[i].raw = raw
		}
	}
}

func (o *object) remove(key string) {
	*o = slices.DeleteFunc(*o, func(each member) bool { return each.key == key })
}

// only returns the members that have one of the keys.
func (o object) only(keys ...string) object {
	return slices.DeleteFunc(slices.Clone(o), func(each member) bool { return !slices.Contains(keys, each.key) })
}

// String returns the object as JSON.
func (o object) String() string {
	size := len("{}")
	for _, each := range o {
		size += len(each.rawKey) + len(each.raw) + len(":,")
	}
	var text strings.Builder
	text.Grow(size)
	text.WriteByte('{')
	for i, each := range o {
		if i > 0 {
			text.WriteByte(',')
		}
		text.WriteString(each.rawKey)
		text.WriteByte(':')
		text.WriteString(each.raw)
	}
	text.WriteByte('}')
	return text.String()
}

// encode returns the JSON of plain data, for which encoding cannot fail.
func encode(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}
