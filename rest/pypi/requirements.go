package pypi

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"deps.dev/util/semver"

	"github.com/purser-registry/purser/internal/catalog"
)

func dependencyRules() *catalog.DependencyRules {
	return &catalog.DependencyRules{
		ParseRange: parseRange,
		Reread:     func(_ string, metadata, _ []byte) []catalog.Requirement { return decodeRecord(metadata).requirements() },
	}
}

// requirements holds those of every extra and platform, but none that is fetched from a URL.
func (r record) requirements() (all []catalog.Requirement) {
	for _, each := range r.Dependencies {
		if !strings.HasPrefix(each.Range, "@") {
			all = append(all, catalog.Requirement{Name: each.Name, Range: strings.ReplaceAll(each.Range, " ", "")})
		}
	}
	return all
}

var (
	clausePattern  = regexp.MustCompile(`^(===?|!=|~=|[<>]=?)(.+?)(\.\*)?$`)
	releasePattern = regexp.MustCompile(`^\d+(\.\d+)*`)
)

// parseRange admits a prerelease as pip does: if a clause names one, or else if there is nothing better.
func parseRange(text string) catalog.Range {
	var clauses []func(*reading) bool
	var takesPrereleases bool
	var keyPrefix []byte
	for clause := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
		match := clausePattern.FindStringSubmatch(clause)
		if match == nil {
			return catalog.Range{}
		}
		bound := parseVersion(match[2])
		holds := parseClause(match[1], bound, match[3])
		if holds == nil {
			return catalog.Range{}
		}
		if strings.HasPrefix(match[1], "==") && match[3] == "" {
			// A local part, which an exact version may leave open, comes last in a key.
			keyPrefix = bound.SortKey
		}
		clauses, takesPrereleases = append(clauses, holds), takesPrereleases || bound.Prerelease && match[1] != "!="
	}
	return catalog.Range{KeyPrefix: keyPrefix, Fit: func(candidate *catalog.Candidate) catalog.Fit {
		version, known := candidate.Parsed.(*reading)
		if !known {
			version = readCandidate(candidate.Name)
			candidate.Parsed = version
		}
		switch {
		case version == nil:
			return catalog.Unsure
		case slices.ContainsFunc(clauses, func(holds func(*reading) bool) bool { return !holds(version) }):
			return catalog.Excluded
		case candidate.Prerelease && !takesPrereleases:
			return catalog.LastResort
		}
		return catalog.Admitted
	}}
}

// reading is a version whole, without its local part, and as its release's numbers alone.
type reading struct {
	sortKey         []byte
	public, release *semver.Version
}

// readCandidate returns nil for a version with an epoch, which the library's open ranges do not reach.
func readCandidate(name string) *reading {
	withoutLocal, _, _ := strings.Cut(name, "+")
	public, publicErr := semver.PyPI.Parse(withoutLocal)
	release, releaseErr := semver.PyPI.Parse(releasePattern.FindString(name))
	if publicErr != nil || releaseErr != nil || strings.Contains(name, "!") {
		return nil
	}
	return &reading{upstreamVersion(name).SortKey, public, release}
}

// parseClause returns nil for one that it cannot read. It words each so that the library reads it as PEP 440 does.
func parseClause(operator string, bound *catalog.NewVersion, wildcard string) func(*reading) bool {
	switch {
	case bound == nil, strings.Contains(bound.Name, "!"):
		return nil
	case operator == "!=":
		if equal := parseClause("==", bound, wildcard); equal != nil {
			return func(version *reading) bool { return !equal(version) }
		}
		return nil
	case operator == "===", operator == "==" && strings.Contains(bound.Name, "+"):
		return func(version *reading) bool { return bytes.Equal(version.sortKey, bound.SortKey) }
	case operator == ">" && bound.Prerelease:
		if from, other := parseClause(">=", bound, wildcard), parseClause("!=", bound, wildcard); from != nil && other != nil {
			return func(version *reading) bool { return from(version) && other(version) }
		}
		return nil
	}
	text := operator + bound.Name + wildcard
	if operator == "<" && !bound.Prerelease {
		// The prereleases of 2.0 are not below it.
		text += ".dev0"
	}
	constraint, err := semver.PyPI.ParseConstraint(text)
	if err != nil {
		return nil
	} else if wildcard != "" {
		return func(version *reading) bool { return constraint.MatchVersionPrerelease(version.release) }
	}
	return func(version *reading) bool { return constraint.MatchVersionPrerelease(version.public) }
}
