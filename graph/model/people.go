package model

import (
	"github.com/99designs/gqlgen/graphql"

	"github.com/purser-registry/purser/internal/browse"
)

// The connections of people and their roles.
type (
	UserConnection      = Connection[browse.User]
	GroupConnection     = Connection[browse.Group]
	GrantConnection     = Connection[browse.Grant]
	TrustRuleConnection = Connection[browse.TrustRule]
)

// UserUpdateInput tells a display name that is null from one that is left out.
type UserUpdateInput struct {
	DisplayName graphql.Omittable[*string]
	Password    *string
	Disabled    *bool
	IfRevision  *int64
}

// GroupUpdateInput tells a field that is null from one that is left out.
type GroupUpdateInput struct {
	Description graphql.Omittable[*string]
	SsoName     graphql.Omittable[*string]
	IfRevision  *int64
}
