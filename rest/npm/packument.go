package npm

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/purser-registry/purser/internal/catalog"
)

// packument is all that is known of a package, before it is rendered for any URL.
type packument struct {
	name     string
	revision string
	// releases are lowest first, and there is at least one.
	releases []release
	// tags maps names to versions. It lacks latest once that version has gone: see distTags.
	tags     map[string]string
	created  time.Time
	modified time.Time
	readme   string
	// stars is a JSON object with a key for each user, or empty.
	stars string
	// maintainers is JSON, and is set only by an upstream. Otherwise they are the publishers.
	maintainers string
}

type release struct {
	version    string
	sortKey    []byte
	prerelease bool
	// manifest is JSON.
	manifest string
	// published is zero if an upstream gives no date.
	published time.Time
	publisher string
	// withdrawn is set on a cached release that its upstream no longer lists.
	withdrawn bool
}

// revisionOf includes the ID, so that it never matches a deleted package of the same name.
func revisionOf(packageID, revision int64) string { return fmt.Sprintf("%d-%x", revision, packageID) }

func newPackument(pkg *catalog.Package, versions []catalog.TaggedVersion) *packument {
	p := &packument{
		name: pkg.Name, revision: revisionOf(pkg.ID, pkg.Revision), tags: map[string]string{},
		created: pkg.CreatedAt, modified: pkg.ChangedAt, stars: string(pkg.Metadata),
	}
	for _, version := range versions {
		p.releases = append(p.releases, release{
			version: version.Name, sortKey: version.SortKey, prerelease: version.Prerelease, manifest: string(version.Metadata),
			published: version.CreatedAt, publisher: version.PublishedBy,
		})
		for _, tag := range version.Tags {
			p.tags[tag] = version.Name
		}
		// The versions were read after the package, and pnpm skips its age check if modified is old.
		if version.CreatedAt.After(p.modified) {
			p.modified = version.CreatedAt
		}
	}
	return p
}

// latestIndex finds the release tagged latest. Without one the highest stable release stands in, and
// failing that the highest. The choice is never stored, so a restore brings the real tag back.
func (p *packument) latestIndex() int {
	if tagged := p.indexOf(p.tags[latest]); tagged >= 0 {
		return tagged
	}
	for i, each := range slices.Backward(p.releases) {
		if !each.prerelease {
			return i
		}
	}
	return len(p.releases) - 1
}

func (p *packument) latestManifest() object { return parseObject(p.releases[p.latestIndex()].manifest) }

func (p *packument) indexOf(version string) int {
	return slices.IndexFunc(p.releases, func(each release) bool { return each.version == version })
}

// distTags are the tags as clients see them, always with latest.
func (p *packument) distTags() map[string]string {
	tags := map[string]string{latest: p.releases[p.latestIndex()].version}
	maps.Copy(tags, p.tags)
	return tags
}

// resolve finds a release by its version or a tag.
func (p *packument) resolve(spec string) (release, bool) {
	if version, tagged := p.distTags()[spec]; tagged {
		spec = version
	}
	if i := p.indexOf(withoutBuild(spec)); i >= 0 {
		return p.releases[i], true
	}
	return release{}, false
}

// size is about how much memory the packument takes.
func (p *packument) size() int {
	const entryOverhead = 160
	size := len(p.readme) + len(p.stars) + entryOverhead*len(p.tags)
	for _, each := range p.releases {
		size += len(each.manifest) + entryOverhead
	}
	return size
}
