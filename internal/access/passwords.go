package access

import (
	"context"

	"github.com/alexedwards/argon2id"
	"golang.org/x/sync/semaphore"
)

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
