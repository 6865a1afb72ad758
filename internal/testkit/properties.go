package testkit

import (
	"flag"
	"os"
	"strconv"
)

// Reporter is what a test and one case of a property have in common.
type Reporter interface {
	Helper()
	Fatalf(format string, args ...any)
}

// SeedProperties, called from TestMain, makes a package's property tests try the same cases on every
// run in CI, and new ones elsewhere. A failure names its seed, for the flag -rapid.seed.
func SeedProperties(cases int) {
	settings := map[string]string{"rapid.checks": strconv.Itoa(cases), "rapid.nofailfile": "true"}
	if os.Getenv("CI") != "" {
		settings["rapid.seed"] = "1"
	}
	for name, value := range settings {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
}
