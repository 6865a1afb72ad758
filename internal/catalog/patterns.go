package catalog

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/Masterminds/semver/v3"

	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/glob"
)

const maxGuardPatterns = 500

// Patterns is a list of globs. It matches nothing until its repository has been saved or loaded.
type Patterns struct {
	List []string
	glob.Set
	ranges []versionRange
}

// versionRange is a pattern such as lib@<2.0.0.
type versionRange struct {
	name     glob.Set
	versions *semver.Constraints
}

var rangeSyntax = regexp.MustCompile(`^[<>=^~]|^\d+(\.\d+)?(\.[xX])+$`)

// parseRange returns nil for a pattern that is none.
func parseRange(pattern string) *versionRange {
	name, version := glob.CutVersion(pattern)
	if !rangeSyntax.MatchString(version) {
		return nil
	}
	names, nameErr := glob.Compile(name)
	versions, versionErr := semver.NewConstraint(version)
	if nameErr != nil || versionErr != nil {
		return nil
	}
	versions.IncludePrerelease = true
	return &versionRange{names, versions}
}

// compile passes over what is no pattern, which PatternProblems reports.
func (p *Patterns) compile(field string) (err error) {
	if p.List = glob.Split(p.List); len(p.List) > maxGuardPatterns {
		return fault.InvalidField(field, "a list has at most %d patterns", maxGuardPatterns)
	}
	p.ranges = nil
	for _, pattern := range p.List {
		if parsed := parseRange(pattern); parsed != nil {
			p.ranges = append(p.ranges, *parsed)
		}
	}
	p.Set = glob.CompileValid(p.List...)
	return nil
}

var leadingNumbers = regexp.MustCompile(`^v?\d+(\.\d+){0,2}`)

// MatchVersion reports whether a pattern matches the name alone, name@version or name:version.
func (p Patterns) MatchVersion(name, version string) bool {
	if len(p.List) == 0 {
		return false
	}
	return p.Match(name) || p.Match(name+"@"+version) || p.Match(name+":"+version) || slices.ContainsFunc(p.ranges, func(each versionRange) bool {
		if !each.name.Match(name) {
			return false
		}
		parsed, err := semver.NewVersion(version)
		if err != nil {
			// Such as 5.0.0.Final.
			parsed, err = semver.NewVersion(leadingNumbers.FindString(version))
		}
		return err == nil && each.versions.Check(parsed)
	})
}

func checkVersioned(pattern string) error {
	name, version := glob.CutVersion(pattern)
	if err := glob.Check(name); err != nil || version == "" || parseRange(pattern) != nil {
		return err
	} else if glob.Check(version) != nil {
		return fmt.Errorf("%q needs a pattern such as 1.* or a range such as <2.0.0 after its @", pattern)
	}
	return nil
}

// PatternProblems returns an Invalid error for each pattern in the settings that would guard nothing.
// Only one that an earlier version has saved can be there.
func (s *RepositorySettings) PatternProblems() (problems []error) {
	type list struct {
		patterns []string
		check    func(string) error
	}
	lists := map[string]list{"immutableTags": {s.ImmutableTags, glob.Check}, "sharedNames": {s.SharedNames.List, glob.Check}}
	if u := s.Upstream; u != nil {
		maps.Copy(lists, map[string]list{
			"upstream.allow": {u.Allow.List, glob.Check}, "upstream.deny": {u.Deny.List, glob.Check},
			"upstream.ageExempt": {u.AgeExempt.List, checkVersioned}, "upstream.block": {u.Block.List, checkVersioned},
		})
	}
	for _, field := range slices.Sorted(maps.Keys(lists)) {
		for _, pattern := range glob.Split(lists[field].patterns) {
			if err := lists[field].check(pattern); err != nil {
				problems = append(problems, fault.InvalidField(field, "%s: %v", field, err))
			}
		}
	}
	return problems
}

// newProblem lets a setting be changed while another has a problem, which may take time to settle.
func newProblem(before, after []error) error {
	for _, problem := range after {
		if !slices.ContainsFunc(before, func(known error) bool { return known.Error() == problem.Error() }) {
			return problem
		}
	}
	return nil
}
