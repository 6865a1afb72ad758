package upstream

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
)

// queue is one download with one client, behind a full lane. Its tests run on synctest's clock.
type queue struct {
	*Download
	service *Service
	outcome chan error
}

func newQueue(t *testing.T) *queue {
	q := &queue{
		Download: &Download{key: "key", condition: &condition{}, lane: newLane(1), deserted: make(chan struct{}, 1)},
		outcome:  make(chan error, 1),
	}
	q.service = &Service{Config: Config{Patience: 20 * time.Second}, lifetime: t.Context(), downloads: map[string]*Download{"key": q.Download}}
	q.client = q.service.Client(&catalog.Repository{Namespace: &catalog.Namespace{}}, "")
	q.lane.slots <- struct{}{}
	q.users.Store(2)
	go func() { q.outcome <- q.awaitSlot() }()
	synctest.Wait()
	return q
}

func TestAQueuedMissWaitsWhileTheUpstreamAnswersAnyRequest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newQueue(t)
		for range 10 {
			time.Sleep(19 * time.Second)
			q.condition.heard(&http.Response{StatusCode: http.StatusServiceUnavailable})
		}
		<-q.lane.slots
		if err := <-q.outcome; err != nil {
			t.Error(err)
		}
	})
}

func TestAQueuedMissFailsOnceTheUpstreamIsSilent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newQueue(t)
		time.Sleep(7 * time.Second)
		q.condition.moved()
		err := <-q.outcome
		if !fault.Is(err, fault.Unavailable) || !strings.Contains(err.Error(), "sent nothing for 20s") || q.condition.stillFor() != 20*time.Second {
			t.Errorf("got %v after a silence of %s", err, q.condition.stillFor())
		}
	})
}

func TestAQueuedMissIsDroppedWithItsLastClient(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newQueue(t)
		q.leave()
		if err := <-q.outcome; !errors.Is(err, context.Canceled) || len(q.service.downloads) > 0 {
			t.Errorf("got %v, with %d downloads left to join", err, len(q.service.downloads))
		}
	})
}

func TestAQueueMakesAnUpstreamSlowOnlyIfNothingMoves(t *testing.T) {
	for _, moving := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			q := newQueue(t)
			if moving {
				time.AfterFunc(time.Second, q.condition.moved)
			}
			if _, err := q.Await(t.Context(), time.Now().Add(1500*time.Millisecond), false); err == nil || q.condition.slow.Load() == moving {
				t.Errorf("moving %t: got %v, and slow %t", moving, err, q.condition.slow.Load())
			}
		})
	}
}

func TestAnUpstreamMayBeSlowButNotTrickle(t *testing.T) {
	for perSecond, completes := range map[int]bool{1100: true, 100: false} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithCancelCause(t.Context())
			reader, writer := io.Pipe()
			context.AfterFunc(ctx, func() { _ = reader.CloseWithError(ctx.Err()) })
			body := &watchedBody{
				ctx: ctx, cancel: cancel, body: reader, patience: 20 * time.Second, credit: 20 * time.Second,
				timer: time.AfterFunc(time.Hour, func() { cancel(errSilent) }), client: Client{Repository: &catalog.Repository{Namespace: &catalog.Namespace{}}},
			}
			var sending sync.WaitGroup
			sending.Go(func() {
				for range 600 {
					time.Sleep(time.Second)
					_, _ = writer.Write(make([]byte, perSecond))
				}
				_ = writer.Close()
			})
			if _, err := io.Copy(io.Discard, body); completes != (err == nil) || !completes && !strings.Contains(err.Error(), "1 KiB a second") {
				t.Errorf("at %d bytes a second: %v", perSecond, err)
			}
			sending.Wait()
			cancel(nil)
		})
	}
}
