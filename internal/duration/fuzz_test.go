package duration_test

import (
	"testing"

	"github.com/purser-registry/purser/internal/duration"
)

func FuzzDuration(f *testing.F) {
	for _, seed := range []string{"0s", "7d", "1h30m", "1.5s", "1ns", "106751d", "-1s"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		length, err := duration.Parse(text)
		if again, againErr := duration.Parse(duration.Format(length)); err == nil && (length < 0 || againErr != nil || again != length) {
			t.Errorf("%v is written as %s, and read back as %v, %v", length, duration.Format(length), again, againErr)
		}
	})
}
