package browse

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/access"
)

// LabelKeys returns, in order, the first thousand keys of the namespaces and repositories on which the caller has a role.
func (b *Browser) LabelKeys(ctx context.Context, caller *access.Principal) ([]string, error) {
	args := pgx.NamedArgs{}
	rows, _ := b.pool.Query(ctx, `
		SELECT DISTINCT jsonb_object_keys(CASE WHEN `+hasRole(caller, access.Reader, "n.id", "0", args)+` THEN n.labels ELSE '{}' END || coalesce(r.labels, '{}')) COLLATE "C" AS key
		FROM namespaces n LEFT JOIN repositories r ON r.namespace_id = n.id
		WHERE `+hasRole(caller, access.Reader, "n.id", "r.id", args)+` ORDER BY key LIMIT 1000`, args)
	return pgx.CollectRows(rows, pgx.RowTo[string])
}
