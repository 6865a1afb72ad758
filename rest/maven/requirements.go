package maven

import (
	"cmp"
	"slices"
	"strings"

	"deps.dev/util/semver"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/semantic"
)

func dependencyRules() *catalog.DependencyRules {
	return &catalog.DependencyRules{ParseRange: parseRange, Reread: reread, RereadSuffix: ".pom"}
}

// requirements returns what a client reads or fetches along with the POM of a version. A dependency without a version has
// it from dependencyManagement, here or in a parent or a BOM, whose own requirements then hold it.
func (p *pom) requirements(version string) (all []catalog.Requirement) {
	own := *p
	own.Version = version
	expand := own.expander()
	declared := slices.Concat([]dependency{{GroupID: p.ParentGroupID, ArtifactID: p.ParentArtifactID, Version: p.ParentVersion}},
		p.Dependencies, p.Managed, p.ProfileDependencies, p.ProfileManaged)
	if moved := p.Relocation; moved != nil {
		declared = append(declared, dependency{
			GroupID: cmp.Or(moved.GroupID, "${project.groupId}"), ArtifactID: cmp.Or(moved.ArtifactID, p.ArtifactID), Version: cmp.Or(moved.Version, version),
		})
	}
	for _, each := range declared[:min(len(declared), catalog.MaxRequirements)] {
		group, wanted := expand(each.GroupID, maxFieldLength), expand(each.Version, maxFieldLength)
		if placeholder.MatchString(group) {
			// A parent defines it, and most likely as the project's own.
			group = expand("${project.groupId}", maxFieldLength)
		}
		if wanted != "" && expand(each.Scope, maxFieldLength) != "test" {
			all = append(all, catalog.Requirement{Name: group + ":" + expand(each.ArtifactID, maxFieldLength), Range: wanted})
		}
	}
	return all
}

// reread goes by the POM, since the version's record lacks its parent and what it manages.
func reread(version string, metadata, file []byte) []catalog.Requirement {
	if project, err := parsePOM("the POM", file); err == nil {
		return project.requirements(version)
	}
	var all []catalog.Requirement
	for _, each := range decodeRecord[versionRecord](metadata).Dependencies {
		if each.Kind != "DEVELOPMENT" && each.Range != "" {
			all = append(all, catalog.Requirement{Name: each.Name, Range: each.Range})
		}
	}
	return all
}

// parseRange also reads the dynamic versions that Gradle writes into POMs.
func parseRange(text string) catalog.Range {
	admitting := func(admits func(*catalog.Candidate) bool) catalog.Range {
		return catalog.Range{Fit: func(candidate *catalog.Candidate) catalog.Fit { return catalog.AdmittedIf(admits(candidate)) }}
	}
	switch {
	case text == "", strings.Contains(text, "${"):
		return catalog.Range{}
	case text == "LATEST", text == "RELEASE", strings.HasPrefix(text, "latest."):
		return admitting(func(candidate *catalog.Candidate) bool {
			return !candidate.Prerelease || text == "LATEST" || text == "latest.integration"
		})
	case strings.HasSuffix(text, "+"):
		return admitting(func(candidate *catalog.Candidate) bool { return strings.HasPrefix(candidate.Name, text[:len(text)-1]) })
	case !strings.ContainsAny(text, "[](),"):
		return pin(text)
	}
	constraint, err := semver.Maven.ParseConstraint(strings.ReplaceAll(text, " ", ""))
	if err != nil || constraint.IsSimple() && !strings.HasPrefix(text, "[") {
		return catalog.Range{}
	} else if only := strings.Trim(text, "[] "); !strings.Contains(only, ",") && trailingBuild.MatchString(only) {
		return pin(only)
	}
	return semantic.Matching(semver.Maven, func(_ *catalog.Candidate, version *semver.Version) catalog.Fit {
		return catalog.AdmittedIf(constraint.MatchVersionPrerelease(version))
	})
}

// pin is for a soft version, which a client fetches as it is written. One with a timestamp is a build of a snapshot.
func pin(version string) catalog.Range {
	match := trailingBuild.FindStringSubmatchIndex(version)
	if match == nil {
		return catalog.Range{Pin: version}
	}
	lead := version[:match[3]]
	pinned, _, _ := cutBuild(version[len(lead):])
	return catalog.Range{Pin: lead + snapshotWord, Build: pinned.key()}
}
