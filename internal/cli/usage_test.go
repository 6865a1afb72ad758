package cli

import (
	"strings"
	"testing"
	"time"
)

func TestUsagePeriod(t *testing.T) {
	t.Parallel()
	// It is still March 31 in UTC.
	now := time.Date(2024, 4, 1, 3, 0, 0, 0, time.FixedZone("", 9*3600))
	for want, flags := range map[string]Usage{
		"2024-03-01 2024-03-31": {},
		"2024-02-01 2024-02-29": {Month: "last"},
		"2023-12-01 2023-12-31": {Month: "2023-12"},
		"2024-03-05 2024-03-31": {From: "2024-03-05"},
		"2024-03-05 2024-03-06": {From: "2024-03-05", To: "2024-03-06"},
		"--to needs --from":     {To: "2024-03-06"},
		"not both":              {Month: "last", From: "2024-03-05"},
		"such as 2026-03":       {Month: "2024-13"},
	} {
		from, to, err := flags.period(now)
		got := from + " " + to
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%+v: got %q, want %q", flags, got, want)
		}
	}
}
