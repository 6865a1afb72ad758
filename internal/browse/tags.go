package browse

import (
	"cmp"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/catalog"
)

// Tag is a live tag.
type Tag struct {
	// Version was read with the tag, so the two agree even while the tag moves.
	Version *Version
	Name    string
	// SubjectDigest is as in catalog.NewTag.
	SubjectDigest *string
	UpdatedAt     time.Time
	PushedAt      time.Time
	WithdrawnAt   *time.Time
}

const (
	tagColumns = versionColumns + ", t.name, nullif(t.subject_digest, ''), t.updated_at, t.pushed_at, t.withdrawn_at"
	liveTags   = "tags t JOIN versions v ON v.id = t.version_id WHERE t.deleted_at IS NULL AND "
)

func newTag(pkg *Package) (*Tag, []any) {
	version, columns := newVersion(pkg)
	t := &Tag{Version: version}
	return t, append(columns, &t.Name, &t.SubjectDigest, &t.UpdatedAt, &t.PushedAt, &t.WithdrawnAt)
}

func tagsBy[P any](b *Browser, column string, filter *catalog.Filter, orderBy string) List[P, Tag] {
	chosen, err := orders{
		"NAME":    {keys: []key{textKey("t.name")}},
		"UPDATED": {keys: []key{timeKey("t.updated_at"), numberKey("t.id")}},
	}.named(orderBy)
	args := pgx.NamedArgs{}
	condition := column + " = parent.id AND " + filter.TagCondition(args)
	return List[P, Tag]{
		pool: b.pool, args: args, columns: tagColumns, from: liveTags + condition,
		count: "SELECT count(*) FROM tags t WHERE t.deleted_at IS NULL AND " + condition,
		order: chosen, invalid: cmp.Or(err, filter.Validate()),
	}
}

// Tags lists a package's tags. The orders are NAME and UPDATED.
func (b *Browser) Tags(filter *catalog.Filter, orderBy string) List[Package, Tag] {
	list := tagsBy[Package](b, "t.package_id", filter, orderBy)
	list.parentID, list.item, list.order.indexed = packageID, newTag, true
	return list
}

// TagsOfVersion is Tags for those that name one version.
func (b *Browser) TagsOfVersion(filter *catalog.Filter, orderBy string) List[Version, Tag] {
	list := tagsBy[Version](b, "t.version_id", filter, orderBy)
	list.parentID, list.item = versionID, func(version *Version) (*Tag, []any) { return newTag(version.Package) }
	return list
}

// TagNamed finds a tag of a package.
func (b *Browser) TagNamed(name string) List[Package, Tag] {
	return List[Package, Tag]{
		pool: b.pool, args: pgx.NamedArgs{"name": name}, parentID: packageID, columns: tagColumns, item: newTag,
		from: liveTags + "t.package_id = parent.id AND t.name = @name",
	}
}
