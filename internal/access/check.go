package access

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
)

// Action is something to do with a repository.
type Action string

// The actions. The first three are a package client's, and the others the API's.
const (
	Read       Action = "READ"
	Publish    Action = "PUBLISH"
	Delete     Action = "DELETE"
	Configure  Action = "CONFIGURE"
	Administer Action = "ADMINISTER"
)

func (a Action) role() Role {
	return map[Action]Role{Read: Reader, Publish: Publisher, Delete: Maintainer, Configure: Maintainer, Administer: Admin}[a]
}

// Question asks whether a token, or else a user, or else an anonymous caller may do something.
type Question struct {
	TokenID    *int64
	User       *string
	Slug, Name string
	Action     Action
}

// Verdict is the answer to a Question.
type Verdict struct {
	Allowed bool
	Reason  string
}

// Check takes the steps that a request would, and is no use of the token. It returns NotFound for an unknown user or token.
func (s *Service) Check(ctx context.Context, in *catalog.Catalog, question Question) (*Verdict, error) {
	principal, err := s.subjectOf(ctx, question)
	if fault.Is(err, fault.NotFound) {
		return nil, err
	}
	var repository *catalog.Repository
	if err == nil {
		repository, err = principal.attempt(ctx, in, question)
	}
	if err == nil {
		reason, err := s.entitlement(ctx, principal, question.Action.role(), repository)
		return &Verdict{Allowed: true, Reason: reason}, err
	} else if refusal, ok := errors.AsType[*fault.Error](err); ok {
		return &Verdict{Reason: cmp.Or(refusal.Cause, refusal.Message)}, nil
	}
	return nil, err
}

func (s *Service) subjectOf(ctx context.Context, question Question) (*Principal, error) {
	switch {
	case question.TokenID != nil:
		token, err := s.queries.TokenByID(ctx, *question.TokenID)
		if errors.Is(err, pgx.ErrNoRows) {
			return nil, fault.New(fault.NotFound, "token not found")
		} else if err != nil {
			return nil, err
		}
		return s.byToken(ctx, token)
	case question.User != nil:
		user, err := userNamed(ctx, s.queries, *question.User)
		if err != nil {
			return nil, err
		}
		return s.principalOf(ctx, user.ID)
	}
	return &Principal{}, nil
}

func (p *Principal) attempt(ctx context.Context, in *catalog.Catalog, question Question) (*catalog.Repository, error) {
	if err := p.lapse(); err != nil {
		return nil, err
	}
	repository, err := p.Find(ctx, in, question.Slug, question.Name)
	if err != nil {
		return nil, err
	}
	switch role := question.Action.role(); question.Action {
	case Read:
		return repository, p.MayUse(role, repository)
	case Publish, Delete:
		_, unfit := repository.Receivers()
		return repository, cmp.Or(p.MayUse(role, repository), unfit)
	case Configure:
		return repository, cmp.Or(p.Needs(role, repository), repository.Namespace.Writable())
	default:
		return repository, p.Needs(role, repository)
	}
}

// entitlement names what gives a role to a principal who has it.
func (s *Service) entitlement(ctx context.Context, p *Principal, role Role, repository *catalog.Repository) (string, error) {
	scope := InRepository(repository)
	if !p.RoleIn(scope).Includes(role) {
		return repository.Path() + " is public", nil
	}
	grants, err := s.queries.OriginsOfGrants(ctx, p.UserID)
	if err != nil {
		return "", err
	}
	names := map[Scope]string{{}: wholeServer, InNamespace(scope.NamespaceID): repository.Namespace.Slug, scope: repository.Path()}
	for _, grant := range grants {
		where, covers := names[scopeFrom(grant.NamespaceID, grant.RepositoryID)]
		if !covers || !Role(grant.Role).Includes(role) {
			continue
		} else if grant.GroupName != nil {
			return fmt.Sprintf("%s is in the group %s, which has the role %s on %s", p.Name, *grant.GroupName, grant.Role, where), nil
		}
		return fmt.Sprintf("%s has the role %s on %s", p.Name, grant.Role, where), nil
	}
	return "", fault.New(fault.Unavailable, "the roles of %s have just changed; try again", p.Name)
}
