package catalog

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/catalog/catalogdb"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/postgres"
)

const maxMembers = 20

// membershipLock is taken, after a repository's own, by every change that the rules between virtual
// repositories and their members depend on. Without it, two that are each allowed could break one together.
func membershipLock(namespaceID int64) postgres.Lock {
	return postgres.Lock{Name: "members", ID: namespaceID}
}

// Receiver returns the repository that takes what clients publish to r. It returns Unsupported.
func (r *Repository) Receiver() (*Repository, error) {
	switch r.Kind {
	case Remote:
		return nil, fault.New(fault.Unsupported, "%s is not a hosted repository but a cache, so clients cannot change it", r.Path())
	case Virtual:
		if i := slices.Index(r.MemberNames, r.PublishTo); i >= 0 {
			return r.Members[i], nil
		}
		return nil, fault.New(fault.Unsupported, "%s is not a hosted repository, and has no member to publish to; set its publishTo", r.Path())
	}
	return r, nil
}

// loadSources reads a remote repository's upstream, or a virtual one's members.
func loadSources(ctx context.Context, queries *catalogdb.Queries, repository *Repository) error {
	if repository.Kind == Remote {
		return loadUpstream(ctx, queries, repository)
	} else if repository.Kind != Virtual {
		return nil
	}
	rows, err := queries.Members(ctx, repository.ID)
	if err != nil {
		return err
	}
	repository.Members, repository.MemberNames = nil, nil
	for _, row := range rows {
		member := repositoryFrom(row.Repository, repository.Namespace)
		if err := loadSources(ctx, queries, member); err != nil {
			return err
		}
		repository.Members, repository.MemberNames = append(repository.Members, member), append(repository.MemberNames, member.Name)
		if row.Receives {
			repository.PublishTo = member.Name
		}
	}
	return repository.SharedNames.compile("sharedNames")
}

// checkKind refuses the settings that belong to another kind of repository.
func (r *Repository) checkKind() error {
	switch {
	case r.Kind == Remote && r.Upstream == nil:
		return fault.InvalidField("upstream", "a remote repository needs an upstream")
	case r.Kind != Remote && r.Upstream != nil:
		return fault.InvalidField("upstream", "only a remote repository has an upstream")
	case r.Kind != Virtual && (len(r.MemberNames) > 0 || r.PublishTo != "" || len(r.SharedNames.List) > 0):
		return fault.InvalidField("members", "only a virtual repository has members, publishTo and sharedNames")
	case r.Kind != Hosted && len(r.ImmutableTags) > 0:
		return fault.InvalidField("immutableTags", "only a hosted repository has immutable tags")
	case r.Kind == Virtual && r.VersionPolicy != AnyVersion:
		return fault.InvalidField("versionPolicy", "a virtual repository has no version policy; set it on the members")
	case len(r.MemberNames) > maxMembers:
		return fault.InvalidField("members", "a virtual repository has at most %d members", maxMembers)
	case r.Upstream != nil:
		return r.Upstream.normalize()
	}
	return nil
}

// saveSources checks and writes what loadSources reads.
func saveSources(ctx context.Context, tx postgres.Tx, repository *Repository) error {
	if err := repository.checkKind(); err != nil {
		return err
	}
	if err := postgres.TakeLocks(ctx, tx, membershipLock(repository.Namespace.ID)); err != nil {
		return err
	}
	queries := catalogdb.New(tx)
	if repository.Kind == Virtual {
		return saveMembers(ctx, queries, repository)
	}
	if repository.Visibility == Private {
		users, err := queries.UsersOfMember(ctx, catalogdb.UsersOfMemberParams{MemberID: repository.ID, OnlyPublic: true})
		if err != nil {
			return err
		} else if len(users) > 0 {
			return fault.InvalidField("visibility", "%s cannot be private while it is a member of the public %s", repository.Path(), strings.Join(users, ", "))
		}
	}
	if repository.Kind == Remote {
		return saveUpstream(ctx, queries, repository)
	}
	return nil
}

// MemberNotFound is the error for a member that does not exist, or that the caller may not read.
func MemberNotFound(slug, name string) error {
	return fault.InvalidField("members", "%v", RepositoryNotFound(slug, name))
}

