package graph

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/99designs/gqlgen/graphql"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/catalog"
)

// A guard returns nil if the caller may have the field that is being resolved.
type guard func(ctx context.Context) error

// errHidden is a guard's way of making a field null without an error.
var errHidden = errors.New("the field is hidden from the caller")

type fieldName struct{ object, field string }

// rule gives some of a type's fields their guard.
type rule struct {
	object string
	guard  guard
	// fields are separated by spaces.
	fields string
}

// connectionRule is for a connection, which only ever pages and counts the list that its field chose.
func connectionRule(object string) rule { return rule{object, withParent, "nodes pageInfo totalCount"} }

type guardTable map[fieldName]guard

func newGuardTable(domains ...[]rule) guardTable {
	table := guardTable{}
	for _, each := range slices.Concat(domains...) {
		for field := range strings.FieldsSeq(each.fields) {
			name := fieldName{each.object, field}
			if table[name] != nil {
				panic(fmt.Sprintf("%s.%s has two guards", each.object, field))
			}
			table[name] = each.guard
		}
	}
	return table
}

func isIntrospection(name string) bool { return strings.HasPrefix(name, "__") }

// enforce runs before every field.
func (t guardTable) enforce(ctx context.Context, next graphql.Resolver) (any, error) {
	field := graphql.GetFieldContext(ctx)
	if isIntrospection(field.Object) || isIntrospection(field.Field.Name) {
		return next(ctx)
	}
	check := t[fieldName{field.Object, field.Field.Name}]
	if check == nil {
		return nil, fmt.Errorf("%s.%s has no guard", field.Object, field.Field.Name)
	}
	if err := check(ctx); errors.Is(err, errHidden) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return next(ctx)
}

// anyone is for a field that tells only of the caller, or whose resolver finds only what they may read.
func anyone(context.Context) error { return nil }

// withParent is for a field that whoever was given its object may have.
func withParent(context.Context) error { return nil }

func signedIn(ctx context.Context) error {
	if callerOf(ctx).Anonymous() {
		return access.SignInRequired()
	}
	return nil
}

func serverAdmin(ctx context.Context) error {
	return need(ctx, access.Admin, access.Scope{}, "the whole server")
}

// hiddenUnless makes a field null for those whom check would refuse.
func hiddenUnless(check guard) guard {
	return func(ctx context.Context) error {
		if check(ctx) != nil {
			return errHidden
		}
		return nil
	}
}

// unlessAnonymous hides a text from anonymous callers where its field cannot be null.
func unlessAnonymous(ctx context.Context, text string) string {
	if callerOf(ctx).Anonymous() {
		return ""
	}
	return text
}

// need returns Unauthenticated or Forbidden unless the caller has a role on all of a scope, which where names.
func need(ctx context.Context, role access.Role, scope access.Scope, where string) error {
	if caller := callerOf(ctx); !caller.RoleIn(scope).Includes(role) {
		return caller.Refuse(role, where)
	}
	return nil
}

// on makes a guard that looks at the object whose field it guards.
func on[T any](check func(context.Context, *T) error) guard {
	return func(ctx context.Context) error {
		parent := requestOf(ctx).subject
		if field := graphql.GetFieldContext(ctx).Parent; field != nil {
			parent = field.Result
		}
		switch object := parent.(type) {
		case *T:
			return check(ctx, object)
		case **T: // an item of a list
			return check(ctx, *object)
		}
		return fmt.Errorf("a guard for %T was given %T", (*T)(nil), parent)
	}
}

// readerOf guards the fields of something that is in a repository.
func readerOf[T any](repositoryOf func(*T) *catalog.Repository) guard {
	return on(func(ctx context.Context, object *T) error {
		if repository := repositoryOf(object); callerOf(ctx).RoleOn(repository) == access.NoRole {
			return catalog.RepositoryNotFound(repository.Namespace.Slug, repository.Name)
		}
		return nil
	})
}

// hiddenOutsideNamespace is for a figure that depends on what the namespace's other repositories hold.
func hiddenOutsideNamespace[T any](repositoryOf func(*T) *catalog.Repository) guard {
	return on(func(ctx context.Context, object *T) error {
		if callerOf(ctx).RoleIn(access.InNamespace(repositoryOf(object).Namespace.ID)) == access.NoRole {
			return errHidden
		}
		return nil
	})
}

// argument returns the text at a path into the field's arguments, such as input.repository.
func argument(ctx context.Context, path string) string {
	var value any = graphql.GetFieldContext(ctx).Field.ArgumentMap(graphql.GetOperationContext(ctx).Variables)
	for name := range strings.SplitSeq(path, ".") {
		object, _ := value.(map[string]any)
		value = object[name]
	}
	// Read as the resolver's argument is, so that both name the same thing.
	text, _ := graphql.UnmarshalString(value)
	return text
}

// roleOnNamespace guards a mutation of the namespace whose slug is the argument at path.
func (r *resolver) roleOnNamespace(role access.Role, path string) guard { //nolint:unparam // each rule names its role
	return func(ctx context.Context) error {
		if err := signedIn(ctx); err != nil {
			return err
		}
		namespace, err := r.namespace(ctx, argument(ctx, path))
		if err != nil {
			return err
		}
		return need(ctx, role, access.InNamespace(namespace.ID), namespace.Slug)
	}
}

// roleOnRepository guards a mutation of the repository whose path is the argument at path.
func (r *resolver) roleOnRepository(role access.Role, path string) guard {
	return func(ctx context.Context) error {
		if err := signedIn(ctx); err != nil {
			return err
		}
		repository, err := r.repository(ctx, argument(ctx, path))
		if err != nil {
			return err
		}
		return callerOf(ctx).Needs(role, repository)
	}
}
