package oci

import (
	"net/http"

	"github.com/purser-registry/purser/internal/upstream"
)

func signs() upstream.Signs {
	const hub = "https://registry-1.docker.io"
	return upstream.Signs{
		Recognize: func(root upstream.Glimpse) bool {
			// The header is optional, and the body is nothing or next to it.
			return root.Header.Get("Docker-Distribution-Api-Version") != "" || len(root.Start) < 256 && !root.IsHTML()
		},
		Required: true, Ending: prefix,
		Sample: func(from upstream.Client, digest, _ string) upstream.Request {
			request := manifestRequest(from, digest)
			// Docker Hub does not count it as a pull.
			request.Method = http.MethodHead
			return request
		},
		Websites: map[string]string{
			"hub.docker.com": hub, "docker.com": hub, dockerHub: hub, "github.com": "https://ghcr.io", "gallery.ecr.aws": "https://public.ecr.aws",
		},
		Advice: "an OCI URL is the host in an image's name, followed by any path that all its images start with",
	}
}
