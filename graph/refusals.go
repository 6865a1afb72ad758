package graph

import (
	"context"
	"strings"

	"github.com/purser-registry/purser/graph/model"
	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/browse"
	"github.com/purser-registry/purser/internal/fault"
)

func (r *resolver) refusalGuards() []rule {
	return []rule{
		// Both tell of every tenant's repositories, groups and tokens.
		{"Query", serverAdmin, "refusals accessCheck"},
		{"Refusal", withParent, "id kind occurredAt requestId method path status code user token tokenId address message reason"},
		{"AccessVerdict", withParent, "allowed reason"},
		connectionRule("RefusalConnection"),
	}
}

func (r queryResolver) Refusals(ctx context.Context, filter *browse.RefusalFilter, first *int, after *string) (*model.RefusalConnection, error) {
	return connection(ctx, r.Browser.Refusals(valueOf(filter)), nil, first, after)
}

func (r queryResolver) AccessCheck(ctx context.Context, user *string, token *int64, repository string, action access.Action) (*access.Verdict, error) {
	slug, name, isPath := strings.Cut(repository, "/")
	switch {
	case user != nil && token != nil:
		return nil, fault.InvalidField("token", "give a user or a token, not both")
	case !isPath:
		return nil, fault.InvalidField("repository", "a repository's path is a namespace and a name, such as acme/images")
	}
	return r.Access.Check(ctx, r.Catalog, access.Question{TokenID: token, User: user, Slug: slug, Name: name, Action: action})
}
