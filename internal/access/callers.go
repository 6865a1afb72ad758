package access

import (
	"crypto/sha256"
	"net/http"

	"github.com/purser-registry/purser/internal/access/accessdb"
	"github.com/purser-registry/purser/internal/cache"
)

// Caller tells one holder of credentials from another: a token, or a user who gave a password.
type Caller struct{ UserID, TokenID int64 }

// Recognize returns whose credentials a request bears, if this node has accepted them before, and
// otherwise the zero Caller. It asks no database, and grants nothing: they may have been revoked since.
func (s *Service) Recognize(r *http.Request) Caller {
	user, secret, basic := r.BasicAuth()
	if bearer, ok := BearerSecret(r); ok && IsPass(bearer) {
		if pass, err := s.openPass(bearer); err == nil {
			return Caller{pass.UserID, pass.TokenID}
		}
		return Caller{}
	} else if ok {
		secret = bearer
	} else if !basic {
		session, _ := cache.Peek[accessdb.SessionByHashRow](s.cache, sessionKey(hashSecret(sessionSecret(r))))
		return Caller{session.UserID, session.TokenID}
	}
	if principal, ok := cache.Peek[*Principal](s.cache, credentialKey(sha256.Sum256([]byte(secret)), user)); ok {
		return Caller{principal.UserID, principal.TokenID}
	}
	return Caller{}
}

func credentialKey(fingerprint [sha256.Size]byte, user string) string {
	return "credential " + string(fingerprint[:]) + user
}

func sessionKey(hash []byte) string { return "session " + string(hash) }
