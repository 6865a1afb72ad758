package catalog

import (
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/glob"
)

// Filter matches what meets every condition that is set. Lists and bulk deletes both take their SQL
// from it, so they select the same items. A nil Filter matches everything.
//
// Each condition adds its values to args, under names that start with filter_. None says whether
// the row itself is live. One that has not passed Validate may match nothing.
type Filter struct {
	// Name is a glob on the name, or on any tag of a manifest.
	Name         *string    `json:"name,omitempty"`
	Tagged       *bool      `json:"tagged,omitempty"`
	PushedBefore *time.Time `json:"pushedBefore,omitempty"`
	// NotDownloadedSince matches what has been neither downloaded nor pushed since.
	NotDownloadedSince *time.Time `json:"notDownloadedSince,omitempty"`
	MinSizeBytes       *int64     `json:"minSizeBytes,omitempty"`
	MaxSizeBytes       *int64     `json:"maxSizeBytes,omitempty"`
}

// IsZero reports whether no condition is set.
func (f *Filter) IsZero() bool { return f == nil || *f == Filter{} }

// Validate returns Invalid.
func (f *Filter) Validate() error {
	if f.IsZero() {
		return nil
	}
	if f.Name != nil {
		if _, err := glob.Expression(*f.Name); err != nil {
			return fault.InvalidField("filter.name", "%v", err)
		}
	}
	switch {
	case f.MinSizeBytes != nil && *f.MinSizeBytes < 0:
		return fault.InvalidField("filter.minSizeBytes", "a size cannot be negative")
	case f.MaxSizeBytes != nil && *f.MaxSizeBytes < 0:
		return fault.InvalidField("filter.maxSizeBytes", "a size cannot be negative")
	}
	return nil
}

// PackageCondition is the filter as a condition on packages p.
func (f *Filter) PackageCondition(args pgx.NamedArgs) string {
	return f.Condition(args, Filtered{
		NameMatches: "p.name ~ @filter_name",
		Tagged:      "EXISTS (SELECT FROM tags ft WHERE ft.package_id = p.id AND ft.deleted_at IS NULL OFFSET 0)",
		AgedFrom:    "p.pushed_at", UsedAt: "p.last_downloaded_at", SizeBytes: "p.size_bytes",
	})
}

// VersionCondition is the filter as a condition on versions v.
func (f *Filter) VersionCondition(args pgx.NamedArgs) string {
	// OFFSET 0 keeps each test one probe of an index; the planner would otherwise hash all tenants' tags.
	const tags = "SELECT FROM tags ft WHERE ft.version_id = v.id AND ft.deleted_at IS NULL"
	return f.Condition(args, Filtered{
		NameMatches: "(v.name ~ @filter_name OR v.media_type <> '' AND EXISTS (" + tags + " AND ft.name ~ @filter_name OFFSET 0))",
		Tagged:      "EXISTS (" + tags + " OFFSET 0)",
		AgedFrom:    "aged_from(v)", UsedAt: "used_at(v)", SizeBytes: "v.size_bytes + v.listed_bytes",
	})
}

// TagCondition is the filter as a condition on tags t.
func (f *Filter) TagCondition(args pgx.NamedArgs) string {
	return f.Condition(args, Filtered{
		NameMatches: "t.name ~ @filter_name",
		Tagged:      "true",
		AgedFrom:    "t.pushed_at",
		UsedAt:      "(SELECT used_at(fv) FROM versions fv WHERE fv.id = t.version_id)",
		SizeBytes:   "(SELECT fv.size_bytes + fv.listed_bytes FROM versions fv WHERE fv.id = t.version_id)",
	})
}

// Filtered holds the SQL for each fact of a row that a Filter tests.
type Filtered struct {
	// NameMatches tests the regular expression @filter_name.
	NameMatches, Tagged, SizeBytes string
	// A row counts as used at AgedFrom too, so UsedAt may be earlier, or null.
	AgedFrom, UsedAt string
}

// Condition is the filter as a condition on any kind of row.
func (f *Filter) Condition(args pgx.NamedArgs, row Filtered) string {
	if f.IsZero() {
		return "true"
	}
	var conditions []string
	add := func(condition, name string, value any) {
		conditions, args[name] = append(conditions, condition), value
	}
	if f.Name != nil {
		expression, err := glob.Expression(*f.Name)
		if err != nil {
			return "false"
		}
		add(row.NameMatches, "filter_name", expression)
	}
	if f.Tagged != nil {
		add(row.Tagged+" = @filter_tagged", "filter_tagged", *f.Tagged)
	}
	if f.PushedBefore != nil {
		add(row.AgedFrom+" < @filter_pushed", "filter_pushed", *f.PushedBefore)
	}
	if f.NotDownloadedSince != nil {
		add("greatest("+row.AgedFrom+", "+row.UsedAt+") < @filter_used", "filter_used", *f.NotDownloadedSince)
	}
	if f.MinSizeBytes != nil {
		add(row.SizeBytes+" >= @filter_min_size", "filter_min_size", *f.MinSizeBytes)
	}
	if f.MaxSizeBytes != nil {
		add(row.SizeBytes+" <= @filter_max_size", "filter_max_size", *f.MaxSizeBytes)
	}
	return "(" + strings.Join(conditions, " AND ") + ")"
}
