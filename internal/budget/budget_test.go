package budget_test

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/purser-registry/purser/internal/budget"
	"github.com/purser-registry/purser/internal/fault"
)

func TestLimitsOnJSONCountOnlyWhatIsOutsideStrings(t *testing.T) {
	t.Parallel()
	list := func(items int) string { return "[" + strings.Repeat("0,", items-1) + "0]" }
	for body, allowed := range map[string]bool{
		list(budget.MaxItems): true, list(budget.MaxItems + 1): false, "[" + list(budget.MaxItems) + "," + list(budget.MaxItems) + "]": true,
		strings.Repeat("[", budget.MaxDepth): true, strings.Repeat(`{"a":`, budget.MaxDepth+1): false,
		`"\"` + strings.Repeat("[,", budget.MaxItems) + `"`: true, `["\\",` + strings.Repeat("[", budget.MaxDepth): false,
	} {
		if err := budget.CheckJSON([]byte(body)); allowed != (err == nil) {
			t.Errorf("%.20s of %d bytes: %v", body, len(body), err)
		}
	}
}

func TestOnlyLargeDocumentsWaitForRoom(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		b, tooLarge := budget.New(t.TempDir(), 0), errors.New("too large")
		receive := func(size int) error {
			sent := strings.Repeat("abc", size)[:size]
			return b.Receive(t.Context(), strings.NewReader(sent), 3*budget.Small, func() error { return tooLarge }, func(body []byte) error {
				if string(body) != sent {
					t.Errorf("%d bytes came back as %d others", size, len(body))
				}
				return nil
			})
		}
		release, err := b.Take(t.Context(), 2*budget.Total)
		if small, large := receive(budget.Small), receive(budget.Small+1); err != nil || small != nil || !fault.Is(large, fault.Unavailable) {
			t.Errorf("got %v, %v and %v", err, small, large)
		}
		release()
		if most, more := receive(3*budget.Small), receive(3*budget.Small+1); most != nil || !errors.Is(more, tooLarge) {
			t.Errorf("got %v and %v", most, more)
		}
	})
}

func TestWhoeverHoldsADocumentDoesNotWaitForMore(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		b, began, text := budget.New(t.TempDir(), 0), time.Now(), strings.Repeat("x", 4<<20)
		err := b.Parse(t.Context(), strings.NewReader(text), int64(len(text)), func(body []byte) error {
			ctx := budget.While(t.Context(), body)
			// It has few items, and so has given most of its share back.
			if _, err := b.Take(ctx, budget.Total*3/4); err != nil {
				t.Error(err)
			}
			_, err := b.Take(ctx, budget.Total/4)
			return err
		})
		if !errors.Is(err, budget.ErrBusy) || time.Since(began) > 0 {
			t.Errorf("got %v after %s", err, time.Since(began))
		}
	})
}
