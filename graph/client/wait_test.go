package client

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/cli"
	"github.com/purser-registry/purser/internal/operations"
)

// The rest of the client is tested as the command, in package e2e.
func TestWaitOutlastsAnOutage(t *testing.T) {
	t.Parallel()
	reply := func(status int, body string) func(http.ResponseWriter) {
		return func(w http.ResponseWriter) {
			w.WriteHeader(status)
			_, _ = io.WriteString(w, body)
		}
	}
	replies := make(chan func(http.ResponseWriter), 7)
	replies <- reply(200, `{"data": {"audit": {"waitId": "7"}}}`)
	replies <- reply(200, `{"data": {"operation": {"id": "7", "state": "RUNNING"}}}`)
	replies <- func(http.ResponseWriter) { panic(http.ErrAbortHandler) }
	replies <- reply(502, "<html>Bad Gateway</html>")
	replies <- reply(503, `{"errors": [{"message": "no database", "extensions": {"code": "UNAVAILABLE"}}]}`)
	replies <- reply(200, `{"data": {"operation": {"id": "7", "state": "CANCELLED", "finishedAt": "2026-01-31T12:00:00Z"}}}`)
	replies <- reply(200, `{"data": {"audit": {"state": "CANCELLED"}}}`)
	close(replies)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { (<-replies)(w) }))
	defer server.Close()

	var output strings.Builder
	var seen []operations.State
	client := &Client{Server: &cli.Server{URL: server.URL}, Output: &output, Progress: func(operation cli.Operation) { seen = append(seen, operation.State) }}
	query, err := Parse(`mutation { audit: storageReconcile(namespace: "acme") { state } }`, "")
	if err != nil {
		t.Fatal(err)
	}
	if err := client.Wait(t.Context(), query, false); err == nil || err.Error() != "operation 7 ended as CANCELLED" {
		t.Errorf("got %v", err)
	}
	if !slices.Equal(seen, []operations.State{operations.Running, operations.Cancelled}) || !strings.Contains(output.String(), "CANCELLED") {
		t.Errorf("saw %v, and printed %s", seen, &output)
	}
}
