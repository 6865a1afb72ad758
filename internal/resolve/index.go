package resolve

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"slices"
	"sort"
	"strings"
	"time"
)

// Latest is the tag of the release that a client gets if it names none.
const Latest = "latest"

// Index is a list as one repository shows it. It is shared, so nobody changes it.
type Index struct {
	// Slot says which list it is, and Identity tells one state of that from another.
	Slot, Identity string
	// Releases are lowest first.
	Releases []*Release
	// Withheld are those that a guard has taken out, in no order, for a format whose clients would take another in their place.
	Withheld []*Release
	// Tags name listed versions. They lack Latest once its version has gone.
	Tags     map[string]string
	Modified time.Time
	// Heads are what each member says of the list as a whole, in the members' order.
	Heads []Fragment
	// Edited is set unless the releases are just those that came with the only head.
	Edited bool
	// Largest is the size of the largest fragment.
	Largest int64

	more bool
}

// Release is one entry of a list.
type Release struct {
	// Package is set where the list is Joint.
	Package string
	Version string
	// Asset tells the entries of one version apart, where each file has its own.
	Asset string
	// SortKey compares bytewise in the format's order of versions. Without one they go by name.
	SortKey    string
	Prerelease bool
	// Withdrawn is set on a cached release that its upstream no longer lists.
	Withdrawn bool
	// Position is its place in the list as that was sent.
	Position int32
	// Published is zero if the list does not say.
	Published time.Time
	// Raw is the format's own bytes for the entry.
	Raw Fragment
}

// Fragment is a part of what a Writer was given, which may be on disk.
type Fragment struct {
	Offset, Size int64
	origin       *origin
}

type origin struct {
	content io.ReaderAt
	head    Fragment
	hosted  bool
	// weight is the memory that the content takes. A file counts for a little, which bounds how many stay open.
	weight int
}

// Bytes reads the fragment.
func (f Fragment) Bytes() ([]byte, error) {
	bytes := make([]byte, f.Size)
	_, err := io.ReadFull(io.NewSectionReader(f.origin.content, f.Offset, f.Size), bytes)
	return bytes, err
}

// ReadFragments returns the bytes of each fragment.
func ReadFragments(fragments ...Fragment) (all [][]byte, err error) {
	for _, each := range fragments {
		bytes, failure := each.Bytes()
		all, err = append(all, bytes), cmp.Or(err, failure)
	}
	return all, err
}

// Head returns the head of the list that the fragment came in.
func (f Fragment) Head() Fragment { return f.origin.head }

// Hosted reports whether the fragment comes from the catalog rather than from an upstream's list.
func (f Fragment) Hosted() bool { return f.origin.hosted }

// Join writes what edit makes of each release's bytes, with commas between. Without edit they are left as they are.
func Join(w io.Writer, releases []*Release, edit func(*Release, []byte) []byte) error {
	for i, each := range releases {
		raw, err := each.Raw.Bytes()
		if err != nil {
			return err
		} else if edit != nil {
			raw = edit(each, raw)
		}
		if i > 0 {
			_, _ = io.WriteString(w, ",") // a failure comes again from the next write
		}
		if _, err := w.Write(raw); err != nil {
			return err
		}
	}
	return nil
}

func compareReleases(a, b *Release) int {
	return cmp.Or(strings.Compare(a.Package, b.Package), strings.Compare(a.SortKey, b.SortKey), strings.Compare(a.Version, b.Version), strings.Compare(a.Asset, b.Asset))
}

// Find returns the release of a version, or nil. An empty asset stands for any.
func (x *Index) Find(version, asset string) *Release {
	for _, each := range x.Releases {
		if each.Version == version && (asset == "" || each.Asset == asset) {
			return each
		}
	}
	return nil
}

// Resolve finds a release by a tag or by its version, or returns nil.
func (x *Index) Resolve(name string) *Release {
	if name == Latest {
		return x.Latest()
	}
	return x.Find(cmp.Or(x.Tags[name], name), "")
}

