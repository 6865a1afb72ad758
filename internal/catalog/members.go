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

// lockMembership comes, after a repository's own lock, before every change that the rules between virtual
// repositories and their members depend on. Without it, two that are each allowed could break one together.
// There is one for the server, since membership crosses namespaces.
func lockMembership(ctx context.Context, tx postgres.Tx) error {
	return postgres.TakeLocks(ctx, tx, postgres.Lock{Name: "members"})
}

// MemberName is how r lists a member: by its name, or if it is in another namespace by its path.
func (r *Repository) MemberName(member *Repository) string {
	if member.Namespace.ID == r.Namespace.ID {
		return member.Name
	}
	return member.Path()
}

// MemberPath returns where a namespace's virtual repository finds the member that it lists under a name.
func (n *Namespace) MemberPath(listed string) (slug, name string) {
	if slug, name, isPath := strings.Cut(listed, "/"); isPath {
		return slug, name
	}
	return n.Slug, listed
}

func (r *Repository) member(name string) *Repository {
	for _, member := range r.Members {
		if r.MemberName(member) == name {
			return member
		}
	}
	return nil
}

// Receiver returns the repository that takes what clients publish to r. It returns Unsupported.
func (r *Repository) Receiver() (*Repository, error) {
	switch r.Kind {
	case Remote:
		return nil, fault.New(fault.Unsupported, "%s is not a hosted repository but a cache, so clients cannot change it", r.Path())
	case Virtual:
		if member := r.member(r.PublishTo); member != nil {
			return member, nil
		}
		return nil, fault.New(fault.Unsupported, "%s is not a hosted repository, and has no member to publish to; set its publishTo", r.Path())
	}
	return r, nil
}

