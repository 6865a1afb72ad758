package webhooks_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/webhooks"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const key = "a key for tests"

// office is a kit whose webhooks may reach the test's own endpoints.
type office struct {
	*testkit.Kit
	*webhooks.Service
}

func newOffice(t testing.TB) *office {
	k := testkit.New(t)
	return &office{k, k.Webhooks}
}

type message struct {
	header http.Header
	body   []byte
}

// endpoint is a webhook and the server behind it.
type endpoint struct {
	office      *office
	id          int64
	secret, url string
	// answer, if set, replaces the answer 200.
	answer   atomic.Pointer[http.HandlerFunc]
	mutex    sync.Mutex
	received []message
}

func (o *office) newEndpoint(scope access.Scope, actions ...string) *endpoint {
	o.T.Helper()
	e := &endpoint{office: o}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		e.mutex.Lock()
		e.received = append(e.received, message{r.Header, body})
		e.mutex.Unlock()
		if answer := e.answer.Load(); answer != nil {
			(*answer)(w, r)
		}
	}))
	o.T.Cleanup(server.Close)
	e.url = server.URL + "/hidden-path"
	var err error
	e.id, e.secret, err = o.Create(o.T.Context(), testkit.Actor(), scope, webhooks.Settings{URL: e.url, Actions: actions, Enabled: true})
	testkit.Check(o.T, err)
	return e
}

func (e *endpoint) answers(answer http.HandlerFunc) { e.answer.Store(&answer) }

func (e *endpoint) answersStatus(status int) {
	e.answers(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) })
}

// take returns what has been received since the last call.
func (e *endpoint) take() (taken []message) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	taken, e.received = e.received, nil
	return taken
}

// drain sends what is due, and takes what has been received.
func (e *endpoint) drain() []message {
	e.office.T.Helper()
	for testkit.Must(e.office.SendDue(e.office.T.Context(), e.id))(e.office.T) {
	}
	return e.take()
}

// expect drains, and requires the names of the events, in alphabetical order.
func (e *endpoint) expect(want string) {
	t := e.office.T
	t.Helper()
	var names []string
	for _, each := range e.drain() {
		var payload struct{ Data struct{ Name string } }
		testkit.Check(t, json.Unmarshal(each.body, &payload))
		names = append(names, payload.Data.Name)
	}
	if slices.Sort(names); strings.Join(names, " ") != want {
		t.Errorf("got %q, want %q", names, want)
	}
}

// expectLog requires each delivery's state, attempts and status.
func (e *endpoint) expectLog(want string) {
	t := e.office.T
	t.Helper()
	var got string
	testkit.Check(t, e.office.Pool.QueryRow(t.Context(), `SELECT string_agg(concat_ws(':', state, attempts, response_status), ' ' ORDER BY id)
		FROM webhook_deliveries WHERE webhook_id = $1`, e.id).Scan(&got))
	if got != want {
		t.Errorf("the log is %s, want %s", got, want)
	}
}

func (o *office) exec(statement string) {
	o.T.Helper()
	testkit.Must(o.Pool.Exec(o.T.Context(), statement))(o.T)
}

// skipWaits makes everything due that is pending.
func (o *office) skipWaits() {
	o.exec(`UPDATE webhook_deliveries SET due_at = now(); UPDATE webhooks SET paused_until = now()`)
}

// begin records events in a transaction that it leaves open.
func (o *office) begin(place events.Place, action string, names ...string) pgx.Tx {
	o.T.Helper()
	tx := testkit.Must(o.Pool.Begin(o.T.Context()))(o.T)
	happened := make([]events.Event, len(names))
	for i, name := range names {
		happened[i] = events.Event{Action: action, Name: name}
	}
	testkit.Check(o.T, events.Record(o.T.Context(), tx, testkit.Actor(), place, happened...))
	return tx
}

func (o *office) record(place events.Place, action string, names ...string) {
	o.T.Helper()
	testkit.Check(o.T, o.begin(place, action, names...).Commit(o.T.Context()))
}

// setTags records tag.set in the kit's namespace.
func (o *office) setTags(names ...string) { o.record(o.Namespace.Place(), "tag.set", names...) }
