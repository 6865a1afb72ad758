package usage

import (
	"context"
	"encoding/base64"
	"fmt"
	"regexp"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/browse"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
)

// Kind is what a row's bytes belong to.
type Kind string

// The kinds.
const (
	Content      Kind = "CONTENT"
	Unreferenced Kind = "UNREFERENCED"
	Unlabelled   Kind = "UNLABELLED"
	Other        Kind = "OTHER"
)

// Row is what one holder, or a group of them, held and served.
type Row struct {
	Name                           string
	Kind                           Kind
	Namespace, Repository, Package *string
	Deleted                        bool
	AllLabels                      catalog.Labels
	StartBytes, EndBytes           int64
	ByteDays                       float64
	ServedBytes, DownloadsCount    int64
}

// Labels returns the row's labels in the order of their keys.
func (r *Row) Labels() []*catalog.Label { return r.AllLabels.List() }

// Order is how rows are sorted.
type Order string

// The orders. All but NameOrder put the largest first.
const (
	NameOrder        Order = "NAME"
	EndBytesOrder    Order = "END_BYTES"
	GrowthOrder      Order = "GROWTH"
	ByteDaysOrder    Order = "BYTE_DAYS"
	ServedBytesOrder Order = "SERVED_BYTES"
)

// rank is what rows ascend by, ahead of their names.
func (o Order) rank() string {
	switch o {
	case EndBytesOrder:
		return "-end_bytes"
	case GrowthOrder:
		return "start_bytes - end_bytes"
	case ByteDaysOrder:
		return "-byte_days"
	case ServedBytesOrder:
		return "-served_bytes"
	default:
		return "0::numeric"
	}
}

// selectRows takes the spans, the grouping of the holders, and the rank. A name and an ID together are unique.
const selectRows = `
	WITH figures AS (
		SELECT namespace_id, repository_id, package,
		       sum(CASE WHEN -1 BETWEEN first_day AND last_day THEN bytes ELSE 0 END) AS start_bytes,
		       sum(CASE WHEN @last::integer BETWEEN first_day AND last_day THEN bytes ELSE 0 END) AS end_bytes,
		       sum(bytes * greatest(least(last_day, @last::integer) - greatest(first_day, 0) + 1, 0)) AS byte_days,
		       sum(served_bytes) AS served_bytes, sum(downloads_count) AS downloads_count
		FROM (%s) spans GROUP BY 1, 2, 3
	), named AS MATERIALIZED (
		SELECT a.namespace_id, a.repository_id, n.name AS slug, n.labels AS namespace_labels, n.deleted AS namespace_deleted,
		       CASE WHEN a.repository_id <> 0 THEN a.name END AS repository, n.labels || a.labels AS labels, a.deleted
		FROM accounts a JOIN (
			SELECT namespace_id, name, deleted, CASE WHEN ` + inOwnNamespace + ` THEN labels ELSE '{}' END AS labels FROM accounts WHERE repository_id = 0
		) n USING (namespace_id)
		WHERE a.namespace_id = ANY (@namespaces::bigint[])
	), holders AS (
		SELECT * FROM figures JOIN named USING (namespace_id, repository_id)
	), grouped (name, id, kind, namespace, repository, package, deleted, labels, start_bytes, end_bytes, byte_days, served_bytes, downloads_count) AS (%s)
	SELECT (%[3]s)::text AS rank, id, name, kind, namespace, repository, package, deleted, labels,
	       start_bytes::bigint, end_bytes::bigint, byte_days::float8, served_bytes::bigint, downloads_count::bigint
	FROM grouped
	WHERE (start_bytes, byte_days, served_bytes, downloads_count) <> (0, 0, 0, 0)
	  AND (@after_rank::text IS NULL OR (%[3]s, name COLLATE "C", id) > (@after_rank::text::numeric, @after_name::text, @after_id::text::bigint))
	ORDER BY %[3]s, name COLLATE "C", id LIMIT @most`

