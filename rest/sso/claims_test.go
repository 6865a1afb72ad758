package sso

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/purser-registry/purser/internal/idtoken"
)

func TestGroupsAreNeverTakenToBeGoneByMistake(t *testing.T) {
	t.Parallel()
	pointer := func() idtoken.Claims { return idtoken.Claims{"_claim_names": map[string]any{"groups": "src1"}} }
	for name, test := range map[string]struct {
		claims          idtoken.Claims
		userInfo, graph int
		want            string
	}{
		"AD FS":                  {idtoken.Claims{"groups": []any{"dev"}}, 401, 404, "dev"},
		"user info that is down": {idtoken.Claims{}, 502, 404, "an error"},
		"a firewall":             {idtoken.Claims{}, 403, 404, "an error"},
		"Entra":                  {pointer(), 200, 200, "a b"},
		"Entra with a flag":      {idtoken.Claims{"hasgroups": true}, 200, 200, "a b"},
		"Entra without consent":  {pointer(), 200, 403, "elsewhere"},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodPost && r.URL.Path == "/v1.0/me/getMemberObjects" && r.Header.Get("Authorization") == "Bearer access" {
				w.WriteHeader(test.graph)
				fmt.Fprint(w, `{"value": ["a", "b"]}`)
				return
			}
			w.WriteHeader(test.userInfo)
			fmt.Fprint(w, `{"sub": "1"}`)
		}))
		flow := &Flow{provider: Provider{GroupsClaim: "groups", UsernameClaim: "upn"}, client: server.Client()}
		provider := (&oidc.ProviderConfig{UserInfoURL: server.URL + "/oidc/userinfo"}).NewProvider(t.Context())
		err := flow.complete(t.Context(), provider, &oauth2.Token{AccessToken: "access"}, &idtoken.Token{Subject: "1", Claims: test.claims})
		got := strings.Join(test.claims.Texts("groups"), " ")
		if errors.Is(err, errGroupsElsewhere) {
			got = "elsewhere"
		} else if err != nil {
			got = "an error"
		}
		if server.Close(); got != test.want {
			t.Errorf("%s: got %q (%v), want %q", name, got, err, test.want)
		}
	}
}
