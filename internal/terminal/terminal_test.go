package terminal_test

import (
	"encoding/json"
	"testing"

	"github.com/purser-registry/purser/internal/terminal"
)

func TestEscapedJSONMeansTheSame(t *testing.T) {
	t.Parallel()
	const text = "über\u009b2J\u202eabc\x7f\U000e0041😀"
	escaped := terminal.Escape(`"` + text + `"`)
	var read string
	if err := json.Unmarshal([]byte(escaped), &read); err != nil || read != text || escaped != `"über\u009b2J\u202eabc\u007f\udb40\udc41😀"` {
		t.Errorf("got %s, %v", escaped, err)
	}
}
