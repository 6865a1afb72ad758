package catalog

import (
	"context"

	"github.com/purser-registry/purser/internal/catalog/catalogdb"
)

// These reads serve a format whose clients see a repository as a tree of directories. They go to the
// database every time.

// BranchPage selects the first Size branches that sort bytewise after After.
type BranchPage struct {
	After string
	Size  int
}

// PackageBranches lists what follows prefix in the names of packages with a live version, up to the
// first of separators. Each branch is listed once, with a slash after it.
func (c *Catalog) PackageBranches(ctx context.Context, repositoryID int64, prefix, separators string, page BranchPage) ([]string, error) {
	return c.queries.PackageBranches(ctx, catalogdb.PackageBranchesParams{
		RepositoryID: repositoryID, Prefix: prefix, Separators: separators, After: page.After, Size: int64(page.Size),
	})
}

// FileBranches lists what follows prefix in the names of a package's own files, up to and with the first slash.
func (c *Catalog) FileBranches(ctx context.Context, in Target, prefix string, page BranchPage) ([]string, error) {
	return c.queries.FileBranches(ctx, catalogdb.FileBranchesParams{
		RepositoryID: in.RepositoryID, Package: in.Package, Prefix: prefix, After: page.After, Size: int64(page.Size),
	})
}

// PackagesWithMetadata lists the packages that have Metadata, a live version and a name with prefix, by name.
func (c *Catalog) PackagesWithMetadata(ctx context.Context, repositoryID int64, prefix string) ([]Package, error) {
	rows, err := c.queries.PackagesWithMetadata(ctx, catalogdb.PackagesWithMetadataParams{RepositoryID: repositoryID, Prefix: prefix})
	packages := make([]Package, len(rows))
	for i, row := range rows {
		packages[i] = Package(row)
	}
	return packages, err
}

// VersionName is as much of a version as a list of them needs.
type VersionName struct {
	Name       string
	Prerelease bool
}

// VersionNames lists a package's versions, lowest first.
func (c *Catalog) VersionNames(ctx context.Context, in Target) ([]VersionName, error) {
	rows, err := c.queries.VersionNames(ctx, catalogdb.VersionNamesParams{RepositoryID: in.RepositoryID, Package: in.Package})
	names := make([]VersionName, len(rows))
	for i, row := range rows {
		names[i] = VersionName(row)
	}
	return names, err
}
