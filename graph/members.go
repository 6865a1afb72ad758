package graph

import (
	"cmp"
	"context"
	"slices"

	"github.com/purser-registry/purser/graph/model"
	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
)

func changeMembers(namespace *catalog.Namespace, settings *catalog.RepositorySettings, input model.RepositoryUpdateInput) {
	if names, set := input.Members.ValueOK(); set {
		settings.MemberNames = names
		for _, receiver := range []*string{&settings.PublishTo, &settings.PublishPrereleasesTo} {
			if !slices.Contains(names, *receiver) && !slices.Contains(names, namespace.Slug+"/"+*receiver) {
				*receiver = ""
			}
		}
	}
	if setIfGiven(&settings.PublishTo, input.PublishTo); settings.PublishTo == "" {
		settings.PublishPrereleasesTo = ""
	}
	setIfGiven(&settings.PublishPrereleasesTo, input.PublishPrereleasesTo)
	setPatterns(&settings.SharedNames, input.SharedNames)
}

// checkNewMembers keeps a role on a virtual repository from reaching further than its maintainer's own.
func (r *resolver) checkNewMembers(ctx context.Context, virtual *catalog.Repository, input model.RepositoryUpdateInput) error {
	for _, listed := range input.Members.Value() {
		// What is shared with a namespace is shared with its readers. The catalog checks that it is.
		slug, name := virtual.Namespace.MemberPath(listed)
		if slices.Contains(virtual.MemberNames, listed) || namespaceReader(ctx, virtual.Namespace) == nil {
			continue
		} else if _, err := r.repository(ctx, slug+"/"+name); fault.Is(err, fault.NotFound) {
			return virtual.Namespace.MemberNotFound(listed)
		} else if err != nil {
			return err
		}
	}
	return cmp.Or(r.checkNewReceiver(ctx, virtual, "publishTo", valueOf(input.PublishTo.Value())),
		r.checkNewReceiver(ctx, virtual, "publishPrereleasesTo", valueOf(input.PublishPrereleasesTo.Value())))
}

func (r *resolver) checkNewReceiver(ctx context.Context, virtual *catalog.Repository, field, listed string) error {
	// The catalog refuses one from another namespace.
	slug, name := virtual.Namespace.MemberPath(listed)
	if listed == "" || slug != virtual.Namespace.Slug || name == virtual.PublishTo || name == virtual.PublishPrereleasesTo {
		return nil
	}
	member, err := r.repository(ctx, slug+"/"+name)
	if fault.Is(err, fault.NotFound) {
		return fault.InvalidField(field, "%v", err)
	} else if err != nil {
		return err
	}
	return need(ctx, access.Maintainer, access.InRepository(member), member.Path())
}

func (r repositoryResolver) Members(ctx context.Context, repository *catalog.Repository) ([]*catalog.Repository, error) {
	loaded, err := r.withSources(ctx, repository, catalog.Virtual)
	var readable []*catalog.Repository
	for _, member := range loaded.Members {
		if callerOf(ctx).RoleOn(member) != access.NoRole {
			readable = append(readable, new(*member))
		}
	}
	together(ctx, readable)
	return readable, err
}

func (r repositoryResolver) MemberNames(ctx context.Context, repository *catalog.Repository) ([]string, error) {
	loaded, err := r.withSources(ctx, repository, catalog.Virtual)
	return loaded.MemberNames, err
}

func (r repositoryResolver) MemberProblems(ctx context.Context, repository *catalog.Repository) (problems []string, err error) {
	loaded, err := r.withSources(ctx, repository, catalog.Virtual)
	for _, each := range loaded.Lapsed {
		problems = append(problems, each.Reason)
	}
	return problems, err
}

func (r repositoryResolver) PublishTo(ctx context.Context, repository *catalog.Repository) (*string, error) {
	loaded, err := r.withSources(ctx, repository, catalog.Virtual)
	return orNull(loaded.PublishTo), err
}

func (r repositoryResolver) PublishPrereleasesTo(ctx context.Context, repository *catalog.Repository) (*string, error) {
	loaded, err := r.withSources(ctx, repository, catalog.Virtual)
	return orNull(loaded.PublishPrereleasesTo), err
}

func (r repositoryResolver) SharedNames(ctx context.Context, repository *catalog.Repository) ([]string, error) {
	loaded, err := r.withSources(ctx, repository, catalog.Virtual)
	return append([]string{}, loaded.SharedNames.List...), err
}

func (r namespaceResolver) SharedRepositories(ctx context.Context, namespace *catalog.Namespace, format catalog.Format) ([]string, error) {
	if !callerOf(ctx).RoleIn(access.InNamespace(namespace.ID)).Includes(access.Reader) {
		return nil, nil
	}
	return r.Catalog.SharedWith(ctx, namespace, format)
}
