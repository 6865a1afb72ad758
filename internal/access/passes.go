package access

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"github.com/purser-registry/purser/internal/access/accessdb"
	"github.com/purser-registry/purser/internal/cache"
)

const passPrefix = "purser-pass."

// Pass stands in for a caller's credentials for a short time. It is signed, not stored, so any node
// can check it, and it carries no rights of its own: each use looks up those of whom it names.
type Pass struct {
	UserID  int64 `json:"user,omitempty"`
	TokenID int64 `json:"token,omitempty"`
	// Claims are the issuer's to read and enforce.
	Claims    []string `json:"claims,omitempty"`
	ExpiresAt int64    `json:"expires"`
}

// IssuePass returns a pass for principal, who may be anonymous.
func (s *Service) IssuePass(principal *Principal, claims []string, ttl time.Duration) (string, error) {
	payload, err := json.Marshal(Pass{UserID: principal.UserID, TokenID: principal.TokenID, Claims: claims, ExpiresAt: time.Now().Add(ttl).Unix()})
	encoded := base64.RawURLEncoding.EncodeToString(payload)
	return passPrefix + encoded + "." + s.passSignature(encoded), err
}

func (s *Service) passSignature(encoded string) string {
	return base64.RawURLEncoding.EncodeToString(sign(s.key.Derive("pass"), encoded))
}

// IsPass reports whether a bearer secret is meant for RedeemPass rather than Authenticate.
func IsPass(secret string) bool { return strings.HasPrefix(secret, passPrefix) }

// RedeemPass returns a pass's holder and claims. It returns Unauthenticated.
func (s *Service) RedeemPass(ctx context.Context, secret string) (*Principal, []string, error) {
	fingerprint := sha256.Sum256([]byte(secret))
	pass, err := cache.Get(ctx, s.cache, "pass "+string(fingerprint[:]), func(context.Context) (*Pass, int, error) {
		pass, err := s.openPass(secret)
		return pass, len(secret), err
	})
	if err != nil {
		return nil, nil, err
	}
	if time.Now().Unix() >= pass.ExpiresAt {
		return nil, nil, errBadCredentials()
	}
	if pass.UserID == 0 {
		return &Principal{}, pass.Claims, nil
	}
	principal, err := s.identifyHolder(ctx, pass)
	return principal, pass.Claims, err
}

func (s *Service) identifyHolder(ctx context.Context, pass *Pass) (*Principal, error) {
	key := "holder " + strconv.FormatInt(pass.UserID, 36) + " " + strconv.FormatInt(pass.TokenID, 36)
	return s.identify(ctx, key, func(ctx context.Context) (*Principal, error) { return s.holderOf(ctx, pass) })
}

func (s *Service) openPass(secret string) (*Pass, error) {
	encoded, signature, _ := strings.Cut(strings.TrimPrefix(secret, passPrefix), ".")
	if !hmac.Equal([]byte(signature), []byte(s.passSignature(encoded))) {
		return nil, errBadCredentials()
	}
	payload, err := base64.RawURLEncoding.DecodeString(encoded)
	if err != nil {
		return nil, err
	}
	var pass Pass
	return &pass, json.Unmarshal(payload, &pass)
}

func (s *Service) holderOf(ctx context.Context, pass *Pass) (*Principal, error) {
	if pass.TokenID != 0 {
		token, err := s.queries.TokenByID(ctx, pass.TokenID)
		if err != nil {
			return nil, err
		}
		return s.byToken(ctx, accessdb.TokenByHashRow(token))
	}
	user, err := s.queries.UserByID(ctx, pass.UserID)
	if err != nil {
		return nil, err
	}
	return s.principalOf(ctx, user.ID, user.Name)
}
