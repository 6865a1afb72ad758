package browse

import (
	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/catalog"
)

// ReservedName is one that a repository claims, and holds no version of.
type ReservedName struct{ Name string }

// ReservedNames lists a repository's by name, for those who maintain it.
func (b *Browser) ReservedNames(caller *access.Principal) List[catalog.Repository, ReservedName] {
	args := pgx.NamedArgs{}
	return List[catalog.Repository, ReservedName]{
		pool: b.pool, args: args, parentID: repositoryID, columns: "c.name",
		from: `name_claims c WHERE c.repository_id = parent.id AND ` + hasRole(caller, access.Maintainer, "c.namespace_id", "c.repository_id", args) + `
			AND NOT EXISTS (SELECT FROM packages p WHERE p.repository_id = c.repository_id AND p.name = c.name
				AND EXISTS (SELECT FROM versions v WHERE v.package_id = p.id) OFFSET 0)`,
		order: order{name: "NAME", keys: []key{textKey("c.name")}, indexed: true},
		item: func(*catalog.Repository) (*ReservedName, []any) {
			reserved := &ReservedName{}
			return reserved, []any{&reserved.Name}
		},
	}
}
