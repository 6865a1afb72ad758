package helm

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/glob"
	"github.com/purser-registry/purser/internal/semantic"
)

const (
	chartSuffix      = ".tgz"
	provenanceSuffix = ".prov"

	maxNameLength    = 200
	maxVersionLength = 128
)

var namePattern = regexp.MustCompile(`^[A-Za-z0-9][\w.-]*$`)

// canonical returns a chart's name in the catalog, or Invalid.
func canonical(name string) (string, error) {
	if len(name) > maxNameLength || !namePattern.MatchString(name) {
		return "", fault.New(fault.Invalid, "%.220q is not a chart's name, which has up to %d letters, digits, dots, dashes and underscores, and starts with a letter or a digit", name, maxNameLength)
	}
	return strings.ToLower(name), nil
}

// parseVersion takes what Helm does, such as v1.2, and keeps its spelling. It returns nil for anything else.
func parseVersion(text string) *catalog.NewVersion {
	if len(text) > maxVersionLength {
		return nil
	}
	parsed, err := semver.NewVersion(text)
	if err != nil {
		return nil
	}
	// Charts that differ only in their build are common, and are versions of their own.
	return &catalog.NewVersion{Name: text, SortKey: append(append(semantic.SortKey(parsed), 0), parsed.Metadata()...), Prerelease: parsed.Prerelease() != ""}
}

// spellings lets a block of 1.2.0 cover all that Helm takes for it, such as v1.2.0 and 1.2+up3.
func spellings(version string) []string {
	parsed, err := semver.NewVersion(version)
	if err != nil {
		return []string{version}
	}
	plain, _, _ := strings.Cut(parsed.String(), "+")
	return []string{version, parsed.String(), "v" + parsed.String(), plain, "v" + plain}
}

func fileName(name, version string) string { return name + "-" + version + chartSuffix }

// filePath is below the repository's root. Where the file's name alone would read as another chart's, it lies in a folder of the chart's name.
func filePath(name, version string) string {
	file := fileName(name, version)
	if read, _ := parsePath(file); read != name {
		return name + "/" + file
	}
	return file
}

// parsePath returns empty texts for a path that is no chart's. The version starts at the first dash that
// is followed by the most numbers, so that app-v2-1.0.0-rc-1 is the version 1.0.0-rc-1 of app-v2.
func parsePath(path string) (name, version string) {
	stem, ok := strings.CutSuffix(path, chartSuffix)
	if !ok {
		return "", ""
	} else if folder, file, ok := strings.Cut(stem, "/"); ok {
		if version, ok = strings.CutPrefix(file, folder+"-"); ok && parseVersion(version) != nil {
			return folder, version
		}
		return "", ""
	}
	mostDots := -1
	for i := 1; i < len(stem) && mostDots < 2; i++ {
		if stem[i] != '-' {
			continue
		}
		tail := stem[i+1:]
		unmarked := strings.TrimPrefix(tail, "v")
		numbers := strings.TrimSuffix(unmarked, strings.TrimLeft(unmarked, "0123456789."))
		if dots := strings.Count(numbers, "."); numbers != "" && dots > mostDots && parseVersion(tail) != nil {
			name, version, mostDots = stem[:i], tail, dots
		}
	}
	return name, version
}

func checkPattern(pattern string, _ bool) error {
	if name, _ := glob.CutVersion(pattern); strings.ContainsAny(name, "/=<>:") {
		return fmt.Errorf("%q would match nothing; write a chart's name without its repository, and a version after an @, as in redis@<20.0.0", pattern)
	} else if lower := strings.ToLower(name); lower != name {
		return fmt.Errorf("%q would match nothing, since names are compared in lower case; write %s", pattern, lower+pattern[len(name):])
	}
	return nil
}
