// Package browse reads the catalog for people and their scripts: lists that page by keyset, and
// figures. Each read serves many parents with one query.
//
// A list that takes a caller holds only what they may read. Any other holds all that belongs to its
// parent, so whoever is given a parent must be allowed to read it.
package browse

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/accounting/accountingdb"
	"github.com/purser-registry/purser/internal/browse/browsedb"
)

// Browser makes lists and computes figures.
type Browser struct {
	pool    *pgxpool.Pool
	queries *browsedb.Queries
	books   *accountingdb.Queries
}

// New returns a Browser.
func New(pool *pgxpool.Pool) *Browser {
	return &Browser{pool: pool, queries: browsedb.New(pool), books: accountingdb.New(pool)}
}

// hasRole is the condition that the caller has a role on the scope that two columns name. A null
// repository is the whole namespace, and a null namespace the whole server.
func hasRole(caller *access.Principal, role access.Role, namespaceID, repositoryID string, args pgx.NamedArgs) string {
	reach := caller.Reach(role)
	if reach.Everywhere {
		return "true"
	}
	name := strings.ToLower(string(role))
	args[name+"_namespaces"], args[name+"_repositories"] = reach.NamespaceIDs, reach.RepositoryIDs
	return fmt.Sprintf("(%s = ANY (@%s_namespaces::bigint[]) OR %s = ANY (@%[2]s_repositories::bigint[]))", namespaceID, name, repositoryID)
}

// equals is the condition that a column has a value, or true if the value is nil.
func equals[T ~string](column string, value *T, args pgx.NamedArgs) string {
	if value == nil {
		return "true"
	}
	name := strings.ReplaceAll(column, ".", "_")
	args[name] = string(*value)
	return column + " = @" + name
}

func idsOf[P any](parents []*P, id func(*P) int64) []int64 {
	ids := make([]int64, len(parents))
	for i, parent := range parents {
		ids[i] = id(parent)
	}
	return ids
}

// align returns each ID's value from rows that come in any order, or the zero value if it has no row.
func align[R, V any](ids []int64, rows []R, split func(R) (int64, V)) []V {
	byID := make(map[int64]V, len(rows))
	for _, row := range rows {
		id, value := split(row)
		byID[id] = value
	}
	values := make([]V, len(ids))
	for i, id := range ids {
		values[i] = byID[id]
	}
	return values
}

// gather is align where an ID may have many rows. Their order is kept.
func gather[R, V any](ids []int64, rows []R, split func(R) (int64, V)) [][]V {
	byID := map[int64][]V{}
	for _, row := range rows {
		id, value := split(row)
		byID[id] = append(byID[id], value)
	}
	values := make([][]V, len(ids))
	for i, id := range ids {
		// Clipped, since an ID may come twice and its callers may append.
		values[i] = slices.Clip(byID[id])
	}
	return values
}
