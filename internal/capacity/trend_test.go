package capacity

import (
	"fmt"
	"math"
	"testing"
	"time"
)

// series adds up so many days' changes.
func series(days int32, change func(day int32) int64) (samples []sample) {
	total := int64(1 << 30)
	for day := range days {
		total += change(day)
		samples = append(samples, sample{day - days, total})
	}
	return samples
}

func shown[T any](value *T) string {
	if value == nil {
		return "none"
	}
	return fmt.Sprint(*value)
}

func TestOneImportOrPurgeMovesNoTrend(t *testing.T) {
	for days := int32(leastDays); days <= trendDays; days++ {
		for at := range days {
			for _, jump := range []int64{1 << 40, -1 << 29} {
				for _, rate := range []int64{0, 100, -100} {
					got := growth(series(days, func(day int32) int64 {
						if day == at {
							return rate + jump
						}
						return rate
					}))
					if got == nil || *got != rate {
						t.Fatalf("%d a day for %d days, and %d on day %d: the trend is %s", rate, days, jump, at, shown(got))
					}
				}
			}
		}
	}
}

func TestGrowthFollowsTheWeek(t *testing.T) {
	weekly := func(changes ...int64) []sample {
		return series(trendDays, func(day int32) int64 { return changes[day%week] })
	}
	var workdays []sample
	for i, each := range weekly(70, 70, 70, 70, 70, 0, 0) {
		if i%week < 5 {
			workdays = append(workdays, each)
		}
	}
	for name, test := range map[string]struct {
		samples []sample
		want    string
	}{
		"quiet weekends":       {weekly(70, 70, 70, 70, 70, 0, 0), "50"},
		"no node at weekends":  {workdays, "50"},
		"a release each week":  {weekly(0, 0, 700, 0, 0, 0, 0), "100"},
		"a clean-up each week": {weekly(10, 10, 10, 10, 10, 10, -60), "0"},
		"six days":             {workdays[:6], "none"},
		"no days":              {nil, "none"},
	} {
		if got := shown(growth(test.samples)); got != test.want {
			t.Errorf("%s: the trend is %s, want %s", name, got, test.want)
		}
	}
}

func TestForecast(t *testing.T) {
	noon := time.Date(2026, 1, 30, 12, 0, 0, 0, time.UTC)
	for _, test := range []struct {
		room   int64
		perDay *int64
		want   string
	}{
		{0, nil, "FULL none"},
		{-5, new(int64(-10)), "FULL none"},
		{1, nil, "TOO_LITTLE_HISTORY none"},
		{1, new(int64(0)), "NO_GROWTH none"},
		{1, new(int64(-10)), "NO_GROWTH none"},
		{4, new(int64(10)), "FILLING 2026-01-30"},
		{26, new(int64(10)), "FILLING 2026-02-02"},
		{3653, new(int64(1)), "FILLING 2036-01-31"},
		{math.MaxInt64, new(int64(1)), "DISTANT none"},
	} {
		if got := forecast(test.room, test.perDay, noon); fmt.Sprint(got.Outlook, " ", shown(got.FullOn)) != test.want {
			t.Errorf("room for %d at %s a day: %s %s, want %s", test.room, shown(test.perDay), got.Outlook, shown(got.FullOn), test.want)
		}
	}
}

func TestAJumpThatRecursIsGrowth(t *testing.T) {
	for phase := range int32(14) {
		got := growth(series(trendDays, func(day int32) int64 { return map[int32]int64{phase: 1400}[day%14] }))
		if shown(got) != "100" {
			t.Errorf("1400 on day %d of each fortnight: the trend is %s", phase, shown(got))
		}
	}
}