// grouping makes rows of the holders. Each kind of row has its own, whose name goes into cursors.
func (q Question) grouping() (name string, spans Level, query string) {
	const (
		sums = "sum(start_bytes), sum(end_bytes), sum(byte_days), sum(served_bytes), sum(downloads_count) FROM holders"
		each = `SELECT concat_ws('/', slug, repository, nullif(package, '')), coalesce(nullif(repository_id, 0), namespace_id),
			CASE WHEN repository_id = 0 THEN 'UNREFERENCED' WHEN package = '' THEN '%s' ELSE 'CONTENT' END,
			slug, repository, nullif(package, ''), deleted, labels, start_bytes, end_bytes, byte_days, served_bytes, downloads_count FROM holders`
	)
	switch {
	case q.Label != nil:
		return "LABEL", ByRepository, `SELECT coalesce(value, ''), (value IS NULL)::integer::bigint, CASE WHEN value IS NULL THEN 'UNLABELLED' ELSE 'CONTENT' END,
			NULL::text, NULL::text, NULL::text, false, jsonb_strip_nulls(jsonb_build_object(@label::text, value)), ` + sums +
			", LATERAL (SELECT labels ->> @label::text AS value) labelled GROUP BY value"
	case q.By == ByPackage:
		return string(q.By), q.By, fmt.Sprintf(each, Other)
	case q.By == ByRepository:
		return string(q.By), q.By, fmt.Sprintf(each, Content)
	}
	return string(ByNamespace), ByRepository, `SELECT slug, namespace_id, 'CONTENT', slug, NULL::text, NULL::text, namespace_deleted, namespace_labels, ` + sums +
		" GROUP BY namespace_id, slug, namespace_deleted, namespace_labels"
}

// A cursor is the grouping and the order, and then a row's rank, ID and name.
var cursorPattern = regexp.MustCompile(`^(\w+ \w*) (-?\d{1,30}) (\d{1,18}) ([^\x00]*)$`)

func readRows(ctx context.Context, tx pgx.Tx, q Question, args pgx.NamedArgs) (page browse.Page[Row], err error) {
	if err := browse.CheckPageSize(q.First); err != nil {
		return page, err
	} else if q.Label != nil && *q.Label == "" {
		return page, fault.InvalidField("label", "give a label's key, such as cost-centre")
	}
	name, spans, grouping := q.grouping()
	list := name + " " + string(q.Order)
	args["label"], args["most"] = q.Label, q.First+1
	if q.After != "" {
		decoded, err := base64.RawURLEncoding.DecodeString(q.After)
		parts := cursorPattern.FindStringSubmatch(string(decoded))
		if err != nil || parts == nil || parts[1] != list || !utf8.Valid(decoded) {
			return page, fault.InvalidField("after", "the cursor is not an endCursor of this list in this order")
		}
		args["after_rank"], args["after_id"], args["after_name"] = parts[2], parts[3], parts[4]
	}
	rows, _ := tx.Query(ctx, fmt.Sprintf(selectRows, spansBy(spans), grouping, q.Order.rank()), args)
	defer rows.Close()
	for rows.Next() {
		if page.HasNextPage = len(page.Items) == q.First; page.HasNextPage {
			break
		}
		var rank string
		var id int64
		r := &Row{}
		if err := rows.Scan(&rank, &id, &r.Name, &r.Kind, &r.Namespace, &r.Repository, &r.Package, &r.Deleted, &r.AllLabels,
			&r.StartBytes, &r.EndBytes, &r.ByteDays, &r.ServedBytes, &r.DownloadsCount); err != nil {
			return page, err
		}
		page.Items = append(page.Items, r)
		page.EndCursor = new(base64.RawURLEncoding.EncodeToString(fmt.Appendf(nil, "%s %s %d %s", list, rank, id, r.Name)))
	}
	return page, rows.Err()
}
