package access

import (
	"cmp"
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/access/accessdb"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/fault"
)

// Grantee names either a user or a group.
type Grantee struct{ User, Group string }

// mayGrant keeps anyone from granting more than they hold: it takes the highest role, on all of the scope.
func (p *Principal) mayGrant(scope Scope) error {
	if p.RoleIn(scope) != Admin {
		return p.Refuse(Admin, "all of the scope")
	}
	return nil
}

// Lowering says whether a grant may take the place of a higher role.
type Lowering bool

// The choices.
const (
	MayLower   Lowering = true
	KeepHigher Lowering = false
)

// SetGrant gives a role on a scope, in place of the one that the grantee was given on that same
// scope, and returns the grant's ID. It returns Forbidden, Invalid, NotFound or Conflict.
func (s *Service) SetGrant(ctx context.Context, actor events.Actor, caller *Principal, to Grantee, grant Grant, lowering Lowering) (id int64, err error) {
	if err := caller.mayGrant(grant.Scope); err != nil {
		return 0, err
	}
	if (to.User == "") == (to.Group == "") {
		return 0, fault.InvalidField("user", "give either a user or a group")
	}
	err = s.administer(ctx, actor, func(e edit) (err error) {
		id, err = e.setGrant(ctx, to, grant, lowering)
		return err
	})
	return id, err
}

func (e edit) setGrant(ctx context.Context, to Grantee, grant Grant, lowering Lowering) (int64, error) {
	params := accessdb.SetGrantParams{Role: string(grant.Role), NamespaceID: grant.Scope.NamespaceID, RepositoryID: grant.Scope.RepositoryID}
	var grantee string
	if to.User != "" {
		user, err := userNamed(ctx, e.Queries, to.User)
		if err != nil {
			return 0, err
		}
		params.UserID, grantee = &user.ID, "user "+user.Name
	} else {
		group, err := e.groupNamed(ctx, to.Group)
		if err != nil {
			return 0, err
		}
		params.GroupID, grantee = &group.ID, "group "+group.Name
	}
	previous, err := e.GrantedRole(ctx, accessdb.GrantedRoleParams{
		UserID: params.UserID, GroupID: params.GroupID, NamespaceID: params.NamespaceID, RepositoryID: params.RepositoryID,
	})
	if err != nil {
		return 0, err
	} else if lowering == KeepHigher && !grant.Role.Includes(Role(previous)) {
		return 0, fault.InvalidField("keepHigher", "the %s has the higher role %s there, which %s would replace", grantee, previous, grant.Role)
	}
	id, err := e.SetGrant(ctx, params)
	if err != nil {
		return 0, err
	}
	changes := events.Diff(events.Settings{"role": previous}, events.Settings{"role": grant.Role})
	return id, e.record(ctx, grant.Scope, "grant.set", params.Role+" for "+grantee, changes...)
}

// RemoveGrant returns Conflict, or NotFound, also for a grant that the caller could not have given.
func (s *Service) RemoveGrant(ctx context.Context, actor events.Actor, caller *Principal, id int64) error {
	return s.administer(ctx, actor, func(e edit) error {
		removed, err := e.DeleteGrant(ctx, id)
		scope := scopeFrom(removed.NamespaceID, removed.RepositoryID)
		if errors.Is(err, pgx.ErrNoRows) || err == nil && caller.mayGrant(scope) != nil {
			return Concealed("grant", err == nil)
		} else if err != nil {
			return err
		}
		return e.record(ctx, scope, "grant.remove", removed.Role+" for "+removed.Holder)
	})
}

// recordLostGrants is for a user or a group that is about to be deleted. Each grant gets its event in its
// own scope, whose administrators do not see the deletion. It returns the first of the grants in words.
func (e edit) recordLostGrants(ctx context.Context, holder string, of accessdb.GrantsHeldByParams) ([]string, error) {
	const maxListed = 1000
	grants, err := e.GrantsHeldBy(ctx, of)
	if err != nil {
		return nil, err
	}
	var roles []string
	for _, grant := range grants {
		if err := e.record(ctx, scopeFrom(grant.NamespaceID, grant.RepositoryID), "grant.remove", grant.Role+" for "+holder); err != nil {
			return nil, err
		}
		roles = append(roles, grant.Role+" on "+cmp.Or(grant.Scope, wholeServer))
	}
	return roles[:min(len(roles), maxListed)], nil
}
