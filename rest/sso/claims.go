package sso

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/purser-registry/purser/internal/idtoken"
)

// errGroupsElsewhere keeps a sign-in from taking a list that was left out for an empty one.
var errGroupsElsewhere = errors.New("the provider left out a long list of groups, and it cannot be fetched")

// maxGroupsSize is several times the 11,000 IDs that Entra lists at most.
const maxGroupsSize = 2 << 20

// complete adds the claims that some providers keep out of their ID tokens.
func (f *Flow) complete(ctx context.Context, provider *oidc.Provider, granted *oauth2.Token, token *idtoken.Token) error {
	if err := f.addUserInfo(ctx, provider, granted, token); err != nil {
		return err
	}
	pointers, _ := token.Claims["_claim_names"].(map[string]any)
	if token.Claims[f.provider.GroupsClaim] != nil || pointers[f.provider.GroupsClaim] == nil && (f.provider.GroupsClaim != "groups" || token.Claims["hasgroups"] == nil) {
		return nil
	}
	groups, err := f.graphGroups(ctx, provider, granted)
	if err != nil {
		return fmt.Errorf("%w: %w", errGroupsElsewhere, err)
	}
	token.Claims[f.provider.GroupsClaim] = groups
	return nil
}

// addUserInfo is for providers such as GitLab and Okta.
func (f *Flow) addUserInfo(ctx context.Context, provider *oidc.Provider, granted *oauth2.Token, token *idtoken.Token) error {
	if provider.UserInfoEndpoint() == "" || token.Claims.Text(f.provider.GroupsClaim) != "" && token.Claims.Text(f.provider.UsernameClaim) != "" {
		return nil
	}
	info, err := provider.UserInfo(ctx, oauth2.StaticTokenSource(granted))
	// AD FS refuses its own access tokens there, and has all that it tells in the ID token. The library's error starts with the status.
	if err != nil && strings.HasPrefix(err.Error(), "401 ") {
		return nil
	} else if err != nil {
		return fmt.Errorf("read the user's claims: %w", err)
	}
	var more idtoken.Claims
	if err := info.Claims(&more); err != nil {
		return err
	} else if info.Subject != token.Subject {
		return errors.New("the provider's user info is of another subject than its ID token")
	}
	for name, value := range more {
		if token.Claims[name] == nil {
			token.Claims[name] = value
		}
	}
	return nil
}

// graphGroups asks Microsoft Graph, which also serves Entra's user info. The pointer in the token names
// an older API, which takes no token of this kind.
func (f *Flow) graphGroups(ctx context.Context, provider *oidc.Provider, granted *oauth2.Token) ([]any, error) {
	graph, err := url.Parse(provider.UserInfoEndpoint())
	if err != nil {
		return nil, err
	}
	graph = &url.URL{Scheme: graph.Scheme, Host: graph.Host, Path: "/v1.0/me/getMemberObjects"}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, graph.String(), strings.NewReader(`{"securityEnabledOnly": false}`))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	granted.SetAuthHeader(request)
	response, err := f.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var listed struct{ Value []any }
	if response.StatusCode != http.StatusOK || json.NewDecoder(io.LimitReader(response.Body, maxGroupsSize)).Decode(&listed) != nil || listed.Value == nil {
		return nil, fmt.Errorf("%s answered %s without a list; add User.Read to --oidc-scopes", graph, response.Status)
	}
	return listed.Value, nil
}
