package usage

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/browse"
)

// Report is a page of rows, with the total and the days of all pages.
type Report struct {
	browse.Page[Row]
	Total         *Row
	Days          []*Day
	RecordedSince string
}

// Day is what all of a report's rows held at the end of one day, and served on it.
type Day struct {
	Date                               string
	Bytes, ServedBytes, DownloadsCount int64
	// Carried says that no node ran.
	Carried bool
}

// Report answers a question from one snapshot, about all on which the caller has a role. It returns Invalid and NotFound.
func (b *Books) Report(ctx context.Context, caller *access.Principal, q Question) (*Report, error) {
	report := &Report{}
	return report, pgx.BeginTxFunc(ctx, b.pool, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
		// Planned for its arguments, which may choose one repository or all.
		if _, err := tx.Exec(ctx, `SET LOCAL plan_cache_mode = force_custom_plan; SET LOCAL jit = off; SET LOCAL work_mem = '32MB'`); err != nil {
			return err
		}
		days, err := readCalendar(ctx, tx)
		if err != nil {
			return err
		}
		asked, err := q.period(days.today)
		if err != nil {
			return err
		}
		args, err := spanArgs(ctx, tx, caller, q, asked, days)
		if err != nil {
			return err
		}
		if report.Page, err = readRows(ctx, tx, q, args); err != nil {
			return err
		}
		report.RecordedSince = days.since.Format(time.DateOnly)
		if report.Days, err = listDays(ctx, tx, asked, days); err != nil {
			return err
		}
		return report.addUp(ctx, tx, args)
	})
}

// listDays returns a period's days, without their figures.
func listDays(ctx context.Context, tx pgx.Tx, asked period, days calendar) ([]*Day, error) {
	rows, _ := tx.Query(ctx, `
		SELECT to_char($1::date + place, 'YYYY-MM-DD'), $1::date + place BETWEEN $3::date AND $4::date - 1 AND d.day IS NULL
		FROM generate_series(0, $2::integer) place LEFT JOIN usage_days d ON d.day = $1::date + place ORDER BY place`,
		asked.from, asked.place(asked.to), days.since, days.today)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (*Day, error) {
		day := &Day{}
		return day, row.Scan(&day.Date, &day.Carried)
	})
}

// addUp fills in the days and the total. They are the same at every level, so it reads the cheapest.
func (r *Report) addUp(ctx context.Context, tx pgx.Tx, args pgx.NamedArgs) error {
	r.Total = &Row{Kind: Content}
	var first, last int
	var bytes, served, downloads int64
	rows, _ := tx.Query(ctx, `
		SELECT first_day, last_day, sum(bytes)::bigint, sum(served_bytes)::bigint, sum(downloads_count)::bigint
		FROM (`+spansBy(ByRepository)+`) spans GROUP BY 1, 2`, args)
	_, err := pgx.ForEachRow(rows, []any{&first, &last, &bytes, &served, &downloads}, func() error {
		if first <= -1 && -1 <= last {
			r.Total.StartBytes += bytes
		}
		for place := max(first, 0); place <= min(last, len(r.Days)-1); place++ {
			day := r.Days[place]
			day.Bytes += bytes
			day.ServedBytes += served
			day.DownloadsCount += downloads
		}
		return nil
	})
	for _, day := range r.Days {
		r.Total.EndBytes = day.Bytes
		r.Total.ByteDays += float64(day.Bytes)
		r.Total.ServedBytes += day.ServedBytes
		r.Total.DownloadsCount += day.DownloadsCount
	}
	return err
}
