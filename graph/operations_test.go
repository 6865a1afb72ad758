package graph

import (
	"bufio"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestReconcile(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	s.queue(s.images, operations.Delete)
	s.exec("UPDATE namespace_totals SET components_count = components_count + 5")
	s.ask(`mutation { storageReconcile(namespace: "acme") { id state } }`).is(`{"storageReconcile": {"id": "2", "state": "QUEUED"}}`)
	s.Finish(s.Operations.Get(t.Context(), 2))

	s.ask(`{ operation(id: 2) { kind state repository createdBy totalCount
		entries { totalCount nodes { outcome blockedBy } } failed: entries(outcome: FAILED) { totalCount nodes { name } }
		namespace { statistics { componentsCount } } } }`).
		is(`{"operation": {"kind": "RECONCILE", "state": "SUCCEEDED", "repository": null, "createdBy": "admin", "totalCount": 1,
			"entries": {"totalCount": 1, "nodes": [{"outcome": "APPLIED", "blockedBy": []}]}, "failed": {"totalCount": 0, "nodes": []},
			"namespace": {"statistics": {"componentsCount": 9}}}}`)
	s.ask(`{ namespace(slug: "acme") { all: operations { nodes { repository } } queued: operations(state: QUEUED) { nodes { repository } }
		reconciled: operations(kind: RECONCILE) { nodes { repository } } } }`).lists("repository", "null acme/images acme/images null")
	s.ask(`mutation { a: operationCancel(id: 1) { state } b: operationCancel(id: 2) { state } }`).lists("state", "CANCELLED SUCCEEDED")
	s.ask(`{ a: operation(id: 3) { id } b: operation(id: "x") { id } }`).is(`{"a": null, "b": null}`)
}

// subscribe returns a function that requires the next event's data to hold a text, or for "" the stream to complete.
func (c client) subscribe(id int64) func(want string) {
	query := fmt.Sprintf(`subscription { operation(id: "%d") { state namespace { slug } entries { totalCount } } }`, id)
	response := c.with("Accept", "text/event-stream").send(http.MethodPost, c.encode(query))
	c.t.Cleanup(func() { _ = response.Body.Close() })
	events := bufio.NewReader(response.Body)
	return func(want string) {
		c.t.Helper()
		event := ""
		for !strings.HasSuffix(event, "\n\n") {
			event += testkit.Must(events.ReadString('\n'))(c.t)
		}
		kind := "event: next\n"
		if want == "" {
			kind = "event: complete\n"
		}
		if !strings.HasPrefix(event, kind) || !strings.Contains(event, want) {
			c.t.Fatalf("got %q, want %q with %q", event, kind, want)
		}
	}
}

func TestSubscription(t *testing.T) {
	t.Parallel()
	stopping := make(chan struct{})
	s := newServer(t, func(services *Services) { services.Stopping = stopping })
	images := s.repositoryIn(s.Namespace, "images")
	reconcile := testkit.Must(s.Bookkeeper.StartReconcile(t.Context(), testkit.Actor(), s.Namespace.ID))(t)

	next := s.subscribe(reconcile.ID)
	next(`data: {"data":{"operation":{"state":"QUEUED","namespace":{"slug":"acme"},"entries":{"totalCount":0}}}}`)
	// One step at a time, since whether a look falls between two is chance.
	testkit.Must(s.Operations.Advance(t.Context(), reconcile.ID))(t)
	next("RUNNING")
	s.Finish(reconcile, nil)
	next("SUCCEEDED")
	next("")

	reader := s.as(s.NewToken(access.Reader, access.InRepository(images)))
	next = reader.subscribe(reconcile.ID)
	next("NOT_FOUND")
	next("")
	s.as("").subscribe(reconcile.ID)("UNAUTHENTICATED")
	s.ask(`subscription { operation(id: 1) { id } }`).fails("INVALID Accept")

	queued := s.queue(images, operations.Delete)
	revoked, stopped := reader.subscribe(queued.ID), s.subscribe(queued.ID)
	revoked("QUEUED")
	stopped("QUEUED")
	s.ask(`mutation { tokenRevoke(id: 2) { id } }`).succeeds()
	revoked("")
	close(stopping)
	stopped("")
}
