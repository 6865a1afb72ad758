package access

import (
	"context"
	"crypto/sha256"
	"errors"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/purser-registry/purser/internal/access/accessdb"
	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/fault"
)

// Service authenticates callers and manages their credentials.
type Service struct {
	pool      *pgxpool.Pool
	queries   *accessdb.Queries
	cache     *cache.Cache
	key       Key
	passwords passwordHasher
	// usedTokens holds the IDs of the tokens seen since the last FlushTokenUse.
	usedTokens sync.Map
}

// New returns a Service.
func New(pool *pgxpool.Pool, memory *cache.Cache, key Key) *Service {
	return &Service{pool: pool, queries: accessdb.New(pool), cache: memory, key: key, passwords: newPasswordHasher()}
}

func errBadCredentials() error {
	return fault.New(fault.Unauthenticated, "the credentials are wrong, expired or revoked")
}

// Authenticate identifies a caller by an API token, with any user name or none, or by a user's
// name and password. Once warm it touches neither the database nor the password hash. It returns
// Unauthenticated.
func (s *Service) Authenticate(ctx context.Context, user, secret string) (*Principal, error) {
	// Hashed, so that no secret stays in memory.
	fingerprint := sha256.Sum256([]byte(secret))
	return s.identify(ctx, credentialKey(fingerprint, user), func(ctx context.Context) (*Principal, error) {
		token, err := s.queries.TokenByHash(ctx, fingerprint[:])
		if errors.Is(err, pgx.ErrNoRows) && user != "" {
			return s.byPassword(ctx, user, secret)
		} else if err != nil {
			return nil, err
		}
		return s.byToken(ctx, token)
	})
}

func (s *Service) identify(ctx context.Context, key string, find func(context.Context) (*Principal, error)) (*Principal, error) {
	principal, err := cache.Get(ctx, s.cache, key, func(ctx context.Context) (*Principal, int, error) {
		principal, err := find(ctx)
		if err != nil {
			return nil, 0, err
		}
		return principal, 32 * len(principal.Grants), nil
	}, cache.Settings())
	switch {
	case errors.Is(err, pgx.ErrNoRows), err == nil && principal.ExpiresAt != nil && !time.Now().Before(*principal.ExpiresAt):
		return nil, errBadCredentials()
	case err != nil:
		return nil, err
	}
	if _, noted := s.usedTokens.Load(principal.TokenID); !noted && principal.TokenID != 0 {
		s.usedTokens.Store(principal.TokenID, nil)
	}
	return principal, nil
}

func (s *Service) byToken(ctx context.Context, row accessdb.TokenByHashRow) (*Principal, error) {
	principal, err := s.principalOf(ctx, row.Token.UserID, row.UserName)
	if err != nil {
		return nil, err
	}
	principal.TokenID, principal.TokenKind, principal.ExpiresAt = row.Token.ID, TokenKind(row.Token.Kind), row.Token.ExpiresAt
	principal.Grants = narrow(principal.Grants, tokenFrom(row.Token).Grant)
	return principal, nil
}

func (s *Service) byPassword(ctx context.Context, name, password string) (*Principal, error) {
	if !utf8.ValidString(name) || strings.ContainsRune(name, 0) || strings.HasPrefix(password, tokenPrefix) {
		return nil, errBadCredentials()
	}
	user, err := s.queries.UserByName(ctx, name)
	if err != nil && !errors.Is(err, pgx.ErrNoRows) {
		return nil, err
	}
	if matches, err := s.passwords.verify(ctx, password, user.PasswordHash); err != nil {
		return nil, err
	} else if !matches {
		return nil, errBadCredentials()
	}
	return s.principalOf(ctx, user.ID, user.Name)
}

func (s *Service) principalOf(ctx context.Context, userID int64, name string) (*Principal, error) {
	rows, err := s.queries.GrantsOfUser(ctx, userID)
	principal := &Principal{UserID: userID, Name: name}
	for _, row := range rows {
		principal.Grants = append(principal.Grants, Grant{Role(row.Role), Scope{row.NamespaceID, row.RepositoryID}})
	}
	return principal, err
}

// FlushTokenUse writes when tokens were last used, which no request waits for.
func (s *Service) FlushTokenUse(ctx context.Context) error {
	var ids []int64
	for id := range s.usedTokens.Range {
		s.usedTokens.Delete(id)
		ids = append(ids, id.(int64))
	}
	if len(ids) == 0 {
		return nil
	}
	return s.queries.StampTokens(ctx, ids)
}
