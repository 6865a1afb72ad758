package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/riverqueue/river"

	api "github.com/purser-registry/purser/graph/model"
	"github.com/purser-registry/purser/internal/idtoken"
	"github.com/purser-registry/purser/internal/jobs"
	"github.com/purser-registry/purser/internal/node"
	"github.com/purser-registry/purser/rest/sso"
)

type ssoFlags struct {
	Issuer          string   `and:"oidc" placeholder:"URL" help:"An OpenID Connect provider that people sign in through."`
	ClientID        string   `and:"oidc" placeholder:"ID" help:"This server's client at the provider, whose redirect URI is the public URL and /-/sso/callback."`
	ClientSecret    string   `placeholder:"SECRET" help:"The client's secret, unless it is a public one. Prefer the variable."`
	Scopes          []string `default:"profile,email" help:"Scopes to ask for besides openid. Some providers need groups."`
	UsernameClaim   string   `default:"preferred_username" help:"The claim that names a new user."`
	GroupsClaim     string   `default:"groups" help:"The claim that lists a user's groups."`
	RecheckInterval timeSpan `default:"1h" help:"How often the provider is asked about each person who has API tokens."`
	PauseAfter      timeSpan `default:"90d" help:"How long a person's API tokens work without word of them from the provider; 0s is for ever."`
	Label           string   `default:"single sign-on" help:"What the sign-in page calls the provider."`
}

// Validate is called by the flag parser.
func (f *ssoFlags) Validate() error {
	if err := idtoken.CheckURL(f.Issuer); f.Issuer != "" && err != nil {
		return fmt.Errorf("--oidc-issuer %w", err)
	} else if f.RecheckInterval.Duration == 0 {
		return errors.New("--oidc-recheck-interval must be longer than 0s")
	}
	return nil
}

// offer returns nil without a provider.
func (f *ssoFlags) offer() *api.SingleSignOn {
	if f.Issuer == "" {
		return nil
	}
	return &api.SingleSignOn{Label: f.Label, Path: sso.StartPath}
}

type recheckJob struct{}

func (recheckJob) Kind() string                 { return "recheck_people" }
func (recheckJob) InsertOpts() river.InsertOpts { return jobs.Once(jobs.Audit) }

// mount serves sign-ins, and has a job ask the provider about those who have signed in.
func (f *ssoFlags) mount(router chi.Router, n *node.Node) {
	if f.Issuer == "" {
		return
	}
	flow := sso.New(sso.Provider{
		Issuer: f.Issuer, ClientID: f.ClientID, ClientSecret: f.ClientSecret, Scopes: f.Scopes, UsernameClaim: f.UsernameClaim, GroupsClaim: f.GroupsClaim,
	}, n.Access, n.Key, n.Site, n.Logger)
	router.Get(sso.StartPath, flow.Start)
	router.Get(sso.CallbackPath, flow.Callback)
	jobs.Handle(n.Jobs, func(ctx context.Context, _ recheckJob) (more bool, err error) {
		// A copy of the database would use up refresh tokens that the original needs.
		if n.Blobs.Confirm(ctx) == nil {
			more, err = n.Access.Recheck(ctx, f.Issuer, f.RecheckInterval.Duration, flow.Refresh)
		}
		if !more {
			err = errors.Join(err, n.Access.WarnOfPauses(ctx))
		}
		return more, err
	})
	n.Jobs.Every(min(f.RecheckInterval.Duration, time.Minute), recheckJob{})
}