// Receivers returns Receiver's repository, and then the member that takes prereleases if that is another.
func (r *Repository) Receivers() ([]*Repository, error) {
	receiver, err := r.Receiver()
	if other := r.member(r.PublishPrereleasesTo); other != nil {
		return []*Repository{receiver, other}, err
	}
	return []*Repository{receiver}, err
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
	repository.Members, repository.Lapsed, repository.MemberNames = nil, nil, nil
	repository.PublishTo, repository.PublishPrereleasesTo = "", ""
	for _, row := range rows {
		member := repositoryFrom(row.Repository, namespaceFrom(row.Namespace))
		if err := loadSources(ctx, queries, member); err != nil {
			return err
		}
		repository.MemberNames = append(repository.MemberNames, repository.MemberName(member))
		if reason := repository.lapse(member); reason != "" {
			repository.Lapsed = append(repository.Lapsed, LapsedMember{member, reason})
		} else {
			repository.Members = append(repository.Members, member)
		}
		if row.Receives {
			repository.PublishTo = member.Name
		} else if row.ReceivesPrereleases {
			repository.PublishPrereleasesTo = member.Name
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
	case r.Kind != Virtual && (len(r.MemberNames) > 0 || r.PublishTo != "" || r.PublishPrereleasesTo != "" || len(r.SharedNames.List) > 0):
		return fault.InvalidField("members", "only a virtual repository has members, publishTo, publishPrereleasesTo and sharedNames")
	case r.PublishPrereleasesTo != "" && r.PublishTo == "":
		return fault.InvalidField("publishPrereleasesTo", "publishPrereleasesTo needs a publishTo for the releases")
	case r.Kind == Virtual && len(r.SharedWith) > 0:
		return fault.InvalidField("sharedWith", "a virtual repository cannot be a member, so share its members instead")
	case r.Kind != Hosted && len(r.PublishNames.List) > 0:
		return fault.InvalidField("publishNames", "only a hosted repository has publishNames")
	case r.Kind != Hosted && r.WriteOnce:
		return fault.InvalidField("writeOnce", "only a hosted repository has writeOnce")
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
	if err := lockMembership(ctx, tx); err != nil {
		return err
	}
	queries := catalogdb.New(tx)
	if repository.Kind == Virtual {
		return saveMembers(ctx, queries, repository)
	}
	if err := repository.checkSharing(ctx, queries); err != nil {
		return err
	}
	if repository.Visibility == Private {
		// For another namespace's public repository it lapses instead.
		users, err := queries.UsersOfMember(ctx, catalogdb.UsersOfMemberParams{MemberID: repository.ID, NamespaceID: repository.Namespace.ID, OnlyPublic: true})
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

// MemberNotFound is the error for a member that does not exist, or that the caller may not know of.
func (n *Namespace) MemberNotFound(listed string) error {
	slug, name := n.MemberPath(listed)
	if slug != n.Slug {
		return fault.InvalidField("members", "%v, or its sharedWith lacks %s", RepositoryNotFound(slug, name), n.Slug)
	}
	return fault.InvalidField("members", "%v", RepositoryNotFound(slug, name))
}

// findMember returns a repository that r may list. One that has lapsed may stay, so that other settings can change.
func (r *Repository) findMember(ctx context.Context, queries *catalogdb.Queries, listed string) (*Repository, error) {
	slug, name := r.Namespace.MemberPath(listed)
	row, err := queries.RepositoryByPath(ctx, catalogdb.RepositoryByPathParams{Slug: slug, Name: name})
	member := repositoryFrom(row.Repository, namespaceFrom(row.Namespace))
	switch {
	case errors.Is(err, pgx.ErrNoRows):
		return nil, r.Namespace.MemberNotFound(listed)
	case err != nil:
		return nil, err
	case slices.ContainsFunc(r.Lapsed, func(lapsed LapsedMember) bool { return lapsed.ID == member.ID }):
	case member.DeletedAt != nil, !member.SharesWith(r.Namespace):
		return nil, r.Namespace.MemberNotFound(listed)
	case member.Kind == Virtual:
		return nil, fault.InvalidField("members", "%s is virtual, and members are hosted or remote", member.Path())
	case member.Format != r.Format:
		return nil, fault.InvalidField("members", "the format of %s is %s, not %s", member.Path(), member.Format, r.Format)
	case r.Visibility == Public && member.Visibility != Public:
		return nil, fault.InvalidField("members", "a public repository cannot have the private member %s", member.Path())
	}
	return member, nil
}

// receiverID returns that of the member which a field names, or zero if it names none.
func (r *Repository) receiverID(field, listed string, members []*Repository) (int64, error) {
	slug, name := r.Namespace.MemberPath(listed)
	i := slices.IndexFunc(members, func(member *Repository) bool { return member.Namespace.Slug == slug && member.Name == name })
	switch {
	case listed == "":
		return 0, nil
	case i < 0:
		return 0, fault.InvalidField(field, "%s names %.80q, which is not a member", field, listed)
	case slug != r.Namespace.Slug:
		return 0, fault.InvalidField(field, "%s is in another namespace, which shares it for reading only", listed)
	case members[i].Kind != Hosted:
		return 0, fault.InvalidField(field, "%s is not hosted, so nothing can be published to it", members[i].Path())
	}
	return members[i].ID, nil
}

func saveMembers(ctx context.Context, queries *catalogdb.Queries, virtual *Repository) (err error) {
	params := catalogdb.AddMembersParams{RepositoryID: virtual.ID, NamespaceID: virtual.Namespace.ID}
	members := make([]*Repository, len(virtual.MemberNames))
	for i, listed := range virtual.MemberNames {
		if members[i], err = virtual.findMember(ctx, queries, listed); err != nil {
			return err
		} else if slices.Contains(params.MemberIds, members[i].ID) {
			return fault.InvalidField("members", "%s is listed twice", members[i].Path())
		}
		params.MemberIds = append(params.MemberIds, members[i].ID)
	}
	if params.ReceiverID, err = virtual.receiverID("publishTo", virtual.PublishTo, members); err != nil {
		return err
	}
	if params.PrereleaseReceiverID, err = virtual.receiverID("publishPrereleasesTo", virtual.PublishPrereleasesTo, members); err != nil {
		return err
	}
	if err := queries.DropMembers(ctx, virtual.ID); err != nil {
		return err
	}
	if err := queries.AddMembers(ctx, params); err != nil {
		return err
	}
	return loadSources(ctx, queries, virtual)
}

// checkUnused returns Conflict if r serves a live virtual repository. None can take it until tx ends.
func (r *Repository) checkUnused(ctx context.Context, tx postgres.Tx) error {
	if err := lockMembership(ctx, tx); err != nil {
		return err
	}
	users, err := catalogdb.New(tx).UsersOfMember(ctx, catalogdb.UsersOfMemberParams{MemberID: r.ID, NamespaceID: r.Namespace.ID, SharedWith: r.SharedWith})
	if err == nil && len(users) > 0 {
		return fault.New(fault.Conflict, "%s is a member of %s; remove it there first, or for another namespace stop sharing it", r.Path(), strings.Join(users, ", "))
	}
	return err
}

// rejoinMembers readies a repository to leave the trash, where its members were free to change. It
// returns Conflict if one is in the trash itself. If one has become private, so does r.
func (r *Repository) rejoinMembers(ctx context.Context, tx postgres.Tx) (madePrivate bool, err error) {
	if err := lockMembership(ctx, tx); err != nil {
		return false, err
	}
	queries := catalogdb.New(tx)
	rows, err := queries.Members(ctx, r.ID)
	for _, row := range rows {
		// One from another namespace lapses instead.
		if row.Namespace.ID != r.Namespace.ID {
			continue
		} else if row.Repository.DeletedAt != nil {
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
