package graph

import (
	"cmp"
	"context"

	"github.com/purser-registry/purser/graph/generated"
	"github.com/purser-registry/purser/graph/model"
	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/browse"
)

func (r *resolver) peopleGuards() []rule {
	return []rule{
		{"Query", adminAnywhere, "users user groups group"},
		{"Query", anyone, "singleSignOn"},
		{"Mutation", serverAdmin, "userCreate userUpdate userDelete groupCreate groupUpdate groupDelete groupMemberAdd groupMemberRemove"},
		{"Mutation", signedIn, "passwordChange"},
		{"User", withParent, "id name displayName kind disabled"},
		{"User", serverAdmin, "groups addedGroups claimedGroups createdAt lastSignInAt revision"},
		{"Group", withParent, "id name description createdAt"},
		{"Group", serverAdmin, "ssoName members revision"},
		{"SingleSignOn", anyone, "label path"},
		connectionRule("UserConnection"),
		connectionRule("GroupConnection"),
	}
}

func adminAnywhere(ctx context.Context) error {
	if caller := callerOf(ctx); caller.HighestRole() != access.Admin {
		return caller.Refuse(access.Admin, "some namespace or repository")
	}
	return nil
}

func (r queryResolver) Users(ctx context.Context, text *string, kind *access.UserKind, first *int, after *string) (*model.UserConnection, error) {
	return connection(ctx, r.Browser.Users(valueOf(text), kind), nil, first, after)
}

func (r queryResolver) User(ctx context.Context, name string) (*browse.User, error) {
	return r.Browser.UserNamed(name).First(ctx, nil)
}

func (r queryResolver) Groups(ctx context.Context, text *string, first *int, after *string) (*model.GroupConnection, error) {
	return connection(ctx, r.Browser.Groups(valueOf(text)), nil, first, after)
}

func (r queryResolver) Group(ctx context.Context, name string) (*browse.Group, error) {
	return r.Browser.GroupNamed(name).First(ctx, nil)
}

func (r queryResolver) SingleSignOn(context.Context) (*model.SingleSignOn, error) { return r.SSO, nil }

// afterChange reads what a mutation returns, unless the mutation failed.
func afterChange[T any](ctx context.Context, failure error, changed browse.List[browse.Root, T]) (*T, error) {
	if failure != nil {
		return nil, failure
	}
	return changed.First(ctx, nil)
}

func (r mutationResolver) UserCreate(ctx context.Context, input model.UserCreateInput) (*browse.User, error) {
	err := r.Access.CreateUser(ctx, r.actorOf(ctx), access.NewUser{
		Name: input.Name, Kind: cmp.Or(valueOf(input.Kind), access.LocalUser), DisplayName: valueOf(input.DisplayName), Password: valueOf(input.Password),
	})
	return afterChange(ctx, err, r.Browser.UserNamed(input.Name))
}

func (r mutationResolver) UserUpdate(ctx context.Context, name string, input model.UserUpdateInput) (*browse.User, error) {
	change := access.UserChange{Password: input.Password, Disabled: input.Disabled, IfRevision: input.IfRevision}
	if displayName, set := input.DisplayName.ValueOK(); set {
		change.DisplayName = new(valueOf(displayName))
	}
	return afterChange(ctx, r.Access.UpdateUser(ctx, r.actorOf(ctx), name, change), r.Browser.UserNamed(name))
}

func (r mutationResolver) UserDelete(ctx context.Context, name string) (string, error) {
	return name, r.Access.DeleteUser(ctx, r.actorOf(ctx), name)
}

func (r mutationResolver) PasswordChange(ctx context.Context, current, replacement string) (*model.Viewer, error) {
	return viewerOf(ctx), r.Access.ChangePassword(requestOf(ctx).http, callerOf(ctx), current, replacement)
}

func (r mutationResolver) GroupCreate(ctx context.Context, input model.GroupCreateInput) (*browse.Group, error) {
	err := r.Access.CreateGroup(ctx, r.actorOf(ctx), input.Name, access.GroupSettings{Description: valueOf(input.Description), SSOName: input.SsoName})
	return afterChange(ctx, err, r.Browser.GroupNamed(input.Name))
}

func (r mutationResolver) GroupUpdate(ctx context.Context, name string, input model.GroupUpdateInput) (*browse.Group, error) {
	err := r.Access.UpdateGroup(ctx, r.actorOf(ctx), name, func(settings *access.GroupSettings) {
		settings.Revision = *cmp.Or(input.IfRevision, &settings.Revision)
		if description, set := input.Description.ValueOK(); set {
			settings.Description = valueOf(description)
		}
		if ssoName, set := input.SsoName.ValueOK(); set {
			settings.SSOName = ssoName
		}
	})
	return afterChange(ctx, err, r.Browser.GroupNamed(name))
}

func (r mutationResolver) GroupDelete(ctx context.Context, name string) (string, error) {
	return name, r.Access.DeleteGroup(ctx, r.actorOf(ctx), name)
}

func (r mutationResolver) GroupMemberAdd(ctx context.Context, group, user string) (*browse.Group, error) {
	return afterChange(ctx, r.Access.AddMember(ctx, r.actorOf(ctx), group, user), r.Browser.GroupNamed(group))
}

func (r mutationResolver) GroupMemberRemove(ctx context.Context, group, user string) (*browse.Group, error) {
	return afterChange(ctx, r.Access.RemoveMember(ctx, r.actorOf(ctx), group, user), r.Browser.GroupNamed(group))
}

type (
	userResolver  struct{ *resolver }
	groupResolver struct{ *resolver }
)

func (r *resolver) User() generated.UserResolver   { return userResolver{r} }
func (r *resolver) Group() generated.GroupResolver { return groupResolver{r} }

func (r userResolver) Groups(ctx context.Context, user *browse.User, first *int, after *string) (*model.GroupConnection, error) {
	return connection(ctx, r.Browser.GroupsOfUser(), user, first, after)
}

func (r groupResolver) Members(ctx context.Context, group *browse.Group, first *int, after *string) (*model.UserConnection, error) {
	return connection(ctx, r.Browser.Members(), group, first, after)
}
