package browse

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
)

// Package is a package that has a live version.
type Package struct {
	ID               int64
	Repository       *catalog.Repository
	Name             string
	Description      *string
	Keywords         []string
	VersionsCount    int64
	SizeBytes        int64
	CreatedAt        time.Time
	PushedAt         time.Time
	LastDownloadedAt *time.Time
}

// Format is that of the package's repository.
func (p *Package) Format() catalog.Format { return p.Repository.Format }

func packageID(p *Package) int64 { return p.ID }

const (
	packageColumns = "p.id, p.name, nullif(p.description, ''), p.keywords, p.live_versions, p.size_bytes, p.created_at, p.pushed_at, p.last_downloaded_at"
	listedPackage  = "p.deleted_at IS NULL AND p.live_versions > 0"

	maxSearchLength = 256
)

func newPackage(repository *catalog.Repository) (*Package, []any) {
	p := &Package{Repository: repository}
	return p, []any{&p.ID, &p.Name, &p.Description, &p.Keywords, &p.VersionsCount, &p.SizeBytes, &p.CreatedAt, &p.PushedAt, &p.LastDownloadedAt}
}

func newPackageAndRepository(namespace *catalog.Namespace) (*Package, []any) {
	repository, ofRepository := newRepository(namespace)
	pkg, ofPackage := newPackage(repository)
	return pkg, slices.Concat(ofRepository, ofPackage)
}

func (b *Browser) packagesWhere(condition string, args pgx.NamedArgs) List[catalog.Repository, Package] {
	return List[catalog.Repository, Package]{
		pool: b.pool, args: args, parentID: repositoryID, columns: packageColumns, item: newPackage,
		from: "packages p WHERE p.repository_id = parent.id AND " + listedPackage + " AND " + condition,
	}
}

// Packages lists a repository's packages. The orders are NAME, SIZE, PUSHED and DOWNLOADED.
func (b *Browser) Packages(filter *catalog.Filter, orderBy string) List[catalog.Repository, Package] {
	args := pgx.NamedArgs{}
	list := b.packagesWhere(filter.PackageCondition(args), args)
	// Only names are indexed: an index on a column that every push changes would have each push
	// rewrite the package's entries in the search index too.
	list.order, list.invalid = orders{
		"NAME":       {keys: []key{textKey("p.name")}, indexed: true},
		"SIZE":       {keys: []key{numberKey("p.size_bytes"), numberKey("p.id")}},
		"PUSHED":     {keys: []key{timeKey("p.pushed_at"), numberKey("p.id")}},
		"DOWNLOADED": {keys: []key{timeKey("coalesce(p.last_downloaded_at, '-infinity')"), numberKey("p.id")}},
	}.named(orderBy)
	list.invalid = cmp.Or(list.invalid, filter.Validate())
	return list
}

// PackageNamed finds a package of a repository.
func (b *Browser) PackageNamed(name string) List[catalog.Repository, Package] {
	return b.packagesWhere("p.name = @name", pgx.NamedArgs{"name": name})
}

// LargestPackages lists the packages of all a namespace's live repositories, largest first.
func (b *Browser) LargestPackages() List[catalog.Namespace, Package] {
	return List[catalog.Namespace, Package]{
		pool: b.pool, parentID: namespaceID, columns: repositoryColumns + ", " + packageColumns, item: newPackageAndRepository,
		from:  "repositories r JOIN packages p ON p.repository_id = r.id WHERE r.namespace_id = parent.id AND r.deleted_at IS NULL AND " + listedPackage,
		order: order{name: "SIZE", keys: []key{numberKey("p.size_bytes"), numberKey("p.id")}, descending: true},
	}
}

// Search lists the packages that the caller may read and whose names hold text, shortest name first.
func (b *Browser) Search(caller *access.Principal, text string, format *catalog.Format) List[Root, Package] {
	args := pgx.NamedArgs{"pattern": "%" + strings.NewReplacer(`\`, `\\`, "%", `\%`, "_", `\_`).Replace(strings.TrimSpace(text)) + "%"}
	list := List[Root, Package]{
		pool: b.pool, args: args, columns: namespaceColumns + ", " + repositoryColumns + ", " + packageColumns,
		from: `packages p JOIN repositories r ON r.id = p.repository_id JOIN namespaces n ON n.id = r.namespace_id
			WHERE p.name ILIKE @pattern AND ` + listedPackage + " AND " + readable(caller, args) + " AND " + equals("r.format", format, args),
		order: order{name: "MATCH", keys: []key{numberKey("length(p.name)"), textKey("p.name"), numberKey("p.id")}},
		item: func(root *Root) (*Package, []any) {
			namespace, ofNamespace := newNamespace(root)
			pkg, rest := newPackageAndRepository(namespace)
			return pkg, slices.Concat(ofNamespace, rest)
		},
	}
	if len(text) > maxSearchLength {
		list.invalid = fault.InvalidField("text", "a search has at most %d bytes", maxSearchLength)
	}
	return list
}
