package catalog

import (
	"context"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog/catalogdb"
)

// These reads serve formats whose versions are manifests. They go to the database every time.

// NamePage selects up to Size names that follow After in byte order.
type NamePage struct {
	After string
	Size  int
}

// cut trims names, which were read with one to spare, and reports whether more remain.
func (p NamePage) cut(names []string) ([]string, bool) {
	return names[:min(len(names), p.Size)], len(names) > p.Size
}

// TagNames lists a page of a package's tags.
func (c *Catalog) TagNames(ctx context.Context, in Target, page NamePage) (names []string, more bool, err error) {
	names, err = c.queries.TagNamesAfter(ctx, catalogdb.TagNamesAfterParams{
		RepositoryID: in.RepositoryID, Package: in.Package, After: page.After, PageSize: int32(page.Size + 1),
	})
	names, more = page.cut(names)
	return names, more, err
}

// Readable selects the public repositories and those that it names. Its fields are access.Reach's.
type Readable struct {
	Everywhere    bool
	NamespaceIDs  []int64
	RepositoryIDs []int64
}

// PackagePaths lists a page of a format's packages as namespace/repository/package.
func (c *Catalog) PackagePaths(ctx context.Context, format Format, in Readable, page NamePage) (paths []string, more bool, err error) {
	paths, err = c.queries.PackagePathsAfter(ctx, catalogdb.PackagePathsAfterParams{
		Format: string(format), Everywhere: in.Everywhere, NamespaceIds: in.NamespaceIDs, RepositoryIds: in.RepositoryIDs,
		After: page.After, PageSize: int32(page.Size + 1),
	})
	paths, more = page.cut(paths)
	return paths, more, err
}

// Referrer is a version that names another as its subject.
type Referrer struct {
	Name         string
	MediaType    string
	ArtifactType string
	Metadata     []byte
	ManifestSize int64
}

// referrerPageBytes bounds the metadata of a page, unless its first entry alone is larger.
const referrerPageBytes = 2 << 20

// Referrers lists a page of the versions whose subject is a digest, of one artifact type unless that is empty.
func (c *Catalog) Referrers(ctx context.Context, in Target, subject, artifactType string, page NamePage) (referrers []Referrer, more bool, err error) {
	rows, err := c.queries.ReferrersAfter(ctx, catalogdb.ReferrersAfterParams{
		RepositoryID: in.RepositoryID, Package: in.Package, Subject: subject, ArtifactType: artifactType,
		After: page.After, PageSize: int32(page.Size), MaxBytes: referrerPageBytes,
	})
	for _, row := range rows {
		more = row.More
		referrers = append(referrers, Referrer{
			Name: row.Name, MediaType: row.MediaType, ArtifactType: row.ArtifactType, Metadata: row.Metadata, ManifestSize: row.SizeBytes,
		})
	}
	return referrers, more, err
}

// PackageReaching finds a package of the repository in which a blob is readable. It returns Invalid or NotFound.
func (c *Catalog) PackageReaching(ctx context.Context, repository *Repository, digest string) (Target, error) {
	sum, err := blob.ParseDigest(digest)
	if err != nil {
		return Target{}, err
	}
	name, err := c.queries.PackageReaching(ctx, catalogdb.PackageReachingParams{
		NamespaceID: repository.Namespace.ID, RepositoryID: repository.ID, Sum: sum,
	})
	return repository.Target(name), orNotFound(err, "blob %s not found", digest)
}

// PartSizes returns the size of each of a live version's files and of each child's manifest, by name.
func (tx *Tx) PartSizes(ctx context.Context, version string) (map[string]int64, error) {
	rows, err := tx.queries.PartSizes(ctx, catalogdb.PartSizesParams{PackageID: tx.Package.ID, Name: version})
	sizes := make(map[string]int64, len(rows))
	for _, row := range rows {
		sizes[row.Name] = row.SizeBytes
	}
	return sizes, err
}
