package npm

import (
	"github.com/purser-registry/purser/internal/fault"
)

// withDeprecation returns a version's manifest with a message, or for nil without one.
func withDeprecation(metadata []byte, message *string) ([]byte, error) {
	manifest := parseObject(string(metadata))
	switch {
	case message == nil && !manifest.has("deprecated"):
		return metadata, nil
	case message == nil:
		manifest.remove("deprecated")
	case *message == "", len(*message) > maxDeprecationLength:
		return nil, fault.New(fault.Invalid, "npm needs a message of 1 to %d bytes", maxDeprecationLength)
	default:
		manifest.set("deprecated", encode(*message))
	}
	return []byte(manifest.String()), nil
}
