package catalog

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/purser-registry/purser/internal/catalog/catalogdb"
)

const (
	// MaxRequirements is how many of one publication are recorded.
	MaxRequirements = 5000
	// maxRequirementLength lets a name and a range fit into one row of an index.
	maxRequirementLength = 1000
	// unkeptRange stands for a range that cannot be stored. No format can read it.
	unkeptRange = "(unreadable)"
)

// Requirement is a package that must be there for a version to be installed.
type Requirement struct {
	// Name is the package's name in the catalog, whatever the version calls it. Range is in the format's own syntax.
	Name, Range string
}

// DependencyRules is how a format's versions depend on each other.
type DependencyRules struct {
	// ParseRange reads a Requirement's Range. It returns the zero Range for one that it cannot read.
	ParseRange func(text string) Range
	// Reread finds the requirements of a version that was published before its format recorded any. file is
	// the newest whose name ends in RereadSuffix, or nil. A format that has always recorded them sets neither.
	Reread       func(version string, metadata, file []byte) []Requirement
	RereadSuffix string
}

// Range is the versions that a requirement admits. At most one of Pin, Tag and Fit is set, and without any it is unreadable.
type Range struct {
	// Pin names the only version. Build, with it, is the only NewFile.Build of that version.
	Pin, Build string
	// Tag admits the version that the tag of this name points at.
	Tag string
	Fit func(*Candidate) Fit
	// KeyPrefix, with Fit, starts the SortKey of every version that it admits, so that the others need not be tried.
	KeyPrefix []byte
}

// Fit says whether a range admits a version.
type Fit int

const (
	// Excluded is outside the range.
	Excluded Fit = iota
	// LastResort is taken only if nothing is Admitted, as a prerelease is by pip.
	LastResort
	// Admitted is within the range.
	Admitted
	// Unsure is for a version or a range that cannot be read.
	Unsure
)

// AdmittedIf returns Admitted or Excluded.
func AdmittedIf(admitted bool) Fit {
	if admitted {
		return Admitted
	}
	return Excluded
}

// Candidate is a version to match against ranges.
type Candidate struct {
	Name       string
	Prerelease bool
	// Parsed is for the format to keep its reading of Name from one range to the next.
	Parsed any
}

// storable returns each requirement once, in order, and only in text that the database takes.
func storable(requirements []Requirement) (names, ranges []string) {
	fits := func(text string) bool {
		return len(text) <= maxRequirementLength && utf8.ValidString(text) && !strings.ContainsRune(text, 0)
	}
	kept := slices.Clone(requirements[:min(len(requirements), MaxRequirements)])
	slices.SortFunc(kept, func(a, b Requirement) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Range, b.Range)) })
	for _, each := range slices.Compact(kept) {
		if !fits(each.Range) {
			each.Range = unkeptRange
		}
		if each.Name != "" && fits(each.Name) {
			names, ranges = append(names, each.Name), append(ranges, each.Range)
		}
	}
	return names, ranges
}

// putRequirements adds no round trip. A cache's versions keep nothing alive, so theirs are not recorded.
func (tx *Tx) putRequirements(ctx context.Context, versionID int64, version *NewVersion, created bool) error {
	if tx.Repository.Kind != Hosted {
		return nil
	}
	namespaceID := tx.Repository.Namespace.ID
	if version.ReplacesRequirements && !created {
		if err := tx.later.DropUnreadMark(ctx, catalogdb.DropUnreadMarkParams{NamespaceID: namespaceID, VersionID: versionID}); err != nil {
			return err
		} else if err := tx.later.DropRequirements(ctx, versionID); err != nil {
			return err
		}
	}
	names, ranges := storable(version.Requirements)
	if len(names) == 0 {
		return nil
	}
	return tx.later.AddRequirements(ctx, catalogdb.AddRequirementsParams{
		VersionID: versionID, NamespaceID: namespaceID, Format: string(tx.Repository.Format), Names: names, Ranges: ranges,
	})
}

// Rereading is what was found in an unread version, as it stood after its push at PushedAt.
type Rereading struct {
	VersionID    int64
	PushedAt     time.Time
	Format       Format
	Requirements []Requirement
}

// RecordRereadings stores the requirements of unread versions, which are then read.
func (c *Catalog) RecordRereadings(ctx context.Context, all []Rereading) error {
	var params catalogdb.RecordReadRequirementsParams
	for _, each := range all {
		names, ranges := storable(each.Requirements)
		params.Ids, params.PushedAt = append(params.Ids, each.VersionID), append(params.PushedAt, each.PushedAt)
		params.Names, params.Ranges = append(params.Names, names...), append(params.Ranges, ranges...)
		for range names {
			params.VersionIds, params.Formats = append(params.VersionIds, each.VersionID), append(params.Formats, string(each.Format))
		}
	}
	return c.queries.RecordReadRequirements(ctx, params)
}
