package glob_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/purser-registry/purser/internal/glob"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestMain(m *testing.M) {
	testkit.SeedProperties(100)
	pgtest.Main(m)
}

func TestLiteral(t *testing.T) {
	t.Parallel()
	for pattern, want := range map[string]string{"*pay*": "pay", "a?long*er": "long", "ab{cdef,g}": "ab", "[abcd]e": "", "*": ""} {
		if got := glob.Literal(pattern); got != want {
			t.Errorf("%s gives %q, want %q", pattern, got, want)
		}
	}
}

func TestMatch(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ patterns, matching, others string }{
		{"v*", "v v1.0 v/a", "av V1"},
		{"1.?", "1.0 1.é", "1x0 1. 1.00"},
		{"[0-9][!a-z]", "1A 11", "1a a1"},
		{"{main,rel-{a,b}*}", "main rel-a rel-b2", "mainrel-a rel-c"},
		{`a+(b)|\d,}`, `a+(b)|\d,}`, "ab 1"},
		{"one two", "one two", "onetwo ones"},
		{"", "", "any"},
	} {
		set, err := glob.Compile(strings.Fields(c.patterns)...)
		if err != nil {
			t.Fatal(err)
		}
		for names, want := range map[string]bool{c.matching: true, c.others: false} {
			for name := range strings.FieldsSeq(names) {
				if set.Match(name) != want {
					t.Errorf("%q on %q: got %t", c.patterns, name, !want)
				}
			}
		}
	}
}

func TestBadPatterns(t *testing.T) {
	t.Parallel()
	for _, pattern := range []string{"", "[", "[]", "[z-a]", "[[:alpha:]]", "{a,b", "a\x00", "\xff", strings.Repeat("a", 257)} {
		if _, err := glob.Compile(pattern); err == nil {
			t.Errorf("%q is accepted", pattern)
		}
	}
}

func TestPostgreSQLAgrees(t *testing.T) {
	t.Parallel()
	pool := pgtest.New(t)
	text := func(pieces ...string) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 3), func(drawn []string) string { return strings.Join(drawn, "") })
	}
	patterns := text("a", "é", "*", "?", "[a-c]", "[!a]", "[a-]", "[A-z]", "{a,}", "{,*}", ".", `\`, "(", "$", "]", "\n")
	names := rapid.SliceOfN(text("a", "B", "é", "-", ".", `\`, "(", "$", "]", "\n"), 30, 30)
	rapid.Check(t, func(r *rapid.T) {
		set, err := glob.Compile(rapid.SliceOfN(patterns, 1, 2).Draw(r, "patterns")...)
		if err != nil {
			r.Fatal(err)
		}
		tried := names.Draw(r, "names")
		var matches []bool
		if err := pool.QueryRow(t.Context(), `SELECT ARRAY(SELECT name ~ $2 FROM unnest($1::text[]) name)`, tried, set.SQL()).Scan(&matches); err != nil {
			r.Fatal(err)
		}
		for i, name := range tried {
			if set.Match(name) != matches[i] {
				r.Fatalf("%q on %q: PostgreSQL says %t", *set.SQL(), name, matches[i])
			}
		}
	})
}
