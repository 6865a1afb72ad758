package access

import (
	"crypto/ecdsa"
	"crypto/elliptic"
)

// SigningKey returns a P-256 key for one purpose, which is the same on every node.
func (s *Service) SigningKey(purpose string) *ecdsa.PrivateKey {
	// One seed in four billion is too large for the curve.
	for seed := s.config.Key.Derive("signing key " + purpose); ; seed = sign(seed, "again") {
		if key, err := ecdsa.ParseRawPrivateKey(elliptic.P256(), seed); err == nil {
			return key
		}
	}
}
