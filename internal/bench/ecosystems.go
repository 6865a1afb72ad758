package main

import (
	"context"
	"fmt"
	"net/http"

	"github.com/opencontainers/go-digest"
)

// versionsPerIndex is about what a package of these formats has.
const versionsPerIndex = 20

// release is one version of a package, whose archive holds a payload that does not compress.
type release struct {
	name, version string
	payload       []byte
}

// ecosystem is a format of which only an index and a file are read. Its paths follow a server's root for it.
type ecosystem struct {
	name, indexRow, fileRow string
	publish                 func(ctx context.Context, s *server, root string, r release) error
	index, file             func(s *server, r release) string
}

func (e ecosystem) root(s *server) string { return s.roots[e.name] }

func ecosystems() []ecosystem {
	return []ecosystem{
		{"pypi", "PyPI page", "20 KiB wheel", uploadWheel,
			func(s *server, r release) string {
				return s.pick("/simple/", "devpi", "/+simple/") + r.name + s.pick("/", "gitea", "")
			},
			func(s *server, r release) string {
				sum := digest.FromBytes(r.wheel()).Encoded()
				folder := s.pick("/packages/", "gitea", "/files/") + r.name + "/" + r.version
				return s.pick(folder, "devpi", "/+f/"+sum[:3]+"/"+sum[3:16]) + "/" + r.wheelName()
			}},
		{"go", "Go version list", "20 KiB module", uploadModule,
			func(_ *server, r release) string { return "/example.com/" + r.name + "/@v/list" },
			func(_ *server, r release) string { return r.modulePath() }},
		{"cargo", "Cargo index", "20 KiB crate", uploadCrate,
			func(_ *server, r release) string { return "/" + r.name[:2] + "/" + r.name[2:4] + "/" + r.name },
			func(_ *server, r release) string { return "/api/v1/crates/" + r.name + "/" + r.version + "/download" }},
		{"nuget", "NuGet version list", "20 KiB nupkg", uploadNupkg,
			func(s *server, r release) string {
				return s.pick("/flat/", "gitea", "/package/") + r.name + "/index.json"
			},
			func(s *server, r release) string {
				return fmt.Sprintf("%s%s/%s/%[2]s.%[3]s.nupkg", s.pick("/flat/", "gitea", "/package/"), r.name, r.version)
			}},
		{"helm", "Helm index.yaml", "20 KiB chart", uploadChart,
			func(*server, release) string { return "/index.yaml" },
			func(_ *server, r release) string { return "/" + r.name + "-" + r.version + ".tgz" }},
		{"raw", "", "20 KiB raw file",
			func(ctx context.Context, s *server, root string, r release) error {
				return s.upload(ctx, http.MethodPut, root+r.rawPath(), octets, r.payload)
			},
			nil, func(_ *server, r release) string { return r.rawPath() }},
	}
}

// pick returns what is usual, except for one peer.
func (s *server) pick(usual, peer, theirs string) string {
	if s.name == peer {
		return theirs
	}
	return usual
}

func (o *options) ecosystemReads(dir string) (reads []workload) {
	releases := make([]release, o.Objects)
	for i := range releases {
		releases[i] = release{fmt.Sprint("read", i/versionsPerIndex), fmt.Sprintf("1.%d.0", i%versionsPerIndex), random(archiveSize)}
	}
	for _, e := range ecosystems() {
		published := inTurn(e.root, o.Objects, func(ctx context.Context, s *server, i int) error { return e.publish(ctx, s, e.root(s), releases[i]) })
		if e.index != nil {
			reads = append(reads, o.reading(e.indexRow, http.MethodGet, published, func(s *server, i int) string { return e.index(s, releases[i]) }, dir))
		}
		reads = append(reads, o.reading(e.fileRow, http.MethodGet, published, func(s *server, i int) string { return e.file(s, releases[i]) }, dir))
	}
	return reads
}

func rootsOf(root func(name string) string) map[string]string {
	roots := map[string]string{}
	for _, e := range ecosystems() {
		roots[e.name] = root(e.name)
	}
	return roots
}
