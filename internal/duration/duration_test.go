package duration_test

import (
	"testing"

	"github.com/purser-registry/purser/internal/duration"
)

func TestParseAndFormat(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{"0s": "0s", "90s": "90s", "120s": "2m", "36h": "36h", "1d12h": "36h", "1w": "7d", "1500ms": "1.5s"} {
		if length, err := duration.Parse(text); err != nil || duration.Format(length) != want {
			t.Errorf("%s: got %s, %v; want %s", text, duration.Format(length), err, want)
		}
	}
	for _, text := range []string{"", "7", "-1h", "7 days", "1y", "999999999d"} {
		if length, err := duration.Parse(text); err == nil {
			t.Errorf("%q is read as %s", text, length)
		}
	}
}
