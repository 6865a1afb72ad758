package browse

import (
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/catalog"
)

const trigramLength = 3

// nameHolds is in the words of the index on search_entries s.
func nameHolds(text string) string {
	return `lower(s.name) LIKE lower(('%' || ` + text + ` || '%') COLLATE "C")`
}

// matchesWords is the condition that some word names a package, and that each other one says something true of it.
func matchesWords(words [][]reading, args pgx.NamedArgs) string {
	if len(words) == 0 {
		return "true"
	}
	naming := conditions{repository: like(pathOf("s.repository_id"), "", ""), name: nameHolds, version: hasVersion("s.package_id")}
	describing := naming
	describing.name = func(text string) string {
		return "(" + like("concat_ws(' ', s.name, s.written, "+pathOf("s.repository_id")+")", "%", "%")(text) + " OR " + naming.version(text) + ")"
	}
	// One reading that the index cannot find would have every name read.
	named := slices.DeleteFunc(slices.Concat(words...), func(each reading) bool { return each.name == "" })
	if indexed := slices.DeleteFunc(slices.Clone(named), func(each reading) bool { return len(each.name) < trigramLength }); len(words) > 1 && len(indexed) > 0 {
		named = indexed
	}
	all := naming.anyOf(named, args)
	for i := 0; i < len(words) && len(words) > 1; i++ {
		all += " AND " + describing.anyOf(words[i], args)
	}
	return all
}

// Search lists the packages that the caller may read and that text names, shortest name first.
func (b *Browser) Search(caller *access.Principal, text string, format *catalog.Format) List[Root, Package] {
	args := pgx.NamedArgs{}
	words, invalid := parseWords(text)
	return List[Root, Package]{
		pool: b.pool, args: args, invalid: invalid, columns: namespaceColumns + ", " + repositoryColumns + ", " + packageColumns,
		from: `search_entries s WHERE ` + matchesWords(words, args) + `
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
}
