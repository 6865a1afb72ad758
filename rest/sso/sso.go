// Package sso signs browsers in through an OpenID Connect provider, by the authorization code flow with PKCE.
package sso

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/idtoken"
	"github.com/purser-registry/purser/internal/logs"
	"github.com/purser-registry/purser/internal/site"
)

// The paths of a sign-in. StartPath takes the page to come back to as its parameter next.
const (
	StartPath    = "/-/sso/start"
	CallbackPath = "/-/sso/callback"
)

const (
	attemptCookie   = "purser_sso"
	attemptLength   = 15 * time.Minute
	providerTimeout = 15 * time.Second
)

// Provider is the operator's choice of provider, and of the claims to read.
type Provider struct {
	Issuer        string
	ClientID      string
	ClientSecret  string
	Scopes        []string
	UsernameClaim string
	GroupsClaim   string
}

// Flow serves the two paths. It keeps a sign-in's state in the browser, so any node can finish one.
type Flow struct {
	provider Provider
	access   *access.Service
	key      access.Key
	site     site.Site
	logger   *slog.Logger
	// client is not the guarded one: the operator chose the provider, which is often on a private network.
	client     *http.Client
	verifier   *idtoken.Verifier
	discovered atomic.Pointer[oidc.Provider]
	// refreshesGroups is set once a refresh has given anyone's groups.
	refreshesGroups atomic.Bool
}

// New returns a Flow. It first calls the provider when someone signs in, so that the server starts without it.
func New(provider Provider, service *access.Service, key access.Key, exposure site.Site, logger *slog.Logger) *Flow {
	client := &http.Client{Timeout: providerTimeout}
	return &Flow{provider: provider, access: service, key: key, site: exposure, logger: logger, client: client, verifier: idtoken.NewVerifier(client, logger)}
}

// attempt is one browser's sign-in: a random seed, a dot, and the page to come back to.
type attempt string

// online begins the seed of an attempt that does not ask for offline access, since the provider has refused that.
const online = "-"

func (f *Flow) state(a attempt) string        { return f.key.Sign("sso state", string(a)) }
func (f *Flow) nonce(a attempt) string        { return f.key.Sign("sso nonce", string(a)) }
func (f *Flow) codeVerifier(a attempt) string { return f.key.Sign("sso verifier", string(a)) }

func newAttempt(next string) attempt {
	return attempt(rand.Text() + "." + base64.RawURLEncoding.EncodeToString([]byte(localPath(next))))
}

func (a attempt) next() string {
	_, encoded, _ := strings.Cut(string(a), ".")
	next, _ := base64.RawURLEncoding.DecodeString(encoded)
	return localPath(string(next))
}

