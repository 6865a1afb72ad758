package pypi

import (
	"bytes"
	"strings"

	"github.com/purser-registry/purser/internal/upstream"
)

func signs() upstream.Signs {
	return upstream.Signs{
		Recognize: func(root upstream.Glimpse) bool {
			isIndex := root.IsListing() || strings.HasPrefix(root.Header.Get("Content-Type"), "application/vnd.pypi.simple.")
			// That is the title of one project's page.
			return isIndex && !bytes.Contains(root.Start, []byte(">Links for "))
		},
		Static: true, Ending: "/simple",
		Sample: func(from upstream.Client, _, _ string) upstream.Request {
			return upstream.Accepting(from.URL(from.Package+"/"), jsonType+", text/html;q=0.1")
		},
		Websites: map[string]string{"upload.pypi.org": "https://pypi.org/simple", "files.pythonhosted.org": "https://pypi.org/simple"},
		Advice:   "a PyPI URL is pip's index-url, and usually ends in /simple",
	}
}