// Latest returns the release with that tag, or else the highest of the best kind: listed, and then stable.
// The choice is never stored, so a restore brings the real tag back.
func (x *Index) Latest() (best *Release) {
	if tagged, ok := x.Tags[Latest]; ok {
		return x.Find(tagged, "")
	}
	for _, each := range x.Releases {
		if best == nil || best.Withdrawn && !each.Withdrawn || best.Withdrawn == each.Withdrawn && (best.Prerelease || !each.Prerelease) {
			best = each
		}
	}
	return best
}

// Page returns up to size releases that follow a version, in a list that goes by name. Keep may be nil.
func (x *Index) Page(after string, size int, keep func(*Release) bool) (page []*Release, more bool) {
	page = x.Releases[sort.Search(len(x.Releases), func(i int) bool { return x.Releases[i].Version > after }):]
	if keep != nil {
		page = slices.DeleteFunc(slices.Clone(page), func(each *Release) bool { return !keep(each) })
	}
	return page[:min(len(page), size)], size > 0 && len(page) > 0 && (x.more || len(page) > size)
}

// with returns an index of other releases. Facts are all that they follow from, besides x.
func (x *Index) with(releases []*Release, facts ...string) *Index {
	edited := *x
	edited.Releases, edited.Edited, edited.Tags = releases, true, map[string]string{}
	edited.Identity = fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%s %q", x.Identity, facts)))
	maps.Copy(edited.Tags, x.Tags)
	return edited.settle()
}

// settle sorts the releases, drops repeats and the tags that lead nowhere, and keeps Modified from
// being older than any release: pnpm would skip its age check.
func (x *Index) settle() *Index {
	slices.SortStableFunc(x.Releases, compareReleases)
	x.Releases = slices.CompactFunc(x.Releases, func(a, b *Release) bool { return compareReleases(a, b) == 0 })
	for _, each := range x.Releases {
		if x.Largest = max(x.Largest, each.Raw.Size); each.Published.After(x.Modified) {
			x.Modified = each.Published
		}
	}
	if len(x.Tags) > 0 {
		listed := x.versions()
		maps.DeleteFunc(x.Tags, func(_, version string) bool { return !listed[version] })
	}
	return x
}

func (x *Index) versions() map[string]bool {
	listed := make(map[string]bool, len(x.Releases))
	for _, each := range x.Releases {
		listed[each.Version] = true
	}
	return listed
}

// weight is about how much memory the index keeps in use. It is right for one that shares its releases too.
func (x *Index) weight() int {
	const releaseOverhead = 146
	weight := releaseOverhead * (len(x.Releases) + len(x.Withheld) + len(x.Tags))
	for _, each := range x.Releases {
		weight += len(each.Package) + len(each.Version) + len(each.Asset) + len(each.SortKey)
	}
	for _, head := range x.Heads {
		weight += head.origin.weight
	}
	return weight
}

// merge takes each version and tag from the first part that has it. Latest is the highest of the
// parts' own that is stable.
func merge(slot string, parts []*Index, identities []string) *Index {
	merged := &Index{Slot: slot, Tags: map[string]string{}}
	var releases []*Release
	var highest, end *Release
	owners := map[string]*Index{}
	for _, part := range parts {
		for _, each := range part.Releases {
			if owners[each.Version] = cmp.Or(owners[each.Version], part); owners[each.Version] == part {
				releases = append(releases, each)
			}
		}
		for tag, version := range part.Tags {
			merged.Tags[tag] = cmp.Or(merged.Tags[tag], version)
		}
		if own := part.Latest(); own != nil && !own.Prerelease && !own.Withdrawn && (highest == nil || compareReleases(own, highest) > 0) {
			highest = own
		}
		// Past the end of one member's page, the whole is not known.
		if last := len(part.Releases) - 1; part.more && last >= 0 && (end == nil || compareReleases(part.Releases[last], end) < 0) {
			end, merged.more = part.Releases[last], true
		}
		if part.Modified.After(merged.Modified) {
			merged.Modified = part.Modified
		}
		merged.Withheld = append(merged.Withheld, part.Withheld...)
		merged.Heads, merged.Largest = append(merged.Heads, part.Heads...), max(merged.Largest, part.Largest)
	}
	if delete(merged.Tags, Latest); highest != nil {
		merged.Tags[Latest] = highest.Version
	}
	return merged.with(slices.DeleteFunc(releases, func(each *Release) bool { return end != nil && compareReleases(each, end) > 0 }), identities...)
}
