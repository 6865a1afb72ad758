package graph

import (
	"context"
	"strings"

	"github.com/purser-registry/purser/graph/model"
	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/fault"
)

func (r *resolver) schemaGuards() []rule {
	return []rule{
		{"Query", anyone, "viewer"},
		{"Mutation", anyone, "signIn signOut"},
		{"PageInfo", withParent, "hasNextPage endCursor"},
	}
}

func viewerOf(ctx context.Context) *model.Viewer {
	caller := callerOf(ctx)
	return &model.Viewer{
		ID: viewerID(caller), Name: orNull(caller.Name), Anonymous: caller.Anonymous(), Kind: orNull(caller.UserKind),
		Role: orNull(caller.RoleIn(access.Scope{})), TokenRole: orNull(caller.TokenRoleIn(access.Scope{})),
	}
}

func (r queryResolver) Viewer(ctx context.Context) (*model.Viewer, error) { return viewerOf(ctx), nil }

func (r mutationResolver) SignIn(ctx context.Context, username, password, token *string) (*model.Viewer, error) {
	request := requestOf(ctx)
	byToken := token != nil
	switch {
	case byToken == (password != nil), !byToken && valueOf(username) == "":
		return nil, fault.InvalidField("token", "give either a user name and a password, or a token")
	case request.triedSignIn:
		return nil, fault.InvalidField("query", "a request may sign in only once")
	}
	request.triedSignIn = true
	user, secret := strings.TrimSpace(valueOf(username)), valueOf(password)
	if byToken {
		user, secret = "", strings.TrimSpace(*token)
	}
	caller, cookies, err := r.Access.SignIn(request.http, user, secret)
	if err != nil {
		return nil, err
	}
	for _, cookie := range cookies {
		request.header.Add("Set-Cookie", cookie.String())
	}
	request.caller = caller
	return viewerOf(ctx), nil
}

func (r mutationResolver) SignOut(ctx context.Context) (*model.Viewer, error) {
	request := requestOf(ctx)
	cookie, err := r.Access.EndSession(request.http)
	if err != nil {
		return nil, err
	}
	request.header.Set("Set-Cookie", cookie.String())
	request.caller = &access.Principal{}
	return viewerOf(ctx), nil
}
