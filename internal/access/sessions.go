package access

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/access/accessdb"
	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/logs"
	"github.com/purser-registry/purser/internal/postgres"
)

const (
	sessionCookie = "purser_session"
	sessionLength = 7 * 24 * time.Hour
)

func (s *Service) cookie(r *http.Request, name, value string, life time.Duration) *http.Cookie {
	return &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: int(life / time.Second),
		HttpOnly: true, Secure: strings.HasPrefix(s.config.Site.BaseURL(r), "https://"), SameSite: http.SameSiteStrictMode,
	}
}

// startSession returns the cookie of a new browser session. The session carries no rights of its
// own: each use looks up those of the principal's token or user.
func (s *Service) startSession(r *http.Request, principal *Principal, length time.Duration) (*http.Cookie, error) {
	ctx, secret := r.Context(), rand.Text()
	err := pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		err := accessdb.New(tx).CreateSession(ctx, accessdb.CreateSessionParams{
			SecretHash: hashSecret(secret), UserID: principal.UserID, Generation: principal.generation, TokenID: principal.TokenID,
			ExpiresAt: time.Now().Add(length),
		})
		if err != nil {
			return err
		}
		return events.Record(ctx, tx, s.Actor(r, principal), events.Place{}, events.Event{Action: "session.start", Name: principal.Name})
	})
	return s.cookie(r, sessionCookie, secret, length), err
}

// EndSession ends the request's session, if it has one, on every node within a second. It returns
// the cookie that makes the browser forget it.
func (s *Service) EndSession(r *http.Request) (*http.Cookie, error) {
	forget := s.cookie(r, sessionCookie, "", -time.Second)
	secret := cookieValue(r, sessionCookie)
	if secret == "" {
		return forget, nil
	}
	principal, err := s.AuthenticateSession(r)
	if err != nil {
		return nil, err
	}
	return forget, s.cache.Update(r.Context(), 0, cache.Settings(), func(tx *postgres.BatchedTx) (bool, error) {
		deleted, err := accessdb.New(tx).DeleteSession(r.Context(), hashSecret(secret))
		if err != nil || deleted == 0 || principal.Anonymous() {
			return deleted > 0, err
		}
		return true, events.Record(r.Context(), tx, s.Actor(r, principal), events.Place{}, events.Event{Action: "session.end", Name: principal.Name})
	})
}

// AuthenticateSession identifies a caller by their session's cookie. Without one, or with one that
// has ended, they are anonymous: a browser must still be able to sign in again. Whoever calls it for
// a write must also refuse requests from other origins.
func (s *Service) AuthenticateSession(r *http.Request) (*Principal, error) {
	secret := cookieValue(r, sessionCookie)
	if secret == "" {
		return &Principal{}, nil
	}
	hash := hashSecret(secret)
	session, err := cache.Get(r.Context(), s.cache, sessionKey(hash), func(ctx context.Context) (accessdb.SessionByHashRow, int, error) {
		session, err := s.queries.SessionByHash(ctx, hash)
		return session, 0, err
	}, cache.Settings())
	if errors.Is(err, pgx.ErrNoRows) || err == nil && !time.Now().Before(session.ExpiresAt) {
		return &Principal{}, nil
	} else if err != nil {
		return nil, err
	}
	principal, err := s.identifyHolder(r.Context(), holder{session.UserID, session.Generation, session.TokenID})
	// A token outlives its user's generation, but a session that it started must not.
	if fault.Is(err, fault.Unauthenticated) || err == nil && principal.generation > session.Generation {
		logs.NoteCaller(r.Context(), logs.Caller{})
		return &Principal{}, nil
	}
	return principal, err
}

func cookieValue(r *http.Request, name string) string {
	if cookie, err := r.Cookie(name); err == nil {
		return cookie.Value
	}
	return ""
}
