// Package glob turns the patterns that users write into regular expressions that mean the same
// in Go and in PostgreSQL.
//
// A pattern matches a whole name. * is any run of characters, slashes included; ? is any one;
// [a-z] and [!a-z] are classes; {a,b} is either.
package glob

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const maxLength = 256

// Expression returns the anchored regular expression for a pattern.
func Expression(pattern string) (string, error) {
	if pattern == "" || len(pattern) > maxLength {
		return "", fmt.Errorf("a pattern has 1 to %d characters", maxLength)
	}
	var out strings.Builder
	braces := 0
	for rest := pattern; rest != ""; {
		char := rest[:1]
		rest = rest[1:]
		switch {
		case char == "*":
			out.WriteString(".*")
		case char == "?":
			out.WriteString(".")
		case char == "[":
			members, after, closed := strings.Cut(rest, "]")
			members, negated := strings.CutPrefix(members, "!")
			if !closed || !class.MatchString(members) {
				return "", fmt.Errorf("the pattern %q needs letters, digits or ranges between [ and ]", pattern)
			}
			if negated {
				members = "^" + members
			}
			out.WriteString("[" + members + "]")
			rest = after
		case char == "{":
			braces++
			out.WriteString("(?:")
		case char == "," && braces > 0:
			out.WriteString("|")
		case char == "}" && braces > 0:
			braces--
			out.WriteString(")")
		default:
			out.WriteString(regexp.QuoteMeta(char))
		}
	}
	if braces > 0 {
		return "", fmt.Errorf("the pattern %q has a { without a }", pattern)
	}
	expression := "^" + out.String() + "$"
	if _, err := regexp.Compile(expression); err != nil || strings.ContainsRune(pattern, 0) {
		return "", errors.New("the pattern has a range that runs backwards, or is not plain text")
	}
	return expression, nil
}

// Literal returns a text that every name that matches a pattern holds. It may be empty.
func Literal(pattern string) (longest string) {
	if end := strings.IndexAny(pattern, "[{"); end >= 0 {
		pattern = pattern[:end]
	}
	for piece := range strings.FieldsFuncSeq(pattern, func(r rune) bool { return r == '*' || r == '?' }) {
		if len(piece) > len(longest) {
			longest = piece
		}
	}
	return longest
}

// A dash may only make a range or come last, where both engines read it alike.
var class = regexp.MustCompile(`^(?:[A-Za-z0-9]-[A-Za-z0-9]|[A-Za-z0-9._+])+-?$`)

// Set is a list of patterns, of which any may match. The zero Set matches nothing.
type Set struct {
	expression *regexp.Regexp
}

// Compile returns the Set of the given patterns.
func Compile(patterns ...string) (Set, error) {
	if len(patterns) == 0 {
		return Set{}, nil
	}
	expressions := make([]string, len(patterns))
	for i, pattern := range patterns {
		var err error
		if expressions[i], err = Expression(pattern); err != nil {
			return Set{}, err
		}
	}
	// Without (?s), Go alone would stop a wildcard at a line break.
	expression, err := regexp.Compile("(?s)" + strings.Join(expressions, "|"))
	return Set{expression}, err
}

// CompileValid is Compile that leaves out what is no pattern.
func CompileValid(patterns ...string) Set {
	set, _ := Compile(slices.DeleteFunc(slices.Clone(patterns), func(pattern string) bool {
		_, err := Expression(pattern)
		return err != nil
	})...)
	return set
}

// Match reports whether any pattern matches name.
func (s Set) Match(name string) bool {
	return s.expression != nil && s.expression.MatchString(name)
}

// SQL returns the expression for PostgreSQL's ~ operator, or nil for the empty set.
func (s Set) SQL() *string {
	if s.expression == nil {
		return nil
	}
	return new(s.expression.String())
}
