package npm

import (
	"net/url"
	"path"
	"strings"
	"unicode"

	"deps.dev/util/semver"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/semantic"
)

func dependencyRules() *catalog.DependencyRules {
	return &catalog.DependencyRules{
		ParseRange: parseRange,
		Reread:     func(_ string, metadata, _ []byte) []catalog.Requirement { return requirements(metadata) },
	}
}

// requirements returns what installing a manifest asks of a registry.
func requirements(manifest []byte) (all []catalog.Requirement) {
	for _, each := range describe(manifest).Dependencies {
		name, wanted := each.Name, strings.TrimSpace(each.Range)
		if alias, ok := strings.CutPrefix(wanted, "npm:"); ok && alias != "" {
			// A scope starts with an @ too. Yarn also writes npm:^1.0.0, without a name.
			tail, asked, versioned := strings.Cut(alias[1:], "@")
			if wanted = alias; versioned || parseRange(alias).Tag != "" || checkName(alias) == nil && strings.Contains(alias, "/") {
				name, wanted = alias[:1]+tail, asked
			}
		}
		switch packed, isTarball := tarballRequirement(name, wanted); {
		case each.Kind == "DEVELOPMENT":
		case isTarball:
			all = append(all, packed)
		case !strings.ContainsAny(wanted, ":/"):
			// What is left out comes from a folder or from Git.
			all = append(all, catalog.Requirement{Name: name, Range: wanted})
		}
	}
	return all
}

// tarballRequirement reads the URL of a tarball, which may be this registry's. The package that its path names counts,
// and failing that the name under which it is installed.
func tarballRequirement(name, address string) (catalog.Requirement, bool) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return catalog.Requirement{}, false
	}
	names := []string{name}
	if i := strings.LastIndex(parsed.Path, "/-/"); i >= 0 {
		folder, named := path.Split(parsed.Path[:i])
		if scope := path.Base(folder); strings.HasPrefix(scope, "@") {
			named = scope + "/" + named
		}
		names = []string{named, name}
	}
	for _, each := range names {
		if ref, err := parseFileName(each, path.Base(parsed.Path)); err == nil {
			return catalog.Requirement{Name: each, Range: ref.Version}, true
		}
	}
	return catalog.Requirement{}, false
}

func parseRange(text string) catalog.Range {
	if exact, err := parseVersion(text); err == nil {
		return catalog.Range{Pin: exact.Name}
	} else if _, err := parseTag(text); err == nil && unicode.IsLetter(rune(text[0])) {
		return catalog.Range{Tag: text}
	}
	constraint, err := semver.NPM.ParseConstraint(text)
	if err != nil {
		return catalog.Range{}
	}
	return semantic.Matching(semver.NPM, func(_ *catalog.Candidate, version *semver.Version) catalog.Fit {
		switch {
		case constraint.MatchVersion(version):
			return catalog.Admitted
		case text == "" || text == "*":
			// npm then takes the latest, even if that is a prerelease.
			return catalog.LastResort
		}
		return catalog.Excluded
	})
}
