package semantic

import (
	"deps.dev/util/semver"

	"github.com/purser-registry/purser/internal/catalog"
)

// Matching returns a range whose fit is given each candidate as a system of versions reads it, which it does only once.
func Matching(system semver.System, fit func(*catalog.Candidate, *semver.Version) catalog.Fit) catalog.Range {
	return catalog.Range{Fit: func(candidate *catalog.Candidate) catalog.Fit {
		if candidate.Parsed == nil {
			version, err := system.Parse(candidate.Name)
			if candidate.Parsed = version; err != nil {
				candidate.Parsed = err
			}
		}
		if version, ok := candidate.Parsed.(*semver.Version); ok {
			return fit(candidate, version)
		}
		return catalog.Unsure
	}}
}
