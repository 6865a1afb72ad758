package access

import (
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

// SetGrant gives a role on a scope, in place of the one that the grantee was given on that same
// scope, and returns the grant's ID. It returns Forbidden, Invalid, NotFound or Conflict.
func (s *Service) SetGrant(ctx context.Context, actor events.Actor, caller *Principal, to Grantee, grant Grant) (id int64, err error) {
	if err := caller.mayGrant(grant.Scope); err != nil {
		return 0, err
	}
	if (to.User == "") == (to.Group == "") {
		return 0, fault.InvalidField("user", "give either a user or a group")
	}
	err = s.administer(ctx, actor, func(e edit) (err error) {
		id, err = e.setGrant(ctx, to, grant)
		return err
	})
	return id, err
}

func (e edit) setGrant(ctx context.Context, to Grantee, grant Grant) (int64, error) {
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
	id, err := e.SetGrant(ctx, params)
	if err != nil {
		return 0, err
	}
	return id, e.record(ctx, grant.Scope, "grant.set", params.Role+" for "+grantee)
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
