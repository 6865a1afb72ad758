package npm

import (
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
		switch ref, err := parseFileName(name, path.Base(wanted)); {
		case each.Kind == "DEVELOPMENT":
		case strings.HasPrefix(wanted, "http") && err == nil:
			// The URL of a tarball may be this registry's.
			all = append(all, catalog.Requirement{Name: name, Range: ref.Version})
		case !strings.ContainsAny(wanted, ":/"):
			// What is left out comes from a folder or from Git.
			all = append(all, catalog.Requirement{Name: name, Range: wanted})
		}
	}
	return all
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
