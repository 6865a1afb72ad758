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
	rejected := true
	for _, config.Endpoint.AuthStyle = range []oauth2.AuthStyle{oauth2.AuthStyleInHeader, oauth2.AuthStyleInParams} {
		granted, err = config.TokenSource(ctx, &oauth2.Token{RefreshToken: refreshToken}).Token()
		if err == nil {
			return granted, nil
		} else if errorCode(err) == "invalid_grant" {
			return nil, access.ErrRejected
		}
		rejected = rejected && mayRejectToken(err)
	}
	if rejected {
		return nil, access.ErrRejected
	}
	return nil, fmt.Errorf("ask the provider about a person: %w", err)
}

// mayRejectToken knows what some providers say instead of invalid_grant.
func mayRejectToken(err error) bool {
	refusal, ok := errors.AsType[*oauth2.RetrieveError](err)
	if !ok {
		return false
	}
	switch status := refusal.Response.StatusCode; refusal.ErrorCode {
	case "invalid_request", "access_denied":
		// A 401 is about this server's own secret, whatever its code.
		return status != http.StatusUnauthorized
	default:
		// Glewlwyd says nothing at all. A proxy's own 400 comes with a page.
		return status == http.StatusBadRequest && len(refusal.Body) == 0
	}
}
