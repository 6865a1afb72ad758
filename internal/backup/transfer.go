package backup

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/purser-registry/purser/internal/blob"
)

const copiesAtOnce = 8

// Transfer counts the blobs that had to be copied, and those that were damaged where they came from.
type Transfer struct {
	Copied, CopiedBytes, Damaged int64
}

// transfer runs several copies at a time. It goes on past Damage, and stops at any other error.
type transfer struct {
	*errgroup.Group
	mutex sync.Mutex
	done  Transfer
}

func newTransfer(ctx context.Context) (*transfer, context.Context) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(copiesAtOnce)
	return &transfer{Group: group}, ctx
}

// count takes the result of one blob's copy, and returns the error if it is to stop the rest.
func (t *transfer) count(each *blob.Blob, copied bool, err error) error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if blob.IsDamage(err) {
		t.done.Damaged++
		return nil
	} else if err == nil && copied {
		t.done.Copied++
		t.done.CopiedBytes += each.Size
	}
	return err
}

// finish prefers a copy's error, of which the listing's may only be the effect.
func (t *transfer) finish(listErr error) (Transfer, error) {
	if err := t.Wait(); err != nil {
		return t.done, err
	}
	return t.done, listErr
}
