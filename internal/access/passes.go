package access

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"strings"
	"time"

	"github.com/purser-registry/purser/internal/cache"
)

const passPrefix = "purser-pass."

// pass stands in for a caller's credentials for a short time. It is signed, not stored, so any node
// can check it, and it carries no rights of its own: each use looks up those of whom it names.
type pass struct {
	holder
	Job *CIJob `json:"job,omitempty"`
	// Claims are the issuer's to read and enforce.
	Claims    []string `json:"claims,omitempty"`
	ExpiresAt int64    `json:"expires"`
}

// IssuePass returns a pass for principal, who may be anonymous.
func (s *Service) IssuePass(principal *Principal, claims []string, ttl time.Duration) (string, error) {
	payload, err := json.Marshal(pass{
		holder: holder{principal.UserID, principal.generation, principal.TokenID}, Job: principal.Job,
		Claims: claims, ExpiresAt: time.Now().Add(ttl).Unix(),
	})
	encoded := base64.RawURLEncoding.EncodeToString(payload)
	return passPrefix + encoded + "." + s.config.Key.Sign("pass", encoded), err
}

// IsPass reports whether a bearer secret is meant for RedeemPass rather than Authenticate.
func IsPass(secret string) bool { return strings.HasPrefix(secret, passPrefix) }

// RedeemPass returns a pass's holder and claims. It returns Unauthenticated.
func (s *Service) RedeemPass(ctx context.Context, secret string) (principal *Principal, claims []string, err error) {
	key := "pass " + string(hashSecret(secret))
	opened, err := cache.Get(ctx, s.cache, key, func(context.Context) (*pass, int, error) {
		opened, err := s.openPass(secret)
		return opened, len(secret), err
	})
	switch {
	case err != nil:
		return nil, nil, err
	case time.Now().Unix() >= opened.ExpiresAt:
		return nil, nil, errWrong("the short-lived login token has expired, and the client should get another")
	case opened.Job != nil:
		principal, err = s.identify(ctx, "job of "+key, func(ctx context.Context) (*Principal, error) { return s.principalOfJob(ctx, opened.Job) })
	case opened.UserID != 0:
		principal, err = s.identifyHolder(ctx, opened.holder)
	default:
		principal = &Principal{}
	}
	return principal, opened.Claims, err
}

func (s *Service) openPass(secret string) (*pass, error) {
	encoded, signature, _ := strings.Cut(strings.TrimPrefix(secret, passPrefix), ".")
	if !s.config.Key.Signed("pass", encoded, signature) {
		return nil, errBadCredentials()
	}
	payload, err := base64.RawURLEncoding.DecodeString(encoded)
	if err != nil {
		return nil, err
	}
	var opened pass
	return &opened, json.Unmarshal(payload, &opened)
}
