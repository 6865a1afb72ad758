package browse

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/purser-registry/purser/internal/fault"
)

const (
	// MaxPageSize is the most items on one page.
	MaxPageSize = 1000
	// maxRows is the most items on all the pages that one query reads.
	maxRows = 100_000
)

// List is the items of type T that belong to a parent of type P. One query reads a page of it for
// any number of parents.
type List[P, T any] struct {
	pool *pgxpool.Pool
	// parentID gives the value of parent.id in the SQL. A list whose parent is Root has none.
	parentID func(*P) int64
	columns  string
	// from is the tables and a WHERE clause, to which a condition can be added with AND.
	from string
	args pgx.NamedArgs
	// order may be left out of a list that has one item at most.
	order order
	// details, if set, is joined to the rows of a page, rather than to all that are sorted for it.
	details *details
	// replanned has each query planned for its arguments.
	replanned bool
	// count, if set, is an expression that is cheaper than counting the rows.
	count string
	// item returns a new item, and where each column goes.
	item func(*P) (*T, []any)
	// invalid, if set, is what is wrong with the arguments that the list was made from.
	invalid error
}

// details holds the columns to keep of a page's rows, the name that those go by, and the tables to join to them.
type details struct{ kept, alias, joins string }

// Root is the parent of the lists that belong to nothing.
type Root struct{}

// Page is a run of a list's items.
type Page[T any] struct {
	Items       []*T
	HasNextPage bool
	// EndCursor is nil on an empty page.
	EndCursor *string
}

// CheckPageSize returns Invalid for a number of items that no page can have.
func CheckPageSize(first int) error {
	if first < 0 || first > MaxPageSize {
		return fault.InvalidField("first", "a page has 0 to %d items, not %d", MaxPageSize, first)
	}
	return nil
}

// Pages returns for each parent the first items that follow a cursor, or without one the list's
// first. It returns Invalid.
func (l List[P, T]) Pages(ctx context.Context, parents []*P, first int, after string) ([]Page[T], error) {
	args := l.argsFor(parents)
	following, badCursor := l.order.following(after, args)
	if err := cmp.Or(l.invalid, CheckPageSize(first), badCursor); err != nil {
		return nil, err
	}
	rows := fmt.Sprintf("%s AND %s %s LIMIT @page_size", l.from, following, l.order.clause())
	if l.details != nil {
		rows = fmt.Sprintf("(SELECT %s FROM %s) %s, %s %s LIMIT @page_size", l.details.kept, rows, l.details.alias, l.details.joins, l.order.clause())
	}
	// A lateral subquery with a limit is always the inner side of a nested loop, which keeps its order.
	query := fmt.Sprintf(`SELECT parent.position, page.* FROM %s, LATERAL (SELECT %s, %s FROM %s) page LIMIT %d`,
		parentRows, l.order.position(), l.columns, rows, maxRows+1)
	args["page_size"] = first + 1

	pages := make([]Page[T], len(parents))
	ends := make([][]string, len(parents))
	read := 0
	err := l.query(ctx, query, args, l.order.indexed, func(row pgx.Rows) error {
		if read++; read > maxRows {
			return fault.InvalidField("first", "the pages of this list have more than %d items in all; ask for smaller pages", maxRows)
		}
		var position int
		if err := row.Scan(append([]any{&position}, make([]any, len(row.RawValues())-1)...)...); err != nil {
			return err
		}
		page := &pages[position-1]
		if len(page.Items) == first {
			page.HasNextPage = true
			return nil
		}
		item, columns := l.item(parents[position-1])
		page.Items = append(page.Items, item)
		return row.Scan(append([]any{nil, &ends[position-1]}, columns...)...)
	})
	// Class 22 is a value that does not fit its type, and only the cursor's reach the database unparsed.
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && after != "" && strings.HasPrefix(refusal.Code, "22") {
		return nil, errBadCursor()
	}
	for i, end := range ends {
		if len(pages[i].Items) > 0 {
			pages[i].EndCursor = new(l.order.cursor(end))
		}
	}
	return pages, err
}

// First returns a parent's first item, or nil if it has none.
func (l List[P, T]) First(ctx context.Context, parent *P) (*T, error) {
	pages, err := l.Pages(ctx, []*P{parent}, 1, "")
	if err != nil || len(pages[0].Items) == 0 {
		return nil, err
	}
	return pages[0].Items[0], nil
}

// Counts returns how many items each parent has.
func (l List[P, T]) Counts(ctx context.Context, parents []*P) ([]int64, error) {
	count := cmp.Or(l.count, "SELECT count(*) FROM "+l.from)
	counts := make([]int64, 0, len(parents))
	query := "SELECT coalesce((" + count + "), 0) FROM " + parentRows + " ORDER BY parent.position"
	err := l.query(ctx, query, l.argsFor(parents), false, func(row pgx.Rows) error {
		counts = append(counts, 0)
		return row.Scan(&counts[len(counts)-1])
	})
	return counts, err
}

const parentRows = "unnest(@parent_ids::bigint[]) WITH ORDINALITY AS parent (id, position)"

func (l List[P, T]) argsFor(parents []*P) pgx.NamedArgs {
	args := pgx.NamedArgs{"parent_ids": make([]int64, len(parents))}
	if l.parentID != nil {
		args["parent_ids"] = idsOf(parents, l.parentID)
	}
	maps.Copy(args, l.args)
	return args
}

// query plans for the largest parent. The planner knows only the average one, whose few rows it
// would rather sort than read in an index's order; it would scan, for each row, a table that was
// small when last measured; and it would spend longer compiling a query over many parents than
// running it. The settings end with the batch's transaction.
func (l List[P, T]) query(ctx context.Context, query string, args pgx.NamedArgs, indexed bool, each func(pgx.Rows) error) error {
	batch := &pgx.Batch{}
	batch.Queue(`SELECT set_config('enable_sort', (NOT $1::boolean)::text, true), set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true)`, indexed)
	if l.replanned {
		batch.Queue(`SELECT set_config('plan_cache_mode', 'force_custom_plan', true)`)
	}
	batch.Queue(query, args).Query(func(rows pgx.Rows) error {
		for rows.Next() {
			if err := each(rows); err != nil {
				return err
			}
		}
		return rows.Err()
	})
	return l.pool.SendBatch(ctx, batch).Close()
}
