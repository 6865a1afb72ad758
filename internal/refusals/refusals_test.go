package refusals_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/logs"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/refusals"
	"github.com/purser-registry/purser/internal/site"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func refuse(recorder *refusals.Recorder, address, user, path string, code fault.Code) {
	request := httptest.NewRequest(http.MethodGet, "/", nil)
	request.RemoteAddr, request.URL.Path = address+":1", path
	logs.Identify(site.Site{}, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		logs.NoteCaller(r.Context(), logs.Caller{User: user})
		logs.NoteRefusal(r.Context(), &fault.Error{Code: code, Message: "not " + path})
		recorder.Record(r, http.StatusForbidden, 0, 0)
	})).ServeHTTP(httptest.NewRecorder(), request)
}

func TestAFloodDisplacesOnlyItsOwnKind(t *testing.T) {
	t.Parallel()
	k := testkit.New(t)
	refuse(k.Refusals, "192.0.2.1", "dev", "/useful", fault.Forbidden)
	// Rounds alternate between two nodes.
	nodes := []*refusals.Recorder{k.Refusals, refusals.New(k.Pool, k.Site)}
	for round := range 42 {
		for i := range 255 {
			address := fmt.Sprintf("198.51.100.%d", i)
			refuse(nodes[round%2], address, "", fmt.Sprint("/round/", round), fault.Unauthenticated)
			refuse(nodes[round%2], address, "", "/absent", fault.NotFound)
		}
		testkit.Check(t, nodes[round%2].Flush(t.Context()))
	}
	for condition, want := range map[string]int64{
		"kind = 'ANONYMOUS'": 10_000, "kind = 'MISS'": 10_000, "path = '/useful'": 1, "path = '/round/1'": 0, "path = '/round/2'": 250, "path = '/round/41'": 250,
	} {
		if got := k.Count("SELECT count(*) FROM refusals WHERE " + condition); got != want {
			t.Errorf("%d entries have %s, want %d", got, condition, want)
		}
	}
}

func TestOneSenderLeavesRoomForOthers(t *testing.T) {
	t.Parallel()
	k := testkit.New(t)
	for i := range 1000 {
		refuse(k.Refusals, fmt.Sprintf("[2001:db8::%x]", i), "", "/flood", fault.Unauthenticated)
		refuse(k.Refusals, fmt.Sprintf("192.0.2.%d", i%250), "loop", "/flood", fault.Forbidden)
	}
	refuse(k.Refusals, "192.0.2.1", "", "/useful", fault.Unauthenticated)
	refuse(k.Refusals, "192.0.2.1", "dev", "/useful", fault.Forbidden)
	testkit.Check(t, k.Refusals.Flush(t.Context()))
	if useful, flood := k.Count(`SELECT count(*) FROM refusals WHERE path = '/useful'`), k.Count(`SELECT count(*) FROM refusals WHERE path = '/flood'`); useful != 2 || flood < 200 {
		t.Errorf("%d useful entries are listed, and %d of the floods", useful, flood)
	}
}

func TestEntriesWaitForTheDatabaseAndAreLaterForgotten(t *testing.T) {
	t.Parallel()
	k := testkit.New(t)
	// With no pool, a query would panic.
	refuse(refusals.New(nil, k.Site), "192.0.2.1", "dev", "/", fault.Forbidden)

	refuse(k.Refusals, "192.0.2.1", "dev", "/\x00\xff"+strings.Repeat("é", 5000), fault.Invalid)
	ended, cancel := context.WithCancel(t.Context())
	if cancel(); k.Refusals.Flush(ended) == nil {
		t.Error("a flush that could not write succeeded")
	}
	for range 2 {
		testkit.Check(t, k.Refusals.Flush(t.Context()))
	}
	if got := k.Count(`SELECT count(*) FROM refusals WHERE octet_length(path) <= 1024 AND octet_length(message) <= 1000`); got != 1 {
		t.Errorf("%d entries were written, want 1", got)
	}
	testkit.Must(k.Pool.Exec(t.Context(), `UPDATE refusals SET occurred_at = now() - interval '2 hours'`))(t)
	for i, retention := range []time.Duration{3 * time.Hour, time.Hour} {
		if got := testkit.Must(k.Refusals.Forget(t.Context(), retention, 10))(t); got != int64(i) {
			t.Errorf("a retention of %s forgot %d entries", retention, got)
		}
	}
}
