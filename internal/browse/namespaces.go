package browse

import (
	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/catalog"
)

func namespaceID(n *catalog.Namespace) int64 { return n.ID }

const namespaceColumns = "n.id, n.slug, n.state, n.quota_bytes, n.trash_retention_seconds * interval '1 second', n.labels, n.created_at, n.revision"

func newNamespace[P any](*P) (*catalog.Namespace, []any) {
	n := &catalog.Namespace{}
	return n, []any{&n.ID, &n.Slug, &n.State, &n.QuotaBytes, &n.TrashRetention, &n.Labels, &n.CreatedAt, &n.Revision}
}

// Namespaces lists those in which the caller has a role or may read a repository: all, or the one with a slug.
func (b *Browser) Namespaces(caller *access.Principal, slug *string) List[Root, catalog.Namespace] {
	args := pgx.NamedArgs{}
	return List[Root, catalog.Namespace]{
		pool: b.pool, args: args, columns: namespaceColumns, item: newNamespace[Root],
		from: "namespaces n WHERE " + equals("n.slug", slug, args) + " AND (" + hasRole(caller, access.Reader, "n.id", "NULL", args) + `
			OR EXISTS (SELECT FROM repositories r WHERE r.namespace_id = n.id AND (r.visibility = 'PUBLIC' AND r.deleted_at IS NULL
				OR ` + hasRole(caller, access.Reader, "NULL", "r.id", args) + ")))",
		order: order{name: "SLUG", keys: []key{textKey("n.slug")}},
	}
}

// NamespacesHolding is Namespaces for those whose slug holds a text.
func (b *Browser) NamespacesHolding(caller *access.Principal, text string) List[Root, catalog.Namespace] {
	list := b.Namespaces(caller, nil)
	list.from += " AND strpos(n.slug, lower(@text)) > 0"
	list.args["text"] = text
	return list
}

// NamespacesByUse is NamespacesHolding in an order that tells of their sizes, and so only for a caller who may read them all.
func (b *Browser) NamespacesByUse(caller *access.Principal, text, orderBy string) List[Root, catalog.Namespace] {
	const stored = `((SELECT t.deduplicated_size_bytes FROM namespace_totals t WHERE t.namespace_id = n.id)
		+ (SELECT coalesce(sum(l.deduplicated_size_bytes), 0) FROM ledger l WHERE l.namespace_id = n.id))`
	const share = "CASE WHEN n.quota_bytes IS NULL THEN -1 ELSE " + stored + " / greatest(n.quota_bytes, 1) END"
	list := b.NamespacesHolding(caller, text)
	list.order, list.invalid = orders{
		"NAME":  {keys: []key{textKey("n.slug")}},
		"SIZE":  {keys: []key{numberKey(stored), numberKey("n.id")}},
		"QUOTA": {keys: []key{{share, "numeric"}, numberKey("n.id")}},
	}.named(orderBy)
	return list
}

// NamespaceOf finds the namespace that something is in.
func NamespaceOf[P any](b *Browser, namespaceID func(*P) int64) List[P, catalog.Namespace] {
	return List[P, catalog.Namespace]{
		pool: b.pool, parentID: namespaceID, columns: namespaceColumns, item: newNamespace[P],
		from: "namespaces n WHERE n.id = parent.id",
	}
}
