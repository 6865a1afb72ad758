package main

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

// createVirtual creates two virtual repositories for each format, each of a hosted and then a remote
// member. In one the hosted member has the content. In the other it is empty, and the remote member
// caches the content from Purser's own hosted repository.
func createVirtual(ctx context.Context, purser *server) error {
	for _, hosted := range slices.AppendSeq([]string{purser.oci, purser.npm, purser.maven}, maps.Values(purser.roots)) {
		name, upstream := path.Base(hosted), purser.url+hosted
		upstream += map[string]string{"pypi": "/simple", "nuget": "/index.json"}[name]
		query := fmt.Sprintf(`mutation {
			empty: repositoryCreate(input: {%[1]s, name: "%[2]s-empty"}) { id }
			remote: repositoryCreate(input: {%[1]s, name: "%[2]s-remote", kind: REMOTE, upstream: {url: %[3]q, username: "token", secret: %[4]q}}) { id }
			own: repositoryCreate(input: {%[1]s, name: "%[2]s-own", kind: VIRTUAL, members: ["%[2]s", "%[2]s-remote"]}) { id }
			cached: repositoryCreate(input: {%[1]s, name: "%[2]s-cached", kind: VIRTUAL, members: ["%[2]s-empty", "%[2]s-remote"]}) { id }
		}`, `namespace: "default", format: `+strings.ToUpper(name), name, upstream, strings.TrimPrefix(purser.authorization, "Bearer "))
		if _, err := purser.ask(ctx, query, nil); err != nil {
			return fmt.Errorf("creating virtual repositories: %w", err)
		}
	}
	return nil
}

func virtualViews(purser *server) []*server {
	view := func(name, suffix string) *server {
		return &server{
			name: name, kind: virtualView, url: purser.url, authorization: purser.authorization, client: purser.client,
			oci: purser.oci + suffix, npm: purser.npm + suffix, maven: purser.maven + suffix,
			roots: rootsOf(func(name string) string { return purser.roots[name] + suffix }),
		}
	}
	return []*server{view("from its hosted member", "-own"), view("from its remote member", "-cached")}
}
