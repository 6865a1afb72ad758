package browse

import (
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/access"
)

// Dependent is a hosted version that asks for another.
type Dependent struct {
	Version *Version
	Range   string
}

// Dependents lists those in a version's namespace that the caller may read, by range and then newest first.
// admitting holds the ranges that admit each version.
func (b *Browser) Dependents(caller *access.Principal, admitting map[int64][]string) List[Version, Dependent] {
	args := pgx.NamedArgs{"admitting": admitting}
	const ofParent = " FROM versions ov JOIN packages op ON op.id = ov.package_id JOIN repositories home ON home.id = ov.repository_id WHERE ov.id = parent.id)"
	return List[Version, Dependent]{
		pool: b.pool, args: args, parentID: versionID,
		columns: "q.range, " + repositoryColumns + ", " + packageColumns + ", " + versionColumns,
		from: `requirements q,
			LATERAL (SELECT * FROM versions WHERE id = q.version_id OFFSET 0) v,
			LATERAL (SELECT * FROM packages WHERE id = v.package_id OFFSET 0) p,
			LATERAL (SELECT * FROM repositories WHERE id = v.repository_id OFFSET 0) r
			WHERE q.name = (SELECT op.name` + ofParent + ` AND q.format = (SELECT home.format COLLATE "C"` + ofParent + ` AND q.namespace_id = (SELECT ov.namespace_id` + ofParent + `
			AND (SELECT (SELECT @admitting::jsonb) -> parent.id::text) ? q.range
			AND v.deleted_at IS NULL AND p.deleted_at IS NULL AND ` + readable(caller, args),
		order: order{name: "RANGE", keys: []key{textKey("q.range"), numberKey("q.version_id")}, descending: true, indexed: true},
		item: func(of *Version) (*Dependent, []any) {
			pkg, ofPackage := newPackageAndRepository(of.Package.Repository.Namespace)
			version, ofVersion := newVersion(pkg)
			dependent := &Dependent{Version: version}
			return dependent, slices.Concat([]any{&dependent.Range}, ofPackage, ofVersion)
		},
	}
}
