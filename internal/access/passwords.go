package access

import (
	"context"
	"crypto/rand"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/alexedwards/argon2id"
	"golang.org/x/sync/semaphore"

	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/idtoken"
)

const (
	minPasswordLength = 10
	maxPasswordLength = 256
)

// NewPassword returns a random password.
func NewPassword() string { return strings.ToLower(rand.Text()) }

// passwordHasher runs few hashes at once, since each takes its memory for itself.
type passwordHasher struct {
	params *argon2id.Params
	slots  *semaphore.Weighted
}

func newPasswordHasher() passwordHasher {
	return passwordHasher{
		params: &argon2id.Params{Memory: 12 << 10, Iterations: 3, Parallelism: 1, SaltLength: 16, KeyLength: 32},
		slots:  semaphore.NewWeighted(2),
	}
}

func (h passwordHasher) hash(ctx context.Context, password string) (string, error) {
	if err := h.slots.Acquire(ctx, 1); err != nil {
		return "", err
	}
	defer h.slots.Release(1)
	return argon2id.CreateHash(password, h.params)
}

// hashNew returns Invalid for a password that may not be set. field names it.
func (h passwordHasher) hashNew(ctx context.Context, field, password string) (string, error) {
	switch length := utf8.RuneCountInString(password); {
	case length < minPasswordLength || length > maxPasswordLength:
		return "", fault.InvalidField(field, "a password has %d to %d characters", minPasswordLength, maxPasswordLength)
	case !utf8.ValidString(password) || strings.ContainsFunc(password, unicode.IsControl):
		return "", fault.InvalidField(field, "a password is UTF-8 text without line breaks or other control characters")
	case strings.HasPrefix(password, tokenPrefix) || idtoken.Resembles(password):
		return "", fault.InvalidField(field, "a password must not look like a token, or it would be taken for one")
	}
	return h.hash(ctx, password)
}

// verify takes as long without a hash as with one, so that timing does not tell who has an account.
func (h passwordHasher) verify(ctx context.Context, password, hash string) (bool, error) {
	if hash == "" {
		_, err := h.hash(ctx, password)
		return false, err
	}
	if err := h.slots.Acquire(ctx, 1); err != nil {
		return false, err
	}
	defer h.slots.Release(1)
	return argon2id.ComparePasswordAndHash(password, hash)
}
