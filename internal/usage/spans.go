package usage

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/fault"
)

// A span adds bytes to a holder on each day from first_day to last_day, which count from the report's first day.
// The open day and later ones hold what is there now. An earlier one holds the last measurement, less all growth
// after it. So a report reads nothing from before its range.
//
// spansOf takes the end of its tables' names, the package, and a condition.
const spansOf = `
	SELECT namespace_id, repository_id, package, first_day, last_day, 0::bigint AS served_bytes, 0::bigint AS downloads_count,
	       CASE WHEN ` + inOwnNamespace + ` THEN share_bytes ELSE undivided_bytes END AS bytes
	FROM (
		SELECT namespace_id, repository_id, %[2]s AS package, @open::integer AS first_day, @last::integer AS last_day, share_bytes, undivided_bytes
		FROM holding_by_%[1]s WHERE @open::integer <= @last::integer
		UNION ALL
		SELECT namespace_id, repository_id, %[2]s, @since::integer, @open::integer - 1, share_bytes, undivided_bytes FROM held_by_%[1]s
		UNION ALL
		SELECT namespace_id, repository_id, %[2]s, @since::integer, least(day - @from::date, @open::integer) - 1, -share_bytes, -undivided_bytes
		FROM growth_by_%[1]s WHERE day >= @from::date
	) held WHERE namespace_id = ANY (@namespaces::bigint[]) AND %[3]s
	UNION ALL
	SELECT namespace_id, repository_id, %[2]s, day - @from::date, day - @from::date, served_bytes, downloads_count, 0
	FROM served_by_%[1]s WHERE day BETWEEN @from::date AND @to::date AND %[3]s`

const (
	// Elsewhere a share would tell the caller what other repositories hold, and the namespace's labels are not theirs to see.
	inOwnNamespace = "(@everywhere::boolean OR namespace_id = ANY (@own_namespaces::bigint[]))"
	inRepositories = "repository_id = ANY (@repositories::bigint[])"
	unreferenced   = "repository_id = 0 AND namespace_id = ANY (@whole_namespaces::bigint[])"
	noPackage      = `''::text COLLATE "C"`
)

func spansBy(level Level) string {
	if level == ByPackage {
		return fmt.Sprintf(spansOf, "package", "package", inRepositories) + " UNION ALL " + fmt.Sprintf(spansOf, "repository", noPackage, unreferenced)
	}
	return fmt.Sprintf(spansOf, "repository", noPackage, "("+inRepositories+" OR "+unreferenced+")")
}

// spanArgs chooses the spans that a question is about and the caller may see. It goes by IDs, which
// unlike names are never used again. It returns NotFound if the question names nothing of the kind.
func spanArgs(ctx context.Context, tx pgx.Tx, caller *access.Principal, q Question, asked period, days calendar) (pgx.NamedArgs, error) {
	reach := caller.Reach(access.Reader)
	args := pgx.NamedArgs{
		"everywhere": reach.Everywhere, "own_namespaces": reach.NamespaceIDs, "own_repositories": reach.RepositoryIDs,
		"slug": q.Namespace, "path": q.Repository,
		"from": asked.from, "to": asked.to, "last": asked.place(asked.to), "since": asked.place(days.since), "open": asked.place(days.open),
	}
	var namespaces, wholeNamespaces, repositories []int64
	err := tx.QueryRow(ctx, `
		SELECT array_agg(DISTINCT a.namespace_id), array_agg(a.namespace_id) FILTER (WHERE a.repository_id = 0),
		       array_agg(a.repository_id) FILTER (WHERE a.repository_id <> 0)
		FROM accounts a JOIN accounts n ON n.namespace_id = a.namespace_id AND n.repository_id = 0
		WHERE (@everywhere::boolean OR a.namespace_id = ANY (@own_namespaces::bigint[]) OR a.repository_id = ANY (@own_repositories::bigint[]) AND NOT a.deleted)
		  AND (@slug::text IS NULL OR n.name = @slug)
		  AND (@path::text IS NULL OR a.repository_id <> 0 AND n.name || '/' || a.name = @path)`, args).Scan(&namespaces, &wholeNamespaces, &repositories)
	switch {
	case err != nil:
		return nil, err
	case len(namespaces) == 0 && q.Repository != nil:
		return nil, fault.New(fault.NotFound, "repository %.80q not found among those on which you have a role; a path is a namespace and a name, such as acme/images", *q.Repository)
	case len(namespaces) == 0 && q.Namespace != nil:
		return nil, fault.New(fault.NotFound, "namespace %.80q not found among those in which you have a role", *q.Namespace)
	}
	args["namespaces"], args["whole_namespaces"], args["repositories"] = namespaces, wholeNamespaces, repositories
	return args, nil
}
