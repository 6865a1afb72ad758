package npm

import (
	"bytes"
	"strings"

	"github.com/purser-registry/purser/internal/upstream"
)

func signs() upstream.Signs {
	const public = "https://registry.npmjs.org"
	return upstream.Signs{
		Recognize: func(ping upstream.Glimpse) bool { return bytes.HasPrefix(ping.Start, []byte("{")) },
		Sample: func(from upstream.Client, _, _ string) upstream.Request {
			return upstream.Accepting(from.URL(strings.Replace(from.Package, "/", "%2f", 1)), jsonType)
		},
		Whoami:   "-/whoami",
		Websites: map[string]string{"npmjs.com": public, "npmjs.org": public, "yarnpkg.com": public},
		Advice:   "an npm URL is what follows registry= in .npmrc",
	}
}
