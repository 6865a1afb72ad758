package maven

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/resolve"
	"github.com/purser-registry/purser/rest"
)

const listingPageSize = 10_000

func (h *handler) getListing(w http.ResponseWriter, r *request) error {
	if !strings.HasSuffix(r.URL.Path, "/") {
		return h.redirectToDirectory(w, r)
	}
	in, after := r.resource.directory, r.URL.Query().Get("after")
	entries, next, err := h.list(r.Context(), r.Repository, in, catalog.BranchPage{After: after, Size: listingPageSize})
	if err != nil {
		return err
	} else if len(entries) == 0 && len(in) > 0 && after+next == "" {
		return notFound(in.path())
	}
	return rest.Listing{Path: r.Repository.Path() + "/" + in.path(), HasParent: len(in) > 0, Entries: entries, After: next}.Serve(w, r.Request)
}

// redirectToDirectory returns NotFound if there is none.
func (h *handler) redirectToDirectory(w http.ResponseWriter, r *request) error {
	err := h.checkDirectory(r)
	if err == nil {
		rest.AddSlash(w, r.Request)
	}
	return err
}

// checkDirectory returns NotFound unless the path names a directory, with or without its slash.
func (h *handler) checkDirectory(r *request) error {
	in := r.resource.asDirectory()
	if r.resource.checksum != nil {
		return notFound(r.resource.path())
	}
	entries, next, err := h.list(r.Context(), r.Repository, in, catalog.BranchPage{Size: 1})
	if err == nil && len(entries) == 0 && next == "" && len(in) > 0 {
		return notFound(r.resource.path())
	}
	return err
}

// list returns a page of what a directory holds, and where the next begins.
// Checksums are left out, and so is what a remote repository has not cached.
func (h *handler) list(ctx context.Context, repository *catalog.Repository, in directory, page catalog.BranchPage) ([]string, string, error) {
	page.Size++ // to tell whether more follow
	return h.Resolver.Browse(ctx, repository, page.After, page.Size-1, func(ctx context.Context, member *catalog.Repository) (entries []resolve.Entry, err error) {
		add := func(pkg, version string, labels ...string) {
			for _, label := range labels {
				entries = append(entries, resolve.Entry{Label: label, Package: pkg, Version: version})
			}
		}
		err = cmp.Or(h.listGroup(ctx, member.ID, in, page, add), h.listPackage(ctx, member, in, page, add))
		return entries, err
	})
}

type addEntries func(pkg, version string, labels ...string)

func (h *handler) listGroup(ctx context.Context, repositoryID int64, in directory, page catalog.BranchPage, add addEntries) error {
	group, ok := in.asGroup()
	if !ok && len(in) > 0 {
		return nil
	}
	subgroups, err := h.Catalog.PackageBranches(ctx, repositoryID, strings.TrimPrefix(group+".", "."), ".:", page)
	if add("", "", subgroups...); err != nil || !ok {
		return err
	}
	artifacts, err := h.Catalog.PackageBranches(ctx, repositoryID, group+":", ":", page)
	for _, artifact := range artifacts {
		add(group+":"+strings.TrimSuffix(artifact, "/"), "", artifact)
	}
	plugins, failure := h.loadPlugins(ctx, repositoryID, in)
	if len(plugins) > 0 {
		add("", "", metadataName)
	}
	return cmp.Or(err, failure)
}

// listPackage reads the directory as an artifact's and as a version's.
func (h *handler) listPackage(ctx context.Context, member *catalog.Repository, in directory, page catalog.BranchPage, add addEntries) error {
	ref := in.ref()
	found, err := h.Catalog.Directory(ctx, member.ID, ref)
	if err != nil {
		return err
	}
	for _, version := range found.Versions {
		add(ref.Package, version.Name, version.Name+"/", metadataName)
	}
	for _, file := range found.Files {
		add(ref.VersionOf, ref.Version, file.Name)
	}
	if found.Version != nil && isSnapshot(ref.Version) {
		add(ref.VersionOf, ref.Version, metadataName)
	}
	loose, err := h.Catalog.FileBranches(ctx, member.Target(""), in.path(), page)
	add(ref.Package, "", loose...)
	return err
}
