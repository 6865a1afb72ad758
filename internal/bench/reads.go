package main

import (
	"bytes"
	"context"
	"fmt"
	"net/http"

	"github.com/opencontainers/go-digest"
)

func (o *options) reads(c *content, dir string) []workload {
	read := func(name, method string, of *stock, path func(i int) string) workload {
		return o.reading(name, method, of, func(_ *server, i int) string { return path(i) }, dir)
	}
	layer := func(i int) string { return fmt.Sprintf("/read%d/blobs/%s", i, digest.FromBytes(c.layers[i])) }
	return []workload{
		read("manifest by tag", http.MethodGet, c.images, func(i int) string { return fmt.Sprintf("/read%d/manifests/latest", i) }),
		read("blob HEAD", http.MethodHead, c.images, layer),
		read("4 KiB blob", http.MethodGet, c.images, layer),
		read("tag list", http.MethodGet, c.tags, func(int) string { return "/tagged/tags/list" }),
		read("packument", http.MethodGet, c.packages, func(i int) string { name, _ := npmName(i); return "/" + name }),
		read("40 MB packument", http.MethodGet, c.largePackage, func(int) string { return "/large" }),
		read("20 KiB tarball", http.MethodGet, c.packages, func(i int) string {
			name, version := npmName(i)
			return fmt.Sprintf("/%s/-/%[1]s-%s.tgz", name, version)
		}),
		read("20 KiB jar", http.MethodGet, c.artifacts, func(i int) string { return fmt.Sprintf("/com/example/read%d/1.0/read%[1]d-1.0.jar", i) }),
		read("maven-metadata.xml", http.MethodGet, c.artifacts, func(i int) string { return fmt.Sprintf("/com/example/read%d/maven-metadata.xml", i) }),
	}
}

// reading asks for each path once, which warms the server and checks its answer, and then for all in turn.
func (o *options) reading(name, method string, of *stock, path func(s *server, i int) string, dir string) workload {
	targets, pursers := map[*server][]string{}, map[int][]byte{}
	prepare := func(ctx context.Context, s *server) error {
		for i := range o.Objects {
			if i > 0 && path(s, i) == path(s, i-1) {
				continue
			}
			target := join(of.in(s), path(s, i))
			if s.kind == fileServer {
				// Under one name each, since a packument's path is also the folder of its tarballs.
				target = "/" + digest.FromString(target).Encoded()
				if err := s.place(target, bytes.NewReader(pursers[i])); err != nil {
					return err
				}
			}
			answer, _, err := s.call(ctx, http.MethodGet, target, "", nil)
			if err != nil {
				return err
			} else if pursers[i] == nil {
				pursers[i] = answer
			}
			targets[s] = append(targets[s], target)
		}
		return nil
	}
	return workload{
		name: name, client: "wrk", needs: []*stock{of}, suits: func(s *server) bool { return of.in(s) != "" }, prepare: prepare,
		run: func(ctx context.Context, s *server) (float64, error) {
			if method == http.MethodHead {
				return o.heads(ctx, s, targets[s])
			}
			return o.wrk(ctx, s, targets[s], dir)
		},
	}
}
