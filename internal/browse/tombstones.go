package browse

import (
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/catalog"
)

// Tombstone is a deleted item that can still be restored.
type Tombstone struct {
	ID    int64
	Scope access.Scope
	Kind  catalog.ItemKind
	// Repository is a path.
	Repository string
	Package    *string
	Version    *string
	Name       string
	// Tags went with a version.
	Tags []string
	// SizeBytes is nil for a tag.
	SizeBytes   *int64
	OperationID *int64
	DeletedBy   string
	DeletedAt   time.Time
	PurgeAt     time.Time
}

// Tombstones lists the trash of a namespace's repositories on which the caller has a role, newest
// first. repository is a name or a path, and text is as parseWords reads it.
func (b *Browser) Tombstones(caller *access.Principal, repository *string, kind *catalog.ItemKind, text string) List[catalog.Namespace, Tombstone] {
	args := pgx.NamedArgs{}
	where := hasRole(caller, access.Reader, "t.namespace_id", "t.repository_id", args)
	if repository != nil {
		args["repository"] = *repository
		where += " AND t.repository_id = (SELECT r.id FROM repositories r WHERE r.namespace_id = parent.id AND @repository::text IN (r.name, (SELECT n.slug FROM namespaces n WHERE n.id = parent.id) || '/' || r.name))"
	}
	matches, invalid := TombstoneCondition(kind, text, args)
	list := b.tombstones(where+" AND "+matches, args)
	list.invalid = invalid
	return list
}

// TombstoneCondition is the list's filter as a condition on tombstones t, so that a purge takes what the list shows. It returns Invalid.
func TombstoneCondition(kind *catalog.ItemKind, text string, args pgx.NamedArgs) (string, error) {
	tags := "array_to_string(" + tagsTaken + ", ' ')"
	matches, invalid := conditions{
		repository: like(pathOf("t.repository_id"), "", ""),
		name:       like("concat_ws(' ', t.package_name, t.name, "+tags+")", "%", "%"),
		version: func(text string) string {
			own := like("concat_ws(' ', '', t.version_name, t.name, "+tags+")", "% ", "%")
			return "(" + own(text) + " OR t.kind = 'PACKAGE' AND " + hasVersion("t.package_id")(text) + ")"
		},
	}.allOf(text, args)
	return equals("t.kind", kind, args) + " AND " + matches, invalid
}

// TombstoneByID finds one of a namespace's tombstones.
func (b *Browser) TombstoneByID(id int64) List[catalog.Namespace, Tombstone] {
	return b.tombstones("t.id = @id", pgx.NamedArgs{"id": id})
}

const tagsTaken = `ARRAY(SELECT g.name FROM tags g WHERE t.kind = 'VERSION' AND g.version_id = t.version_id
	AND NOT EXISTS (SELECT FROM tombstones own WHERE own.tag_id = g.id) ORDER BY g.name LIMIT 100)`

func (b *Browser) tombstones(where string, args pgx.NamedArgs) List[catalog.Namespace, Tombstone] {
	return List[catalog.Namespace, Tombstone]{
		pool: b.pool, args: args, parentID: namespaceID,
		columns: `t.id, t.namespace_id, t.repository_id, t.kind, ` + pathOf("t.repository_id") + `,
			nullif(t.package_name, ''), nullif(t.version_name, ''), t.name, ` + tagsTaken + `, ` + trashedSize + `,
			t.operation_id, t.deleted_by, t.deleted_at, t.purge_at`,
		from:  "tombstones t WHERE t.namespace_id = parent.id AND " + where,
		order: order{name: "DELETED", keys: []key{numberKey("t.id")}, descending: true, indexed: true},
		item: func(*catalog.Namespace) (*Tombstone, []any) {
			t := &Tombstone{}
			return t, []any{
				&t.ID, &t.Scope.NamespaceID, &t.Scope.RepositoryID, &t.Kind, &t.Repository,
				&t.Package, &t.Version, &t.Name, &t.Tags, &t.SizeBytes, &t.OperationID, &t.DeletedBy, &t.DeletedAt, &t.PurgeAt,
			}
		},
	}
}
