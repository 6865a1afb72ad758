package maven

import (
	"bytes"
	"context"
	"html/template"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/remote"
	"github.com/purser-registry/purser/rest"
)

const listingPageSize = 10_000

// Gradle and Ivy read versions from these links, so each one's text is its target.
var listingPage = template.Must(template.New("listing").Funcs(template.FuncMap{"link": relativeLink}).Parse(`<!DOCTYPE html>
<html><head><meta charset="utf-8"><title>Index of {{.Path}}</title></head>
<body><h1>Index of {{.Path}}</h1>
<pre>
{{if .HasParent}}<a href="../">../</a>
{{end}}{{range .Entries}}<a href="{{link .}}">{{.}}</a>
{{end}}</pre>
{{with .After}}<a rel="next" href="?after={{.}}">More</a>
{{end}}</body></html>
`))

type listing struct {
	Path      string
	HasParent bool
	// Entries are names, with a slash after a directory's.
	Entries []string
	// After is set if there is another page.
	After string
}

// relativeLink keeps a name with a colon from reading as a scheme.
func relativeLink(entry string) string { return (&url.URL{Path: entry}).String() }

func (h *handler) getListing(w http.ResponseWriter, r request) error {
	if !strings.HasSuffix(r.URL.Path, "/") {
		return h.redirectToDirectory(w, r)
	}
	in, after := r.resource.directory, r.URL.Query().Get("after")
	entries, err := h.list(r.Context(), r.repository, in, catalog.BranchPage{After: after, Size: listingPageSize + 1})
	if err != nil {
		return err
	} else if len(entries) == 0 && len(in) > 0 && after == "" {
		return notFound(in.path())
	}
	page := listing{Path: r.repository.Path() + "/" + in.path(), HasParent: len(in) > 0, Entries: entries}
	if len(entries) > listingPageSize {
		page.Entries, page.After = entries[:listingPageSize], entries[listingPageSize-1]
	}
	var body bytes.Buffer
	if err := listingPage.Execute(&body, page); err != nil {
		return err
	}
	rest.NewDocument(body.Bytes(), rest.Presentation{ContentType: "text/html; charset=utf-8"}).Serve(w, r.Request)
	return nil
}

// redirectToDirectory adds the slash without which a listing's links would miss. It returns NotFound.
func (h *handler) redirectToDirectory(w http.ResponseWriter, r request) error {
	if err := h.checkDirectory(r); err != nil {
		return err
	}
	w.Header().Set("Location", relativeLink(path.Base(r.URL.Path)+"/"))
	w.WriteHeader(http.StatusFound)
	return nil
}

// checkDirectory returns NotFound unless the path names a directory, with or without its slash.
func (h *handler) checkDirectory(r request) error {
	in := r.resource.asDirectory()
	if r.resource.checksum != nil {
		return notFound(r.resource.path())
	}
	entries, err := h.list(r.Context(), r.repository, in, catalog.BranchPage{Size: 1})
	if err == nil && len(entries) == 0 && len(in) > 0 {
		return notFound(r.resource.path())
	}
	return err
}

// list returns a page of what a directory holds in each of its roles, by name. Checksums are left out,
// and so is what a remote repository has not cached.
func (h *handler) list(ctx context.Context, repository *catalog.Repository, in directory, page catalog.BranchPage) ([]string, error) {
	members := remote.Members(repository)
	if _, isArtifact := in.asArtifact(); isArtifact && repository.Kind != catalog.Hosted {
		// Gradle and Ivy read versions from a listing, so the guards on names hold here too.
		sources, err := h.sourcesOf(ctx, repository, in)
		if err := unlessNotFound(err); err != nil {
			return nil, err
		}
		members = nil
		for _, source := range sources {
			members = append(members, source.Repository)
		}
	}
	var entries []string
	for _, member := range members {
		for _, source := range []func(context.Context, *catalog.Repository, directory, catalog.BranchPage) ([]string, error){
			h.listFiles, h.listGroup, h.listArtifact, h.listVersion,
		} {
			more, err := source(ctx, member, in, page)
			if err := unlessNotFound(err); err != nil {
				return nil, err
			}
			entries = append(entries, more...)
		}
	}
	entries = slices.DeleteFunc(entries, func(entry string) bool { return entry <= page.After })
	slices.Sort(entries)
	entries = slices.Compact(entries)
	return entries[:min(len(entries), page.Size)], nil
}

func (h *handler) listFiles(ctx context.Context, repository *catalog.Repository, in directory, page catalog.BranchPage) ([]string, error) {
	return h.Catalog.FileBranches(ctx, repository.Target(""), in.path(), page)
}

func (h *handler) listGroup(ctx context.Context, repository *catalog.Repository, in directory, page catalog.BranchPage) ([]string, error) {
	if len(in) == 0 {
		return h.Catalog.PackageBranches(ctx, repository.ID, "", ".:", page)
	}
	group, ok := in.asGroup()
	if !ok {
		return nil, nil
	}
	subgroups, err := h.Catalog.PackageBranches(ctx, repository.ID, group+".", ".:", page)
	if err != nil {
		return nil, err
	}
	artifacts, err := h.Catalog.PackageBranches(ctx, repository.ID, group+":", ":", page)
	if err != nil {
		return nil, err
	}
	plugins, err := h.loadPlugins(ctx, repository, in)
	if len(plugins) > 0 {
		artifacts = append(artifacts, metadataName)
	}
	return append(subgroups, artifacts...), err
}

func (h *handler) listArtifact(ctx context.Context, repository *catalog.Repository, in directory, _ catalog.BranchPage) (entries []string, err error) {
	at, ok := in.asArtifact()
	if !ok {
		return nil, nil
	}
	found, err := h.Catalog.Directory(ctx, repository.ID, catalog.DirectoryRef{Package: at.pkg()})
	if err != nil {
		return nil, err
	}
	for _, version := range found.Versions {
		entries = append(entries, version.Name+"/")
	}
	if len(entries) > 0 {
		entries = append(entries, metadataName)
	}
	return entries, nil
}

func (h *handler) listVersion(ctx context.Context, repository *catalog.Repository, in directory, _ catalog.BranchPage) (entries []string, err error) {
	at, ok := in.asVersion()
	if !ok {
		return nil, nil
	}
	version, err := h.Catalog.Version(ctx, repository.Target(at.pkg()), at.version)
	if err != nil {
		return nil, err
	}
	files, err := h.Catalog.Files(ctx, version)
	for _, file := range files {
		entries = append(entries, file.Name)
	}
	if _, snapshot := cutSnapshot(at.version); snapshot {
		entries = append(entries, metadataName)
	}
	return entries, err
}
