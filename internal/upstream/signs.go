package upstream

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"strings"
)

// Signs tell a format's registries from whatever else a URL may lead to.
type Signs struct {
	// Recognize reports whether a success at the ProbeURL is a registry's.
	Recognize func(Glimpse) bool
	// Required says that every registry answers there. Static says that some are plain file servers,
	// which may have anything there, a 403 or a home page included.
	Required, Static bool
	// Sample asks for something that exists as long as a cached file does.
	Sample func(from Client, version, file string) Request
	// Whoami, if set, is the path at which a good login gets its username in JSON.
	Whoami string
	// Ending is a path that people leave out of the URL.
	Ending string
	// Websites has the registry's URL for hosts that are mistaken for it.
	Websites map[string]string
	// Advice says what the URL should be.
	Advice string
}

const glimpseSize = 16 << 10

// Glimpse is the beginning of an answer.
type Glimpse struct {
	Header http.Header
	Start  []byte

	status int
	// from is where redirects ended.
	from *url.URL
}

// glimpse returns Do's errors. The status is 0 unless the upstream itself answered.
func (c Client) glimpse(ctx context.Context, request Request) (Glimpse, error) {
	response, err := c.exchange(ctx, request)
	if err != nil {
		return Glimpse{}, err
	}
	defer response.Body.Close()
	start, err := io.ReadAll(io.LimitReader(response.Body, glimpseSize))
	if refusal := c.refusal(response); refusal != nil {
		err = refusal
	}
	return Glimpse{Header: response.Header, Start: bytes.TrimSpace(start), status: response.StatusCode, from: response.Request.URL}, err
}

var (
	htmlStart    = regexp.MustCompile(`(?is)^\x{feff}?(<[?]xml.*?>|<!--.*?-->|\s)*<(!doctype html|html|head|body|a )`)
	listingTitle = regexp.MustCompile(`(?i)<(title|h1)>\s*(index of|directory listing|simple index|links for)|name="pypi:repository-version"`)
	interactive  = regexp.MustCompile(`(?i)<(script|form)\b`)
	anchor       = regexp.MustCompile(`(?i)<a\s[^>]*?href=["']([^"'#?]+)[^>]*>([^<]+)<`)
)

// IsHTML goes by the type only where there is no body, since servers mislabel files.
func (g Glimpse) IsHTML() bool {
	return htmlStart.Match(g.Start) || len(g.Start) == 0 && strings.HasPrefix(g.Header.Get("Content-Type"), "text/html")
}

// IsListing reports whether it is a page that says it is an index, or that only links to folders or files by their names.
func (g Glimpse) IsListing() bool {
	if listingTitle.Match(g.Start) {
		return true
	} else if interactive.Match(g.Start) {
		return false
	}
	for _, link := range anchor.FindAllStringSubmatch(string(g.Start), -1) {
		if target, name := link[1], strings.TrimSuffix(link[2], "/"); path.Base(target) == name && (target == name+"/" || strings.HasSuffix(link[2], "/") || strings.ContainsAny(name, "0123456789")) {
			return true
		}
	}
	return false
}

func (g Glimpse) isWebPage() bool { return g.IsHTML() && !g.IsListing() }
