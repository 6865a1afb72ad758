package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/purser-registry/purser/internal/spreadsheet"
	"github.com/purser-registry/purser/internal/terminal"
)

// Usage is the command that prints what was stored and served.
type Usage struct {
	Month      string `env:"-" placeholder:"YYYY-MM" help:"The month, or the word last. Without it or --from, this month so far."`
	From       string `env:"-" placeholder:"YYYY-MM-DD" help:"The first day, in UTC."`
	To         string `env:"-" placeholder:"YYYY-MM-DD" help:"The last day, which is included. Today if not given."`
	By         string `env:"-" enum:"namespace,repository,package" default:"namespace" help:"What a row is: namespace, repository or package."`
	Namespace  string `env:"-" placeholder:"SLUG" help:"Only this namespace."`
	Repository string `env:"-" placeholder:"PATH" help:"Only this repository, such as acme/images."`
	Label      string `env:"-" placeholder:"KEY" help:"Print a row for each value of this label, such as cost-centre."`
	Order      string `env:"-" enum:"name,end-bytes,growth,byte-days,served-bytes" default:"name" help:"By name, or from the largest end-bytes, growth, byte-days or served-bytes."`
	CSV        bool   `env:"-" xor:"output" help:"Print CSV for a spreadsheet, with sizes in bytes."`
	JSON       bool   `env:"-" xor:"output" help:"Print JSON, with the total and each day."`
	Server
}

// Validate is called by the flag parser.
func (u *Usage) Validate() error {
	_, _, err := u.period(time.Now())
	return cmp.Or(err, u.Server.Validate())
}

// period returns the first and the last day.
func (u *Usage) period(now time.Time) (from, to string, err error) {
	now = now.UTC()
	today, first := now.Format(time.DateOnly), time.Date(now.Year(), now.Month(), 1, 0, 0, 0, 0, time.UTC)
	switch {
	case u.Month != "" && u.From+u.To != "":
		return "", "", errors.New("give --month, or --from and --to, not both")
	case u.From != "":
		return u.From, cmp.Or(u.To, today), nil
	case u.To != "":
		return "", "", errors.New("--to needs --from")
	case u.Month == "last":
		first = first.AddDate(0, -1, 0)
	case u.Month != "":
		if first, err = time.Parse("2006-01", u.Month); err != nil {
			return "", "", fmt.Errorf("--month takes a month such as 2026-03, or the word last, not %.40q", u.Month)
		}
	}
	from, to = first.Format(time.DateOnly), first.AddDate(0, 1, -1).Format(time.DateOnly)
	if from <= today {
		to = min(to, today)
	}
	return from, to, nil
}

const usageQuery = `
query($from: String!, $to: String!, $by: UsageLevel, $namespace: String, $repository: String, $label: String, $order: UsageOrder,
      $after: String, $start: Boolean!, $csv: Boolean!) {
  usage(from: $from, to: $to, by: $by, namespace: $namespace, repository: $repository, label: $label, order: $order, first: 1000, after: $after) {
    csv(header: $start) @include(if: $csv)
    ... @skip(if: $csv) {
      nodes { name kind namespace repository package deleted labels { key value } ...figures }
      total @include(if: $start) { ...figures }
      days @include(if: $start) { date bytes servedBytes downloadsCount carried }
    }
    recordedSince
    pageInfo { hasNextPage endCursor }
  }
}
fragment figures on Usage { startBytes endBytes byteDays servedBytes downloadsCount }`

// Run prints nothing until it has every page, so that a failure cannot leave a part of a bill.
func (u *Usage) Run(ctx context.Context) error {
	report, err := u.fetch(ctx)
	if err != nil {
		return err
	}
	if report.From < report.RecordedSince {
		fmt.Fprintf(os.Stderr, "Stored bytes are known from %s. Earlier days count as holding nothing.\n", terminal.Escape(report.RecordedSince))
	}
	switch {
	case u.JSON:
		return PrintJSON(os.Stdout, report)
	case !u.CSV:
		return report.print(os.Stdout, strings.ToUpper(cmp.Or(u.Label, u.By)))
	}
	csv := report.csv.String()
	if term.IsTerminal(int(os.Stdout.Fd())) {
		csv = terminal.Escape(strings.ReplaceAll(strings.TrimPrefix(csv, spreadsheet.ByteOrderMark), "\r\n", "\n"))
	}
	_, err = os.Stdout.WriteString(csv)
	return err
}

func (u *Usage) fetch(ctx context.Context) (*usageReport, error) {
	from, to, err := u.period(time.Now())
	if err != nil {
		return nil, err
	}
	variables := map[string]any{
		"from": from, "to": to, "by": strings.ToUpper(u.By), "order": strings.ToUpper(strings.ReplaceAll(u.Order, "-", "_")), "csv": u.CSV,
	}
	for name, value := range map[string]string{"namespace": u.Namespace, "repository": u.Repository, "label": u.Label} {
		if value != "" {
			variables[name] = value
		}
	}
	report := &usageReport{From: from, To: to, Rows: []usageRow{}}
	for start := true; ; start = false {
		var data struct {
			Usage struct {
				CSV, RecordedSince string
				Nodes              []usageRow
				Total              usageFigures
				Days               []usageDay
				PageInfo           struct {
					HasNextPage bool
					EndCursor   string
				}
			}
		}
		variables["start"] = start
		if err := u.Call(ctx, usageQuery, variables, &data); err != nil {
			return nil, err
		}
		page := data.Usage
		if start {
			report.Total, report.Days, report.RecordedSince = page.Total, page.Days, page.RecordedSince
		}
		report.Rows = append(report.Rows, page.Nodes...)
		report.csv.WriteString(page.CSV)
		if !page.PageInfo.HasNextPage {
			return report, nil
		}
		variables["after"] = page.PageInfo.EndCursor
	}
}
