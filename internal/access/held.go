package access

import (
	"cmp"
	"context"
	"slices"

	"github.com/purser-registry/purser/internal/access/accessdb"
)

// HeldRole is a role that is in effect.
type HeldRole struct {
	Role Role
	// Scope is a namespace's slug or a repository's path, or nil for the whole server.
	Scope *string
}

// RolesOf returns the roles that a caller has.
func (s *Service) RolesOf(ctx context.Context, caller *Principal) ([]*HeldRole, error) {
	named, err := s.nameRoles(ctx, [][]Grant{caller.Grants})
	return named[0], err
}

// RolesOfTokens returns for each token what its limit leaves of its owner's roles.
func (s *Service) RolesOfTokens(ctx context.Context, tokens []Token) ([][]*HeldRole, error) {
	owners := make([]int64, len(tokens))
	for i, token := range tokens {
		owners[i] = token.UserID
	}
	rows, err := s.queries.GrantsOfUsers(ctx, owners)
	if err != nil {
		return nil, err
	}
	held := map[int64][]Grant{}
	for _, row := range rows {
		held[row.UserID] = append(held[row.UserID], Grant{Role(row.Role), scopeFrom(row.NamespaceID, row.RepositoryID)})
	}
	left := make([][]Grant, len(tokens))
	for i, token := range tokens {
		left[i] = narrow(held[token.UserID], token.Grant)
	}
	return s.nameRoles(ctx, left)
}

// nameRoles sorts each list by scope. It leaves out the roles that add nothing, and those on a repository in the trash.
func (s *Service) nameRoles(ctx context.Context, lists [][]Grant) ([][]*HeldRole, error) {
	var wanted accessdb.LiveScopesParams
	names, seen := map[Scope]string{}, map[Scope]bool{}
	for _, grants := range lists {
		for _, grant := range grants {
			if !seen[grant.Scope] {
				seen[grant.Scope] = true
				wanted.NamespaceIds = append(wanted.NamespaceIds, grant.Scope.NamespaceID)
				wanted.RepositoryIds = append(wanted.RepositoryIds, grant.Scope.RepositoryID)
			}
		}
	}
	rows, err := s.queries.LiveScopes(ctx, wanted)
	for _, row := range rows {
		names[Scope{row.NamespaceID, row.RepositoryID}] = row.Name
	}
	named := make([][]*HeldRole, len(lists))
	for i, grants := range lists {
		distinct := slices.DeleteFunc(essential(grants), func(grant Grant) bool { return grant.Scope != Scope{} && names[grant.Scope] == "" })
		slices.SortFunc(distinct, func(a, b Grant) int { return cmp.Compare(names[a.Scope], names[b.Scope]) })
		named[i] = make([]*HeldRole, len(distinct))
		for j, grant := range distinct {
			named[i][j] = &HeldRole{Role: grant.Role}
			if grant.Scope != (Scope{}) {
				named[i][j].Scope = new(names[grant.Scope])
			}
		}
	}
	return named, err
}

// essential returns, in no order, the grants that no other includes.
func essential(grants []Grant) (kept []Grant) {
	highest := map[Scope]Role{}
	for _, grant := range grants {
		if grant.Role.Includes(highest[grant.Scope]) {
			highest[grant.Scope] = grant.Role
		}
	}
	for scope, role := range highest {
		includes := func(outer Scope) bool { return outer != scope && highest[outer].Includes(role) }
		if !includes(Scope{}) && !includes(InNamespace(scope.NamespaceID)) {
			kept = append(kept, Grant{role, scope})
		}
	}
	return kept
}
