package cargo

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/glob"
	"github.com/purser-registry/purser/internal/semantic"
)

const (
	maxNameLength    = 64
	maxVersionLength = 150
	// maxVaried is how many separators a name may have for an upstream to be asked for every mix of them.
	maxVaried = 4
)

var namePattern = regexp.MustCompile(`^\w[\w-]*$`)

// isName also admits a digit or an underscore first, which other registries may.
func isName(name string) bool { return len(name) <= maxNameLength && namePattern.MatchString(name) }

func errName(name string) error {
	return fault.New(fault.Invalid, "%.80q is not a crate's name: use up to %d ASCII letters, digits, - and _, with a letter first", name, maxNameLength)
}

// canonical returns the one spelling of a name that storage and guards see.
func canonical(name string) string { return strings.ReplaceAll(strings.ToLower(name), "_", "-") }

// spellings returns the names under which an upstream's index may have a crate, with the likely ones first.
func spellings(pkg string, likely ...string) (all []string) {
	mixes := []string{pkg}
	for i := 0; i < len(pkg) && strings.Count(pkg, "-") <= maxVaried; i++ {
		for _, each := range mixes {
			if pkg[i] == '-' {
				mixes = append(mixes, each[:i]+"_"+each[i+1:])
			}
		}
	}
	for _, each := range slices.Concat(likely, []string{pkg, strings.ReplaceAll(pkg, "-", "_")}, mixes) {
		if each = strings.ToLower(each); canonical(each) == pkg && !slices.Contains(all, each) {
			all = append(all, each)
		}
	}
	return all
}

// folderOf keeps the name's case, as a download's {prefix} does.
func folderOf(name string) string {
	switch len(name) {
	case 0, 1, 2:
		return fmt.Sprint(len(name))
	case 3:
		return "3/" + name[:1]
	}
	return name[:2] + "/" + name[2:4]
}

func indexPath(name string) string { return strings.ToLower(folderOf(name) + "/" + name) }

func fileName(name, version string) string { return name + "-" + version + ".crate" }

// nameIn returns a crate's name as it was published.
func nameIn(file, version string) string { return strings.TrimSuffix(file, fileName("", version)) }

// parseVersion returns Invalid. Versions that differ only in their build metadata have one sort key.
func parseVersion(text string) (*catalog.NewVersion, error) {
	if len(text) <= maxVersionLength {
		if parsed, err := semver.StrictNewVersion(text); err == nil && parsed.String() == text {
			return &catalog.NewVersion{Name: text, Identity: catalog.Sealed, SortKey: semantic.SortKey(parsed), Prerelease: parsed.Prerelease() != ""}, nil
		}
	}
	return nil, fault.New(fault.Invalid, "%.160q is not a SemVer version such as 1.2.3, of up to %d characters", text, maxVersionLength)
}

func withoutBuild(version string) string {
	public, _, _ := strings.Cut(version, "+")
	return public
}

func checkPattern(pattern string, _ bool) error {
	if name, _ := glob.CutVersion(pattern); strings.ContainsAny(name, "=<>:/") {
		return fmt.Errorf("%q would match nothing; write a crate's name, and any version after an @, as in serde@1.0.200", pattern)
	} else if canonical(name) != name {
		return fmt.Errorf("%q would match nothing, since names are compared in lower case and with dashes; write %s", pattern, canonical(name)+pattern[len(name):])
	}
	return nil
}