// localPath keeps a link from sending someone to another site once they have signed in.
func localPath(next string) string {
	_, err := url.Parse(next)
	// Browsers read a backslash as a slash, and drop tabs. url.Parse lets a tab through in a fragment,
	// which a redirect cleans as if it were part of the path.
	misread := strings.Contains(next, `\`) || strings.ContainsFunc(next, unicode.IsControl)
	if err != nil || misread || len(next) > 2000 || !strings.HasPrefix(next, "/") || strings.HasPrefix(next, "//") {
		return "/"
	}
	return next
}

// keep must be Lax: the callback is a navigation from the provider's site.
func (f *Flow) keep(w http.ResponseWriter, r *http.Request, a attempt, life time.Duration) {
	w.Header().Set("Cache-Control", "no-store")
	http.SetCookie(w, &http.Cookie{
		Name: attemptCookie, Value: string(a), Path: CallbackPath, MaxAge: int(life / time.Second),
		HttpOnly: true, Secure: strings.HasPrefix(f.site.BaseURL(r), "https://"), SameSite: http.SameSiteLaxMode,
	})
}

func (f *Flow) discover(ctx context.Context) (*oauth2.Config, *oidc.Provider, error) {
	provider := f.discovered.Load()
	if provider == nil {
		var err error
		if provider, err = oidc.NewProvider(oidc.ClientContext(ctx, f.client), f.provider.Issuer); err != nil {
			return nil, nil, fault.New(fault.Unavailable, "discover the provider: %.500s", err)
		}
		f.discovered.Store(provider)
	}
	return &oauth2.Config{
		ClientID: f.provider.ClientID, ClientSecret: f.provider.ClientSecret, Endpoint: provider.Endpoint(),
		Scopes: slices.Compact(append([]string{oidc.ScopeOpenID}, f.provider.Scopes...)),
	}, provider, nil
}

// Start sends the browser to the provider.
func (f *Flow) Start(w http.ResponseWriter, r *http.Request) {
	f.begin(w, r, newAttempt(r.URL.Query().Get("next")))
}

func (f *Flow) begin(w http.ResponseWriter, r *http.Request, a attempt) {
	config, provider, err := f.discover(r.Context())
	if err != nil {
		f.fail(w, r, a, "unavailable", err)
		return
	}
	// Without this scope a refresh token, if there is one, ends with the person's session at the provider.
	var offered struct {
		Scopes []string `json:"scopes_supported"`
	}
	if provider.Claims(&offered) == nil && slices.Contains(offered.Scopes, oidc.ScopeOfflineAccess) &&
		!slices.Contains(config.Scopes, oidc.ScopeOfflineAccess) && !strings.HasPrefix(string(a), online) {
		config.Scopes = append(config.Scopes, oidc.ScopeOfflineAccess)
	}
	config.RedirectURL = f.site.BaseURL(r) + CallbackPath
	f.keep(w, r, a, attemptLength)
	http.Redirect(w, r, config.AuthCodeURL(f.state(a), oidc.Nonce(f.nonce(a)), oauth2.S256ChallengeOption(f.codeVerifier(a))), http.StatusSeeOther)
}

// Callback is where the provider sends the browser back.
func (f *Flow) Callback(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	cookie, err := r.Cookie(attemptCookie)
	if err != nil || !f.key.Signed("sso state", cookie.Value, query.Get("state")) {
		f.fail(w, r, "", "expired", errors.New("the state is not that of a sign-in that this browser began"))
		return
	}
	a := attempt(cookie.Value)
	identity, err := f.identify(r, a)
	// Keycloak says not_allowed, and only when the code is exchanged.
	if refusal := cmp.Or(query.Get("error"), errorCode(err)); (refusal == "invalid_scope" || refusal == "not_allowed") && !strings.HasPrefix(string(a), online) {
		f.begin(w, r, online+newAttempt(a.next()))
		return
	}
	f.keep(w, r, "", -time.Second)
	if query.Has("error") {
		f.fail(w, r, a, "denied", err)
		return
	} else if errors.Is(err, errGroupsElsewhere) {
		f.fail(w, r, a, "groups", err)
		return
	} else if err != nil {
		f.fail(w, r, a, "failed", err)
		return
	}
	switch session, err := f.access.SignInAs(r, identity); {
	case fault.Is(err, fault.Conflict):
		f.fail(w, r, a, "taken", err)
	case fault.Is(err, fault.Unauthenticated):
		f.fail(w, r, a, "disabled", fmt.Errorf("the user with the subject %.200q is disabled", identity.Subject))
	case err != nil:
		f.fail(w, r, a, "failed", err)
	default:
		http.SetCookie(w, session)
		http.Redirect(w, r, a.next(), http.StatusSeeOther)
	}
}

func (f *Flow) identify(r *http.Request, a attempt) (identity access.Identity, err error) {
	ctx, query := oidc.ClientContext(r.Context(), f.client), r.URL.Query()
	if query.Has("error") {
		return identity, fmt.Errorf("the provider says %.100q: %.300q", query.Get("error"), query.Get("error_description"))
	}
	config, provider, err := f.discover(ctx)
	if err != nil {
		return identity, err
	}
	config.RedirectURL = f.site.BaseURL(r) + CallbackPath
	granted, err := config.Exchange(ctx, query.Get("code"), oauth2.VerifierOption(f.codeVerifier(a)))
	if err != nil {
		return identity, fmt.Errorf("exchange the code: %w", err)
	}
	raw, _ := granted.Extra("id_token").(string)
	token, err := f.verifier.Verify(ctx, f.provider.Issuer, raw)
	switch {
	case err != nil:
		return identity, err
	case !slices.Contains(token.Audience, config.ClientID), cmp.Or(token.Claims.Text("azp"), config.ClientID) != config.ClientID:
		return identity, errors.New("the ID token was issued to another client")
	case token.Claims.Text("nonce") != f.nonce(a):
		return identity, errors.New("the ID token belongs to another sign-in")
	}
	if err := f.complete(ctx, provider, granted, token); err != nil {
		return identity, err
	}
	claims := token.Claims
	return access.Identity{
		Issuer: token.Issuer, Subject: token.Subject, DisplayName: claims.Text("name"), Groups: claims.Texts(f.provider.GroupsClaim),
		Names: []string{claims.Text(f.provider.UsernameClaim), claims.Text("email"), token.Subject}, RefreshToken: lastingRefreshToken(granted),
	}, nil
}

// fail gives the page only a word for the reason, so that no link can make it show someone else's text.
func (f *Flow) fail(w http.ResponseWriter, r *http.Request, a attempt, reason string, cause error) {
	f.logger.InfoContext(r.Context(), "a single sign-on failed", "reason", reason, "error", cause)
	logs.NoteRefusal(r.Context(), &fault.Error{Code: fault.Unauthenticated, Message: "single sign-on: " + reason, Cause: "single sign-on: " + cause.Error()})
	f.access.NoteFailure(r, "single sign-on: "+reason)
	page := "/sign-in?sso=" + reason
	if next := a.next(); next != "/" {
		page += "&next=" + url.QueryEscape(next)
	}
	http.Redirect(w, r, page, http.StatusSeeOther)
}
