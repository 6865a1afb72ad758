package resttest

import (
	"strings"

	"github.com/purser-registry/purser/internal/catalog"
)

// Admits says which of some versions a range admits, as in "1.0 (2.0rc1) 3!0?" with a last resort and an unsure one.
// Any other kind of range is "pin NAME", with its build, "tag NAME" or "unreadable".
func Admits(wanted catalog.Range, versions []*catalog.Candidate) string {
	switch {
	case wanted.Pin != "":
		return strings.TrimSpace("pin " + wanted.Pin + " " + wanted.Build)
	case wanted.Tag != "":
		return "tag " + wanted.Tag
	case wanted.Fit == nil:
		return "unreadable"
	}
	var names []string
	for _, each := range versions {
		switch wanted.Fit(each) {
		case catalog.Excluded:
		case catalog.LastResort:
			names = append(names, "("+each.Name+")")
		case catalog.Admitted:
			names = append(names, each.Name)
		case catalog.Unsure:
			names = append(names, each.Name+"?")
		}
	}
	return strings.Join(names, " ")
}
