package idtoken

import (
	"context"
	"crypto"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/go-jose/go-jose/v4"

	"github.com/purser-registry/purser/internal/fault"
)

const (
	// refreshAfter bounds how long a key that its issuer has withdrawn is believed, and giveUpAfter
	// does so while the issuer cannot be reached.
	refreshAfter = time.Hour
	giveUpAfter  = 24 * time.Hour
	// fetchPause keeps tokens with made-up key IDs from turning into requests to the issuer.
	fetchPause      = 10 * time.Second
	fetchTimeout    = 10 * time.Second
	maxDocumentSize = 1 << 20
)

// Verifier keeps issuers' keys. The library's own key set would never forget a key, and would fetch
// again for every bad signature.
type Verifier struct {
	client *http.Client
	logger *slog.Logger
	// issuers holds an *issuer for each URL.
	issuers sync.Map
}

type issuer struct {
	keys atomic.Pointer[keySet]
	// fetching guards the rest.
	fetching sync.Mutex
	triedAt  time.Time
	failed   bool
}

type keySet struct {
	keys      []jose.JSONWebKey
	fetchedAt time.Time
}

// named returns the keys that a token with this key ID, or none, may be signed with.
func (s *keySet) named(id string, maxAge time.Duration) (found []crypto.PublicKey) {
	if s == nil || time.Since(s.fetchedAt) > maxAge {
		return nil
	}
	for _, key := range s.keys {
		if id == "" || key.KeyID == id {
			found = append(found, key.Key)
		}
	}
	return found
}

// NewVerifier returns a Verifier that fetches through client.
func NewVerifier(client *http.Client, logger *slog.Logger) *Verifier {
	return &Verifier{client: client, logger: logger}
}

// Verify checks a token of an issuer that the caller trusts. It returns Unauthenticated or Unavailable.
func (v *Verifier) Verify(ctx context.Context, issuerURL, raw string) (*Token, error) {
	keys, err := v.keysFor(ctx, issuerURL, unverified(raw, 0).Text("kid"))
	if err != nil {
		return nil, err
	}
	verified, err := oidc.NewVerifier(issuerURL, &oidc.StaticKeySet{PublicKeys: keys}, &oidc.Config{
		SkipClientIDCheck: true,
		SupportedSigningAlgs: []string{
			oidc.RS256, oidc.RS384, oidc.RS512, oidc.PS256, oidc.PS384, oidc.PS512, oidc.ES256, oidc.ES384, oidc.ES512, oidc.EdDSA,
		},
	}).Verify(ctx, raw)
	if expired, ok := errors.AsType[*oidc.TokenExpiredError](err); ok {
		return nil, fault.New(fault.Unauthenticated, "the ID token expired at %s", expired.Expiry.UTC().Format(time.RFC3339))
	} else if err != nil {
		return nil, fault.New(fault.Unauthenticated, "the ID token is not valid: %s", oneLine(strings.TrimPrefix(err.Error(), "oidc: ")))
	} else if verified.Subject == "" {
		return nil, fault.New(fault.Unauthenticated, "the ID token has no subject")
	}
	token := &Token{Issuer: issuerURL, Subject: verified.Subject, Audience: verified.Audience, Expiry: verified.Expiry}
	return token, verified.Claims(&token.Claims)
}

func (v *Verifier) keysFor(ctx context.Context, issuerURL, keyID string) ([]crypto.PublicKey, error) {
	stored, _ := v.issuers.LoadOrStore(issuerURL, &issuer{})
	from := stored.(*issuer)
	if keys := from.keys.Load().named(keyID, refreshAfter); keys != nil {
		return keys, nil
	}
	from.fetching.Lock()
	defer from.fetching.Unlock()
	if time.Since(from.triedAt) >= fetchPause {
		fetched, err := v.fetchKeys(ctx, issuerURL)
		if from.triedAt, from.failed = time.Now(), err != nil; from.failed {
			v.logger.WarnContext(ctx, "cannot fetch an issuer's keys", "issuer", issuerURL, "error", err)
		} else {
			from.keys.Store(fetched)
		}
	}
	keys := from.keys.Load().named(keyID, giveUpAfter)
	if keys == nil && from.failed {
		return nil, fault.New(fault.Unavailable, "the keys of the issuer %s cannot be fetched; the server's log has the cause", issuerURL)
	}
	return keys, nil
}

func (v *Verifier) fetchKeys(ctx context.Context, issuerURL string) (*keySet, error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), fetchTimeout)
	defer cancel()
	var discovery struct {
		Issuer  string `json:"issuer"`
		KeysURL string `json:"jwks_uri"`
	}
	if err := v.fetch(ctx, strings.TrimSuffix(issuerURL, "/")+"/.well-known/openid-configuration", &discovery); err != nil {
		return nil, err
	} else if discovery.Issuer != issuerURL {
		return nil, fmt.Errorf("it calls itself %.200q", discovery.Issuer)
	}
	var listed struct{ Keys []json.RawMessage }
	if err := v.fetch(ctx, discovery.KeysURL, &listed); err != nil {
		return nil, err
	}
	set := &keySet{fetchedAt: time.Now()}
	for _, encoded := range listed.Keys {
		// One key of a kind that is unknown here must not spoil the others.
		var key jose.JSONWebKey
		if key.UnmarshalJSON(encoded) == nil && key.IsPublic() && key.Use != "enc" {
			set.keys = append(set.keys, key)
		}
	}
	return set, nil
}

func (v *Verifier) fetch(ctx context.Context, address string, into any) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	response, err := v.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	// Each request but the first was made by a redirect's response.
	for hop := response; hop != nil; hop = hop.Request.Response {
		if !protected(hop.Request.URL) {
			return fmt.Errorf("%.200s is not served over https", hop.Request.URL)
		}
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%.200s answers %d", address, response.StatusCode)
	}
	return json.NewDecoder(io.LimitReader(response.Body, maxDocumentSize)).Decode(into)
}
