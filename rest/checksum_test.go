package rest

import (
	"encoding/hex"
	"strings"
	"testing"
)

func FuzzChecksum(f *testing.F) {
	for _, seed := range []string{"0aFf", "0aff  app.jar\r\n", "SHA1 (app.jar) = 0aff", "\n\n", "0af"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if sum, ok := parseChecksum(text, 2); ok && (len(sum) != 2 || !strings.Contains(strings.ToLower(text), hex.EncodeToString(sum))) {
			t.Errorf("%q is read as %x", text, sum)
		}
	})
}
