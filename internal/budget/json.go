package budget

import "github.com/purser-registry/purser/internal/fault"

const (
	// MaxItems bounds one object or array. The largest real ones are lists of versions or tags.
	MaxItems = 200_000
	// MaxDepth is twice that of any tree of dependencies, in which each level is two objects.
	MaxDepth = 256
)

// ErrTooManyItems is the error past MaxItems.
var ErrTooManyItems = fault.New(fault.Invalid, "the JSON has an object or an array with more than the limit of %d items", MaxItems)

// CheckJSON returns Invalid for a document that is nested too deeply, or has too many items in one
// object or array. It builds nothing, and leaves the syntax to the parser.
func CheckJSON(body []byte) error {
	var commas [MaxDepth + 1]int32
	depth := 0
	for i := 0; i < len(body); i++ {
		switch body[i] {
		case '"':
			for i++; i < len(body) && body[i] != '"'; i++ {
				if body[i] == '\\' {
					i++
				}
			}
		case '{', '[':
			if depth++; depth > MaxDepth {
				return fault.New(fault.Invalid, "the JSON is nested past the limit of %d levels", MaxDepth)
			}
			commas[depth] = 0
		case '}', ']':
			depth = max(depth-1, 0)
		case ',':
			if commas[depth]++; commas[depth] >= MaxItems {
				return ErrTooManyItems
			}
		}
	}
	return nil
}
