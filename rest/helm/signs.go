package helm

import (
	"bytes"

	"github.com/purser-registry/purser/internal/upstream"
)

func signs() upstream.Signs {
	return upstream.Signs{
		Recognize: func(index upstream.Glimpse) bool {
			return !index.IsHTML() && (bytes.Contains(index.Start, []byte("apiVersion")) || bytes.Contains(index.Start, []byte("entries")))
		},
		Required: true,
		// Only the index knows where a chart is.
		Sample: func(from upstream.Client, _, _ string) upstream.Request {
			return upstream.Request{URL: from.URL(indexName)}
		},
		Advice: "a Helm URL is what helm repo add takes, without /index.yaml",
	}
}
