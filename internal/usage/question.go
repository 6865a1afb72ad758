package usage

import (
	"time"

	"github.com/purser-registry/purser/internal/fault"
)

// MaxDays is the longest range of a report.
const MaxDays = 1000

// Level is what each row of a report stands for.
type Level string

// The levels.
const (
	ByNamespace  Level = "NAMESPACE"
	ByRepository Level = "REPOSITORY"
	ByPackage    Level = "PACKAGE"
)

// Question is what a report is asked for.
type Question struct {
	// From and To are days in UTC, both included.
	From, To string
	By       Level
	// Namespace is a slug and Repository a path. Either narrows the report, unless it is nil.
	Namespace, Repository *string
	// Label, unless nil, is the key whose values the rows are, whatever By is.
	Label *string
	Order Order
	First int
	After string
}

// period is a range of days.
type period struct{ from, to time.Time }

// place numbers days from the period's first, which is 0.
func (p period) place(day time.Time) int { return int((day.Unix() - p.from.Unix()) / (24 * 60 * 60)) }

func (q Question) period(today time.Time) (p period, err error) {
	if p.from, err = parseDay("from", q.From, today); err != nil {
		return p, err
	} else if p.to, err = parseDay("to", q.To, today); err != nil {
		return p, err
	} else if p.from.After(p.to) {
		return p, fault.InvalidField("from", "the first day, %s, is after the last, %s", q.From, q.To)
	} else if days := p.place(p.to) + 1; days > MaxDays {
		return p, fault.InvalidField("from", "a report covers at most %d days, not %d", MaxDays, days)
	}
	return p, nil
}

func parseDay(field, text string, today time.Time) (time.Time, error) {
	day, err := time.Parse(time.DateOnly, text)
	if err != nil {
		return day, fault.InvalidField(field, "%.40q is not a day; write one as 2026-01-31", text)
	} else if day.After(today) {
		return day, fault.InvalidField(field, "%s is in the future: today is %s in UTC", text, today.Format(time.DateOnly))
	}
	return day, nil
}
