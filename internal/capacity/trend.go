package capacity

import (
	"math"
	"slices"
	"time"
)

const (
	// trendDays spans four weeks of changes. At least leastDays of them must have been measured.
	trendDays = 29
	dwarfs    = 4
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
// It is the mean over whole weeks, which evens out weekends and weekly clean-ups. A rise or a fall that
// dwarfs all others is one import or purge, and counts as a usual day.
func growth(samples []sample) *int64 {
	if len(samples) < leastDays {
		return nil
	}
	var changes []int64
	for i, each := range samples[1:] {
		// Nothing was written while no node ran.
		changes = append(changes, make([]int64, each.day-samples[i].day-1)...)
		changes = append(changes, each.bytes-samples[i].bytes)
	}
	if len(changes) > week {
		changes = changes[len(changes)%week:]
	}
	slices.Sort(changes)
	last, usual := len(changes)-1, changes[len(changes)/2]
	if changes[last]-usual > dwarfs*(changes[last-1]-usual) {
		changes[last] = usual
	}
	if usual-changes[0] > dwarfs*(usual-changes[1]) {
		changes[0] = usual
	}
	var sum float64
	for _, change := range changes {
		sum += float64(change)
	}
	return new(int64(math.Round(sum / float64(len(changes)))))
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
