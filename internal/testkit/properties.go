package testkit

import (
	"flag"
	"strconv"
)

// Reporter is what a test and one case of a property have in common.
type Reporter interface {
	Helper()
	Fatalf(format string, args ...any)
}

// SeedProperties, called from TestMain, makes a package's property tests try the same cases on
// every run. The flags -rapid.seed and -rapid.checks still choose others.
func SeedProperties(cases int) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": strconv.Itoa(cases), "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
}
