package maven

import (
	"bytes"
	"strings"
	"testing"
)

func TestSortKeysFollowMavensOrder(t *testing.T) {
	t.Parallel()
	for _, chain := range []string{
		"1-alpha-1 < 1-alpha-2 < 1-alpha-10 < 1-beta-1 < 1-M1 < 1-rc1 < 1-SNAPSHOT < 1 < 1-sp1 < 1-abc < 1-xyz < 1-1 < 1.0.1 < 1.1 < 1.9 < 1.10 < 2",
		"1 = 1.0 = 1.0.0 = 1-0 = 1. = 1-- = 1.0-ga = 1.0.Final = 1.0.RELEASE",
		"1.0-a1 = 1.0-alpha-1 = 1.0alpha1 = 1.0.ALPHA01 < 1-b1 = 1-beta-1 < 1-m3 = 1-milestone-3 < 1-cr1 = 1-rc1",
		"1.01 = 1.1 < 1.2147483648 < 1.99999999999999999999 < 99.0 < 20030203.000550",
		"1.0.0.RC1 < 1.0.0-RC2 < 1.0.0 < 2.0.0-M1 < 2.0.0.RC1",
		"1.0-rc1-SNAPSHOT < 1.0-rc1 < 1.0-rc.1 < 1.0-SNAPSHOT < 1.0 < 1.0.1-SNAPSHOT",
		"1.0 < 1.0-a < 1.0-ab < 1.0-ab-1 < 1.0-abc < 1.0-dev < 1.0-preview",
		"r03 < r09 < r10 < 1.0 < 9.4.1 < 9.4.1.v20170120 < 9.4.2 < 33.0 < 33.0-android < 33.0-jre",
		// What follows a zero, a word for release or a nested list decides on which side of the end it is.
		"1.0.alpha.1 < 1.0.rc.1 < 1 < 1.0.sp.1 < 1.0.0.1",
		"1.ga.rc.1 < 1 < 1.ga.1 < 1.sp.1",
		"1-0-rc < 1 < 1-0-sp < 1-0.1",
	} {
		terms := strings.Fields(chain)
		for i := 0; i+2 < len(terms); i += 2 {
			if got := "<=>"[1+bytes.Compare(sortKey(terms[i]), sortKey(terms[i+2]))]; got != terms[i+1][0] {
				t.Errorf("%s %c %s, want %s", terms[i], got, terms[i+2], terms[i+1])
			}
		}
	}
}
