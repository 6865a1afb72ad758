package maven

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/purser-registry/purser/internal/catalog"
)

const (
	snapshotWord = "SNAPSHOT"
	buildPattern = `(\d{8}\.\d{6})-(0|[1-9]\d{0,9})`
)

var (
	leadingBuild  = regexp.MustCompile(`^` + buildPattern)
	trailingBuild = regexp.MustCompile(`(^|-)` + buildPattern + `$`)
)

// build is one deploy of a unique snapshot. The zero build is none.
type build struct {
	timestamp string
	number    int64
}

// cutBuild takes a build off the start of text.
func cutBuild(text string) (found build, remainder string, ok bool) {
	match := leadingBuild.FindStringSubmatch(text)
	if match == nil {
		return build{}, text, false
	}
	number, err := strconv.ParseInt(match[2], 10, 64)
	return build{timestamp: match[1], number: number}, text[len(match[0]):], err == nil
}

// String is what stands for SNAPSHOT in the names of the build's files.
func (b build) String() string { return fmt.Sprintf("%s-%d", b.timestamp, b.number) }

// key compares bytewise in build order. The number leads, since deployers' clocks disagree.
func (b build) key() string {
	if b.timestamp == "" {
		return ""
	}
	return fmt.Sprintf("%010d-%s", b.number, b.timestamp)
}

// cutSnapshot returns what comes before a final SNAPSHOT, in any case, as Gradle takes it.
func cutSnapshot(version string) (lead string, ok bool) {
	cut := len(version) - len(snapshotWord)
	if cut < 0 || !strings.EqualFold(version[cut:], snapshotWord) {
		return version, false
	}
	return version[:cut], true
}

// newVersion returns the facts that the catalog keeps of a version.
func newVersion(name string) *catalog.NewVersion {
	lead, snapshot := cutSnapshot(name)
	if stamp := trailingBuild.FindStringIndex(name); stamp != nil {
		lead, snapshot = name[:stamp[0]], true
	}
	version := &catalog.NewVersion{Name: name, Identity: catalog.Growing, SortKey: sortKey(name), Prerelease: snapshot}
	if snapshot {
		version.ReleaseName = strings.TrimRight(lead, "-.")
	}
	return version
}

func isSnapshot(version string) bool {
	_, snapshot := cutSnapshot(version)
	return snapshot
}
