// Package rest holds the router and what the wire protocols share.
package rest

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/budget"
	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/resolve"
	"github.com/purser-registry/purser/internal/site"
)

// Registry is the services that a protocol is built on.
type Registry struct {
	Access    *access.Service
	Catalog   *catalog.Catalog
	Blobs     *blob.Store
	Cache     *cache.Cache
	Budget    *budget.Budget
	Disk      *cache.Disk
	Resolver  *resolve.Resolver
	Site      site.Site
	Logger    *slog.Logger
	RateLimit *RateLimit
}

// Protocol is all that a format's package offers.
type Protocol struct {
	catalog.FormatRules
	// Prefix is the first segment of its paths, such as "/maven". Handler sees whole paths.
	Prefix  string
	Handler http.Handler
}

// Offer makes a format known to the catalog and the resolver, and returns its protocol.
func (g *Registry) Offer(prefix string, rules catalog.FormatRules, serve Serve, refuse Refuse, resolving resolve.Rules) Protocol {
	g.Catalog.RegisterPatternCheck(rules.Format, rules.CheckPattern)
	g.Resolver.Register(rules.Format, resolving)
	return Protocol{FormatRules: rules, Prefix: prefix, Handler: g.Handler(serve, refuse)}
}

// Open returns a repository on which principal has a role. One that they may not read gets the
// same error as one that does not exist: Unauthenticated if anonymous, and otherwise NotFound.
// For any role above Reader it also returns ReadOnly, so that no body is read in vain.
func (g *Registry) Open(ctx context.Context, principal *access.Principal, format catalog.Format, slug, name string, role access.Role) (*catalog.Repository, error) {
	repository, err := g.Catalog.Repository(ctx, slug, name)
	if err != nil && !fault.Is(err, fault.NotFound) {
		return nil, err
	}
	switch {
	case err == nil && principal.RoleOn(repository) != access.NoRole:
	case principal.Anonymous():
		return nil, access.SignInRequired()
	default:
		return nil, principal.WithLimit(access.Reader, catalog.RepositoryNotFound(slug, name))
	}
	switch {
	case repository.Format != format:
		return nil, fault.New(fault.NotFound, "the format of %s is %s, not %s", repository.Path(), repository.Format, format)
	case !principal.RoleOn(repository).Includes(role):
		return nil, principal.Refuse(role, repository.Path())
	case repository.Namespace.State == catalog.Blocked:
		return nil, fault.New(fault.Forbidden, "namespace %s is blocked", slug)
	case role != access.Reader:
		return repository, repository.Namespace.Writable()
	}
	return repository, nil
}
