package testkit

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
)

// Audience is that of an Issuer's tokens.
const Audience = "https://registry.example"

// Issuer signs ID tokens as a CI service does, and serves its key on loopback.
type Issuer struct {
	URL string
	Key jose.JSONWebKey
	// Requests counts those that it has been sent.
	Requests atomic.Int64

	t testing.TB
}

// NewIssuer returns an issuer that lasts until the test ends.
func NewIssuer(t testing.TB) *Issuer {
	t.Helper()
	issuer := &Issuer{t: t, Key: jose.JSONWebKey{Key: Must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))(t), KeyID: "one", Algorithm: "ES256"}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		issuer.Requests.Add(1)
		self := "http://" + r.Host
		_ = json.NewEncoder(w).Encode(map[string]any{"issuer": self, "jwks_uri": self + "/keys", "keys": []any{issuer.Key.Public()}})
	}))
	t.Cleanup(server.Close)
	issuer.URL = server.URL
	return issuer
}

// Token returns that of a job on the branch main of acme/app, with changes to its claims. Nil removes one.
func (i *Issuer) Token(changes map[string]any) string { return i.TokenSignedBy(i.Key, changes) }

// TokenSignedBy is Token with another key.
func (i *Issuer) TokenSignedBy(key jose.JSONWebKey, changes map[string]any) string {
	i.t.Helper()
	claims := map[string]any{
		"iss": i.URL, "aud": Audience, "exp": time.Now().Add(time.Hour).Unix(), "sub": "project_path:acme/app:ref_type:branch:ref:main",
		"project_path": "acme/app", "ref": "main", "sha": "4f2c9d0e7b1a46358c0de2f19a7b3c5d6e8f9012", "pipeline_id": "42",
	}
	maps.Copy(claims, changes)
	maps.DeleteFunc(claims, func(_ string, value any) bool { return value == nil })
	signer := Must(jose.NewSigner(jose.SigningKey{Algorithm: jose.SignatureAlgorithm(key.Algorithm), Key: key}, nil))(i.t)
	return Must(Must(signer.Sign(Must(json.Marshal(claims))(i.t)))(i.t).CompactSerialize())(i.t)
}
