package glob_test

import (
	"path"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/purser-registry/purser/internal/glob"
)

// FuzzPattern compares with path.Match, on the patterns and names that mean the same to both.
func FuzzPattern(f *testing.F) {
	f.Add("v[0-9]*.?", "v12.é")
	f.Add("{a,b{c,}}+(", "b+(")
	f.Add("[!a-]$", "^")
	f.Fuzz(func(t *testing.T, pattern, name string) {
		set, err := glob.Compile(pattern)
		if err != nil {
			return
		}
		got := set.Match(name)
		if got && utf8.ValidString(name) && !strings.Contains(name, glob.Literal(pattern)) {
			t.Errorf("it matches without %q", glob.Literal(pattern))
		}
		if strings.ContainsAny(pattern, `{!\`) || strings.Contains(name, "/") || !utf8.ValidString(name) {
			return
		}
		// A star of path.Match may end inside a character.
		if want, err := path.Match(pattern, name); err == nil && got != want && (len(name) == utf8.RuneCountInString(name) || !strings.Contains(pattern, "*")) {
			t.Errorf("got %t", got)
		}
	})
}
