package catalog

import (
	"net/url"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/fault"
)

// FuzzSearchText reads the pattern as LIKE does: between its two wildcards must be the text, and no others.
func FuzzSearchText(f *testing.F) {
	for _, seed := range []string{"", "left-pad", `100%_\`, `\%é`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		pattern := Containing(text)
		rest, open := strings.CutPrefix(pattern, "%")
		var literal []byte
		for ; len(rest) > 1 && rest[0] != '%' && rest[0] != '_'; rest = rest[1:] {
			rest = strings.TrimPrefix(rest, `\`)
			literal = append(literal, rest[0])
		}
		if !open || rest != "%" || string(literal) != text {
			t.Errorf("%q looks for %q, then %q", pattern, literal, rest)
		}
	})
}

// FuzzUpstreamURL requires that a URL that was saved loads as it is, and that a path can be appended to it.
func FuzzUpstreamURL(f *testing.F) {
	for _, seed := range []string{" https://registry.example.com/a// ", "HTTP://[2001:db8::1]:80", "https://a@example.com", "https://example.com/?", "https://example.com/a /"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, address string) {
		saved := Upstream{URL: address}
		if err := saved.normalize(); err != nil {
			if !fault.Is(err, fault.Invalid) {
				t.Fatal(err)
			}
			return
		}
		loaded := Upstream{URL: saved.URL}
		if err := loaded.normalize(); err != nil || loaded.URL != saved.URL {
			t.Fatalf("%q is loaded as %q, %v", saved.URL, loaded.URL, err)
		}
		home, _ := url.Parse(saved.URL)
		if file, err := url.Parse(saved.URL + "/file"); err != nil || file.Host != home.Host || file.User != nil || file.Path != home.Path+"/file" {
			t.Errorf("a file of %q is at %v, %v", saved.URL, file, err)
		}
	})
}
