package glob_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/glob"
)

func TestListsAreReadAsTheyWereMeant(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]string{
		"latest,v*":                "latest|v*",
		" {latest, v*}\r\n":        "{latest,v*}",
		"{ latest v* }, {a|b}":     "{latest,v*}|{a,b}",
		"v1{,-rc}":                 "v1{,-rc}",
		"@corp/*, @acme/*":         "@corp/*|@acme/*",
		"@corp @acme/":             "@corp/*|@acme/*",
		"\ufeff\"a\";\u00a0‘b’":    "a|b",
		"other@<2.0.0":             "other@<2.0.0",
		"other@ >= 1.2, < 2 lib":   "other@>=1.2 <2|lib",
		"@a/b@1.0.0 || ^2.1, 7zip": "@a/b@1.0.0|@a/b@^2.1|7zip",
		"lib@>=3 || <1":            "lib@>=3|lib@<1",
		"lib@<2 >=1":               "lib@<2 >=1",
		" , ":                      "",
	} {
		got := glob.Split([]string{typed})
		if strings.Join(got, "|") != want || !slices.Equal(glob.Split(got), got) {
			t.Errorf("%q is read as %q and then as %q, want %q", typed, got, glob.Split(got), want)
		}
	}
}

func TestWhatWouldMatchNothingIsRefused(t *testing.T) {
	t.Parallel()
	for _, pattern := range []string{"", "^v.*$", `v\d+`, "(a)", "!latest", "<2.0", "~1.2", "lib@1.0", "a}", "{a", "v%", "v.*", ".*", "v[0-9]+", "-"} {
		if glob.Check(pattern) == nil {
			t.Errorf("%q passes", pattern)
		}
	}
	for _, pattern := range []string{"v*", "[!a-z]*", "{@a/*,@b/*}", "com.acme:*", "1.0+build", "sha256:5b0d*"} {
		if err := glob.Check(pattern); err != nil {
			t.Error(err)
		}
	}
}
