package graph

import (
	"context"
	"maps"
	"slices"

	"github.com/purser-registry/purser/graph/generated"
	"github.com/purser-registry/purser/graph/model"
	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/browse"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/glob"
)

func (r *resolver) packageGuards() []rule {
	return []rule{
		{"Query", anyone, "search"},
		{"Mutation", r.roleOnRepository(access.Publisher, "input.repository"), "tagSet"},
		{"Package", readerOf(repositoryOfPackage), `id repository name format description keywords sizeBytes versionsCount
			latestVersion versions version tags tag createdAt pushedAt lastDownloadedAt`},
		{"Package", hiddenOutsideNamespace(repositoryOfPackage), "exclusiveBytes"},
		{"Tag", readerOf(repositoryOfTag), "name version subjectDigest immutable updatedAt pushedAt withdrawnAt"},
		connectionRule("PackageConnection"),
		connectionRule("TagConnection"),
	}
}

func repositoryOfPackage(pkg *browse.Package) *catalog.Repository { return pkg.Repository }
func repositoryOfTag(tag *browse.Tag) *catalog.Repository         { return tag.Version.Package.Repository }

func (r queryResolver) Search(ctx context.Context, text string, format *catalog.Format, first *int, after *string) (*model.PackageConnection, error) {
	return connection(ctx, r.Browser.Search(callerOf(ctx), text, format), nil, first, after)
}

func (r mutationResolver) TagSet(ctx context.Context, input model.TagSetInput) (*browse.Tag, error) {
	repository, err := r.repository(ctx, input.Repository)
	if err != nil {
		return nil, err
	}
	parse := r.Formats[repository.Format].ParseTag
	if parse == nil {
		return nil, fault.InvalidField("repository", "%s repositories have no tags", repository.Format)
	} else if repository.Kind == catalog.Remote {
		return nil, fault.InvalidField("repository", "%s is a cache, whose tags are its upstream's", repository.Path())
	}
	spec, err := parse(input.Name)
	if err != nil {
		return nil, fault.InvalidField("name", "%s", fault.From(err).Message)
	}
	err = r.Catalog.Write(ctx, r.actorOf(ctx), repository.Target(input.Package), func(tx *catalog.Tx) error {
		version, err := tx.Version(ctx, input.Version)
		if err != nil {
			return err
		}
		return tx.SetTag(ctx, spec, version)
	})
	if err != nil {
		return nil, err
	}
	var tag *browse.Tag
	pkg, err := r.Browser.PackageNamed(input.Package).First(ctx, repository)
	if pkg != nil {
		tag, err = r.Browser.TagNamed(spec.Name).First(ctx, pkg)
	}
	if err == nil && tag == nil {
		return nil, fault.New(fault.Conflict, "the tag was set, but has been deleted since")
	}
	return tag, err
}

type packageResolver struct{ *resolver }

func (r *resolver) Package() generated.PackageResolver { return packageResolver{r} }

func (r packageResolver) Repository(ctx context.Context, pkg *browse.Package) (*catalog.Repository, error) {
	return held(ctx, pkg, repositoryOfPackage)
}

func (r packageResolver) ExclusiveBytes(ctx context.Context, pkg *browse.Package) (*int64, error) {
	size, err := batched(ctx, pkg, r.Browser.PackageExclusiveBytes)
	return &size, err
}

func (r packageResolver) LatestVersion(ctx context.Context, pkg *browse.Package) (*browse.Version, error) {
	return batched(ctx, pkg, func(ctx context.Context, packages []*browse.Package) ([]*browse.Version, error) {
		pages, err := r.Browser.LatestVersion().Pages(ctx, packages, 1, "")
		if err != nil {
			return nil, err
		}
		latest := make([]*browse.Version, len(packages))
		for i, page := range pages {
			if len(page.Items) > 0 {
				latest[i] = page.Items[0]
			}
		}
		err = r.raiseToHighestTags(ctx, latest)
		executionOf(ctx).charge(len(latest))
		together(ctx, slices.DeleteFunc(slices.Clone(latest), func(version *browse.Version) bool { return version == nil }))
		return latest, err
	})
}

// raiseToHighestTags replaces each manifest whose tags are versions with the highest of its package.
func (r *resolver) raiseToHighestTags(ctx context.Context, latest []*browse.Version) error {
	places, orders := map[*browse.Package]int{}, map[*browse.Package]func(a, b string) int{}
	for i, version := range latest {
		if version == nil || r.Formats[version.Package.Format()].TagOrder == nil {
			continue
		}
		if order := r.Formats[version.Package.Format()].TagOrder(valueOf(version.ArtifactType)); order != nil {
			places[version.Package], orders[version.Package] = i, order
		}
	}
	// A few packages at a time, since each may have a full page of tags.
	for packages := range slices.Chunk(slices.Collect(maps.Keys(places)), 10) {
		pages, err := r.Browser.Tags(nil, "UPDATED_DESC").Pages(ctx, packages, browse.MaxPageSize, "")
		if err != nil {
			return err
		}
		for i, pkg := range packages {
			tags := slices.DeleteFunc(pages[i].Items, func(tag *browse.Tag) bool { return tag.SubjectDigest != nil })
			if len(tags) > 0 {
				latest[places[pkg]] = slices.MaxFunc(tags, func(a, b *browse.Tag) int { return orders[pkg](a.Name, b.Name) }).Version
			}
		}
	}
	return nil
}

func (r packageResolver) Versions(ctx context.Context, pkg *browse.Package, filter *catalog.Filter, topLevel *bool, orderBy *model.VersionOrder, first *int, after *string) (*model.VersionConnection, error) {
	list := r.Browser.Versions(filter, valueOf(topLevel), orderName(orderBy, model.VersionOrderCreatedDesc))
	return connection(ctx, list, pkg, first, after)
}

func (r packageResolver) Version(ctx context.Context, pkg *browse.Package, name string) (*browse.Version, error) {
	return one(ctx, r.Browser.VersionNamed(name), pkg)
}

func (r packageResolver) Tags(ctx context.Context, pkg *browse.Package, filter *catalog.Filter, orderBy *model.TagOrder, first *int, after *string) (*model.TagConnection, error) {
	return connection(ctx, r.Browser.Tags(filter, orderName(orderBy, model.TagOrderNameAsc)), pkg, first, after)
}

func (r packageResolver) Tag(ctx context.Context, pkg *browse.Package, name string) (*browse.Tag, error) {
	return one(ctx, r.Browser.TagNamed(name), pkg)
}

type tagResolver struct{ *resolver }

func (r *resolver) Tag() generated.TagResolver { return tagResolver{r} }

func (r tagResolver) Version(ctx context.Context, tag *browse.Tag) (*browse.Version, error) {
	return held(ctx, tag, func(each *browse.Tag) *browse.Version { return each.Version })
}

func (r tagResolver) Immutable(ctx context.Context, tag *browse.Tag) (bool, error) {
	patterns, err := shared(ctx, "immutable tags", repositoryOfTag(tag), func(_ context.Context, repositories []*catalog.Repository) (sets []glob.Set, err error) {
		sets = make([]glob.Set, len(repositories))
		for i, repository := range repositories {
			sets[i] = repository.Immutable()
		}
		return sets, nil
	})
	return tag.SubjectDigest == nil && patterns.Match(tag.Name), err
}
