package npm

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/resolve"
	"github.com/purser-registry/purser/internal/semantic"
)

const (
	latest = resolve.Latest

	maxNameLength    = 214
	maxVersionLength = 256
	// Clients compare versions as JavaScript numbers.
	maxVersionNumber = 1<<53 - 1

	roleTarball    = "tarball"
	roleProvenance = "provenance"
	tarballSuffix  = ".tgz"
	bundleSuffix   = ".sigstore"

	// urlSafe is what JavaScript's encodeURIComponent leaves alone.
	urlSafe = `[A-Za-z0-9._~'!()*-]+`
)

var (
	namePattern = regexp.MustCompile(`^(@` + urlSafe + `/)?` + urlSafe + `$`)
	tagPattern  = regexp.MustCompile(`^` + urlSafe + `$`)
	// rangePattern is the URL-safe part of npm's grammar of ranges. Go's SemVer libraries take more,
	// such as the common tag v14-lts.
	rangePattern = regexp.MustCompile(`^~?v?(\d+|[xX*])(\.(\d+|[xX*])(\.(\d+|[xX*])(-[0-9A-Za-z.-]+)?)?)?$`)
)

// checkName accepts old names such as JSONStream and events too, since packages still depend on them.
func checkName(name string) error {
	var problem string
	switch {
	case len(name) > maxNameLength:
		return fault.New(fault.Invalid, "a package's name has at most %d characters", maxNameLength)
	case !namePattern.MatchString(name):
		problem = "it must be name or @scope/name, in URL-safe characters"
	case strings.HasPrefix(unscoped(name), "."), strings.HasPrefix(name, "_"):
		problem = "it starts with a dot or an underscore"
	case name == "-", strings.EqualFold(name, "node_modules"), strings.EqualFold(name, "favicon.ico"):
		problem = "it is reserved"
	default:
		return nil
	}
	return fault.New(fault.Invalid, "%q is not a package name: %s", name, problem)
}

func unscoped(name string) string { return name[strings.IndexByte(name, '/')+1:] }

func parseTag(name string) (catalog.NewTag, error) {
	switch {
	case len(name) > maxNameLength || !tagPattern.MatchString(name) || name == "." || name == "..":
		return catalog.NewTag{}, fault.New(fault.Invalid, "%.300q is not a tag: it must have 1 to %d URL-safe characters", name, maxNameLength)
	case rangePattern.MatchString(name):
		return catalog.NewTag{}, fault.New(fault.Invalid, "%q is not a tag: clients would read it as a range of versions", name)
	}
	return catalog.NewTag{Name: name}, nil
}

// withoutV drops the v that npm takes off a version, and that Yarn 4 leaves on.
func withoutV(version string) string {
	if len(version) > 1 && version[0] == 'v' && '0' <= version[1] && version[1] <= '9' {
		return version[1:]
	}
	return version
}

// withoutBuild gives a version's name in the catalog: those that differ only after + are the same.
func withoutBuild(version string) string {
	name, _, _ := strings.Cut(withoutV(version), "+")
	return name
}

func parseVersion(text string) (*catalog.NewVersion, error) {
	if len(text) > maxVersionLength {
		return nil, fault.New(fault.Invalid, "a version has at most %d characters", maxVersionLength)
	}
	version, err := semver.StrictNewVersion(withoutV(text))
	if err != nil || version.String() != withoutV(text) || max(version.Major(), version.Minor(), version.Patch()) > maxVersionNumber {
		return nil, fault.New(fault.Invalid, "%q is not a SemVer version such as 1.2.3 or 1.2.3-rc.1", text)
	}
	return &catalog.NewVersion{
		Name: withoutBuild(text), Identity: catalog.Sealed, SortKey: semantic.SortKey(version), Prerelease: version.Prerelease() != "",
	}, nil
}

func fileName(name, version, suffix string) string { return unscoped(name) + "-" + version + suffix }

// parseFileName strips the known name, because both it and the version can hold dashes.
func parseFileName(name, file string) (catalog.FileRef, error) {
	if scoped, ok := strings.CutPrefix(file, name); ok {
		file = unscoped(name) + scoped
	}
	if tail, ok := strings.CutPrefix(file, unscoped(name)+"-"); ok {
		for _, suffix := range []string{tarballSuffix, bundleSuffix} {
			if version, ok := strings.CutSuffix(tail, suffix); ok {
				return fileRef(name, withoutBuild(version), suffix), nil
			}
		}
	}
	return catalog.FileRef{}, fault.New(fault.NotFound, "%s has no file %s", name, file)
}

func fileRef(name, version, suffix string) catalog.FileRef {
	return catalog.FileRef{Version: version, Name: fileName(name, version, suffix)}
}

var partialVersion = regexp.MustCompile(`@v?\d+(\.\d+)?$`)

func checkPattern(pattern string, _ bool) error {
	if partialVersion.MatchString(pattern) {
		return fmt.Errorf("%q would match nothing, since a version has three numbers; write %[1]s.x", pattern)
	}
	return nil
}