func saveMembers(ctx context.Context, queries *catalogdb.Queries, virtual *Repository) error {
	if virtual.PublishTo != "" && !slices.Contains(virtual.MemberNames, virtual.PublishTo) {
		return fault.InvalidField("publishTo", "publishTo names %.80q, which is not a member", virtual.PublishTo)
	}
	params := catalogdb.AddMembersParams{RepositoryID: virtual.ID, NamespaceID: virtual.Namespace.ID}
	for _, name := range virtual.MemberNames {
		row, err := queries.RepositoryByPath(ctx, catalogdb.RepositoryByPathParams{Slug: virtual.Namespace.Slug, Name: name})
		member := repositoryFrom(row.Repository, virtual.Namespace)
		switch {
		case errors.Is(err, pgx.ErrNoRows), member.DeletedAt != nil:
			return MemberNotFound(virtual.Namespace.Slug, name)
		case err != nil:
			return err
		case member.Kind == Virtual:
			return fault.InvalidField("members", "%s is virtual, and members are hosted or remote", member.Path())
		case member.Format != virtual.Format:
			return fault.InvalidField("members", "the format of %s is %s, not %s", member.Path(), member.Format, virtual.Format)
		case slices.Contains(params.MemberIds, member.ID):
			return fault.InvalidField("members", "%s is listed twice", member.Path())
		case virtual.Visibility == Public && member.Visibility != Public:
			return fault.InvalidField("members", "a public repository cannot have the private member %s", member.Path())
		case name == virtual.PublishTo && member.Kind != Hosted:
			return fault.InvalidField("publishTo", "%s is not hosted, so nothing can be published to it", member.Path())
		case name == virtual.PublishTo:
			params.ReceiverID = member.ID
		}
		params.MemberIds = append(params.MemberIds, member.ID)
	}
	if err := queries.DropMembers(ctx, virtual.ID); err != nil {
		return err
	}
	if err := queries.AddMembers(ctx, params); err != nil {
		return err
	}
	return loadSources(ctx, queries, virtual)
}

// checkUnused returns Conflict if a live virtual repository has r as a member. None can take it until tx ends.
func (r *Repository) checkUnused(ctx context.Context, tx postgres.Tx) error {
	if err := postgres.TakeLocks(ctx, tx, membershipLock(r.Namespace.ID)); err != nil {
		return err
	}
	users, err := catalogdb.New(tx).UsersOfMember(ctx, catalogdb.UsersOfMemberParams{MemberID: r.ID})
	if err == nil && len(users) > 0 {
		return fault.New(fault.Conflict, "%s is a member of %s; remove it there first", r.Path(), strings.Join(users, ", "))
	}
	return err
}

// rejoinMembers readies a repository to leave the trash, where its members were free to change. It
// returns Conflict if one is in the trash itself. If one has become private, so does r.
func (r *Repository) rejoinMembers(ctx context.Context, tx postgres.Tx) (madePrivate bool, err error) {
	if err := postgres.TakeLocks(ctx, tx, membershipLock(r.Namespace.ID)); err != nil {
		return false, err
	}
	queries := catalogdb.New(tx)
	rows, err := queries.Members(ctx, r.ID)
	for _, row := range rows {
		if row.Repository.DeletedAt != nil {
			return false, fault.New(fault.Conflict, "its member %s is in the trash; restore that first", row.Repository.Name)
		}
		madePrivate = madePrivate || r.Visibility == Public && Visibility(row.Repository.Visibility) != Public
	}
	if err != nil || !madePrivate {
		return false, err
	}
	return true, queries.MakePrivate(ctx, r.ID)
}

// HasVersion reports whether a version is live, from memory when warm.
func (c *Catalog) HasVersion(ctx context.Context, in Target, name string) (bool, error) {
	return cache.Get(ctx, c.cache, in.Key("has version", name), func(ctx context.Context) (bool, int, error) {
		_, err := c.Version(ctx, in, name)
		if fault.Is(err, fault.NotFound) {
			return false, 0, nil
		}
		return err == nil, 0, err
	}, in.Scope())
}
