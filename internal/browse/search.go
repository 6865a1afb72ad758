package browse

import (
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
)

const (
	maxSearchLength = 256
	// nameHoldsText is in the words of the index on search_entries s.
	nameHoldsText = `lower(s.name) LIKE lower(@pattern::text COLLATE "C")`
)

// Search lists the packages that the caller may read and whose names hold text, shortest name first.
func (b *Browser) Search(caller *access.Principal, text string, format *catalog.Format) List[Root, Package] {
	args := pgx.NamedArgs{"pattern": catalog.Containing(strings.TrimSpace(text))}
	list := List[Root, Package]{
		pool: b.pool, args: args, columns: namespaceColumns + ", " + repositoryColumns + ", " + packageColumns,
		from: `search_entries s WHERE ` + nameHoldsText + `
			AND s.repository_id IN (SELECT r.id FROM repositories r WHERE ` + readable(caller, args) + " AND " + equals("r.format", format, args) + ")",
		order: order{name: "MATCH", keys: []key{numberKey("length(s.name)"), textKey("s.name"), numberKey("s.package_id")}},
		details: &details{alias: "s", kept: "s.name, s.package_id", joins: `
			LATERAL (SELECT * FROM packages WHERE id = s.package_id OFFSET 0) p,
			LATERAL (SELECT * FROM repositories WHERE id = p.repository_id) r,
			LATERAL (SELECT * FROM namespaces WHERE id = r.namespace_id) n`},
		// Which index is better depends on how common the text is.
		replanned: true,
		item: func(root *Root) (*Package, []any) {
			namespace, ofNamespace := newNamespace(root)
			pkg, rest := newPackageAndRepository(namespace)
			return pkg, slices.Concat(ofNamespace, rest)
		},
	}
	if len(text) > maxSearchLength {
		list.invalid = fault.InvalidField("text", "a search has at most %d bytes", maxSearchLength)
	}
	return list
}
