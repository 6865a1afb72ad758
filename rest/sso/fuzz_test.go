package sso

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// FuzzNextPage reads the redirect as a browser does, which drops tabs and line breaks, and takes \ for /.
func FuzzNextPage(f *testing.F) {
	for _, seed := range []string{"/namespaces/acme?tab=a#b", "//example.com", `/\example.com`, "/\t/example.com", "/.//example.com", "/#/../\t/example.com", "https://example.com"} {
		f.Add(seed)
	}
	browser := strings.NewReplacer("\t", "", "\n", "", "\r", "", `\`, "/")
	callback := httptest.NewRequest(http.MethodHead, CallbackPath, nil)
	f.Fuzz(func(t *testing.T, next string) {
		if got := newAttempt(next).next(); got != next && got != "/" {
			t.Errorf("it comes back as %q", got)
		}
		for _, cookie := range []attempt{newAttempt(next), attempt(next)} {
			answer := httptest.NewRecorder()
			http.Redirect(answer, callback, cookie.next(), http.StatusSeeOther)
			if location := browser.Replace(answer.Header().Get("Location")); !strings.HasPrefix(location, "/") || strings.HasPrefix(location, "//") {
				t.Errorf("it leads to %q", location)
			}
		}
	})
}
