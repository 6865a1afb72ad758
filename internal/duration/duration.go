// Package duration reads and writes lengths of time as operators do: 90s, 36h, 7d.
package duration

import (
	"fmt"
	"time"

	"github.com/xhit/go-str2duration/v2"
)

// Parse reads a length of time that is not negative.
func Parse(text string) (time.Duration, error) {
	length, err := str2duration.ParseDuration(text)
	if err != nil || length < 0 {
		return 0, fmt.Errorf("%.40q is not a length of time such as 90s, 36h or 7d", text)
	}
	return length, nil
}

// Format writes a length of time in the largest whole unit.
func Format(length time.Duration) string {
	units := []struct {
		name   string
		length time.Duration
	}{{"d", 24 * time.Hour}, {"h", time.Hour}, {"m", time.Minute}, {"s", time.Second}}
	for _, unit := range units {
		if length != 0 && length%unit.length == 0 {
			return fmt.Sprintf("%d%s", length/unit.length, unit.name)
		}
	}
	return length.String()
}
