package capacity

import (
	"math"
	"slices"
	"time"
)

const (
	// trendDays is how far back a trend looks, and leastDays how many of them must have been measured.
	trendDays = 28
	leastDays = 7
	week      = 7
	// horizonDays is ten years.
	horizonDays = 3653
)

// sample is a size on a day, which is counted from any fixed one.
type sample struct {
	day   int32
	bytes int64
}

// growth returns the bytes that a series gains in a day, or nil if it is too short. The samples are oldest first.
//
// It is the median change over all stretches of a week. A week evens out weekends and weekly clean-ups, and
// the median ignores one import or purge, which falls into fewer than half of the stretches. To keep that so,
// a series of less than three weeks has shorter stretches.
func growth(samples []sample) *int64 {
	if len(samples) < leastDays {
		return nil
	}
	var daily []int64
	for i, each := range samples {
		// Nothing was written while no node ran.
		for day := samples[max(i-1, 0)].day + 1; day < each.day; day++ {
			daily = append(daily, samples[i-1].bytes)
		}
		daily = append(daily, each.bytes)
	}
	stretch := min(week, (len(daily)-1)/3)
	changes := make([]int64, len(daily)-stretch)
	for i := range changes {
		changes[i] = daily[i+stretch] - daily[i]
	}
	slices.Sort(changes)
	median := (float64(changes[(len(changes)-1)/2]) + float64(changes[len(changes)/2])) / 2
	return new(int64(math.Round(median / float64(stretch))))
}

// Outlook is what a Forecast has to say.
type Outlook string

// Only Filling comes with a date.
const (
	Full             Outlook = "FULL"
	Filling          Outlook = "FILLING"
	Distant          Outlook = "DISTANT"
	NoGrowth         Outlook = "NO_GROWTH"
	TooLittleHistory Outlook = "TOO_LITTLE_HISTORY"
)

// Forecast says when a disk or a quota will be full.
type Forecast struct {
	Outlook           Outlook
	GrowthBytesPerDay *int64
	// FullOn is a day in UTC.
	FullOn *string
}

func forecast(room int64, perDay *int64, now time.Time) *Forecast {
	f := &Forecast{GrowthBytesPerDay: perDay}
	switch {
	case room <= 0:
		f.Outlook = Full
	case perDay == nil:
		f.Outlook = TooLittleHistory
	case *perDay <= 0:
		f.Outlook = NoGrowth
	case room / *perDay > horizonDays:
		f.Outlook = Distant
	default:
		left := time.Duration(float64(room) / float64(*perDay) * float64(24*time.Hour))
		f.Outlook, f.FullOn = Filling, new(now.Add(left).UTC().Format(time.DateOnly))
	}
	return f
}
