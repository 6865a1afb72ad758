package sso

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/purser-registry/purser/internal/access"
)

// lastingRefreshToken leaves out one that ends with the person's session, as Keycloak's does without
// offline access. Its end would look like their removal.
func lastingRefreshToken(granted *oauth2.Token) string {
	if seconds, _ := granted.Extra("refresh_expires_in").(float64); seconds > 0 && seconds < (24*time.Hour).Seconds() {
		return ""
	}
	return granted.RefreshToken
}

func errorCode(err error) string {
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		return refusal.ErrorCode
	}
	return ""
}

// Refresh is an access.Refresh.
func (f *Flow) Refresh(ctx context.Context, subject, refreshToken string) (next string, groups []string, err error) {
	ctx = oidc.ClientContext(ctx, f.client)
	config, provider, err := f.discover(ctx)
	if err != nil {
		return "", nil, err
	}
	granted, err := redeem(ctx, config, refreshToken)
	if err != nil {
		return "", nil, err
	}
	// The groups stay as they are unless an ID token, which is optional here, leads to the claim.
	raw, _ := granted.Extra("id_token").(string)
	if token, err := f.verifier.Verify(ctx, f.provider.Issuer, raw); err == nil && token.Subject == subject && f.complete(ctx, provider, granted, token) == nil {
		// Some providers leave out an empty list, and others never send one here.
		if groups = token.Claims.Texts(f.provider.GroupsClaim); groups != nil {
			f.refreshesGroups.Store(true)
		} else if f.refreshesGroups.Load() {
			groups = []string{}
		}
	}
	return cmp.Or(granted.RefreshToken, refreshToken), groups, nil
}

// redeem tries both ways of sending the client's secret itself. The library would report only the
// second refusal, which may be of the way rather than of the token.
func redeem(ctx context.Context, config *oauth2.Config, refreshToken string) (granted *oauth2.Token, err error) {
	// Some providers have only invalid_request for a token that they do not know.
	rejected := true
	for _, config.Endpoint.AuthStyle = range []oauth2.AuthStyle{oauth2.AuthStyleInHeader, oauth2.AuthStyleInParams} {
		granted, err = config.TokenSource(ctx, &oauth2.Token{RefreshToken: refreshToken}).Token()
		switch errorCode(err) {
		case "invalid_grant":
			return nil, access.ErrRejected
		case "invalid_request", "access_denied":
			// A 401 is about this server's own secret, whatever its code.
			refusal, _ := errors.AsType[*oauth2.RetrieveError](err)
			rejected = rejected && refusal.Response.StatusCode != http.StatusUnauthorized
		default:
			rejected = false
		}
		if err == nil {
			return granted, nil
		}
	}
	if rejected {
		return nil, access.ErrRejected
	}
	return nil, fmt.Errorf("ask the provider about a person: %w", err)
}
