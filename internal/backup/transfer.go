package backup

import (
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/purser-registry/purser/internal/blob"
)

const copiesAtOnce = 8

// Transfer counts the blobs that had to be copied, and those that were damaged where they came from.
type Transfer struct {
	Copied, CopiedBytes, Damaged int64
}

// transfer calls move for several blobs at a time. It goes on past Damage, and stops at any other error.
func (s *Snapshot) transfer(ctx context.Context, move func(context.Context, *blob.Blob) (copied bool, err error)) (done Transfer, err error) {
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(copiesAtOnce)
	listErr := s.eachBlob(func(each *blob.Blob) error {
		group.Go(func() error {
			copied, err := move(ctx, each)
			mu.Lock()
			defer mu.Unlock()
			if isDamage(err) {
				done.Damaged++
				return nil
			} else if err == nil && copied {
				done.Copied++
				done.CopiedBytes += each.Size
			}
			return err
		})
		return ctx.Err()
	})
	if err := group.Wait(); err != nil {
		return done, err
	}
	return done, listErr
}

func isDamage(err error) bool {
	_, is := errors.AsType[blob.Damage](err)
	return is
}
