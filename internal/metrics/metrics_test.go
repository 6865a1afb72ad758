package metrics_test

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/purser-registry/purser/internal/metrics"
)

func scrape(t *testing.T, registry *prometheus.Registry, lines ...string) string {
	t.Helper()
	answer := httptest.NewRecorder()
	metrics.Handler(registry, slog.New(slog.DiscardHandler)).ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/", nil))
	for _, line := range lines {
		if !strings.Contains(answer.Body.String(), "\n"+line+"\n") {
			t.Errorf("no line %s in:\n%s", line, answer.Body)
		}
	}
	return answer.Body.String()
}

func TestRequestsHaveBoundedLabels(t *testing.T) {
	t.Parallel()
	registry := prometheus.NewRegistry()
	handler := metrics.Requests(registry, map[string]string{"/v2": "oci"}, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPut {
			w.WriteHeader(http.StatusCreated)
		}
		_, _ = io.WriteString(w, "> ")
		_, _ = io.Copy(w, r.Body)
	}))
	handler.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodPut, "/v2/chosen/app", strings.NewReader("12345")))
	handler.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/v2", nil))
	handler.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest("chosen", "/v2chosen", nil))
	all := scrape(t, registry,
		`purser_http_requests_total{code="201",method="PUT",surface="oci"} 1`,
		`purser_http_requests_total{code="200",method="GET",surface="oci"} 1`,
		`purser_http_requests_total{code="200",method="other",surface="other"} 1`,
		`purser_http_request_duration_seconds_count{method="PUT",surface="oci"} 1`,
		`purser_http_received_bytes_total{surface="oci"} 5`,
		`purser_http_sent_bytes_total{surface="oci"} 9`)
	if strings.Contains(all, "chosen") {
		t.Errorf("a label holds what a client chose:\n%s", all)
	}
}

// capableWriter notes which of a connection's abilities were used.
type capableWriter struct {
	*httptest.ResponseRecorder
	source   io.Reader
	deadline time.Time
}

func (w *capableWriter) ReadFrom(source io.Reader) (int64, error) {
	w.source = source
	return 0, nil
}

func (w *capableWriter) SetReadDeadline(deadline time.Time) error {
	w.deadline = deadline
	return nil
}

func TestMeasuringKeepsSendfileDeadlinesAndFlushing(t *testing.T) {
	t.Parallel()
	connection, part := &capableWriter{ResponseRecorder: httptest.NewRecorder()}, io.LimitReader(strings.NewReader("file"), 4)
	metrics.Requests(prometheus.NewRegistry(), nil, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.Copy(w, part)
		_ = http.NewResponseController(w).SetReadDeadline(time.Now())
		w.(http.Flusher).Flush()
	})).ServeHTTP(connection, httptest.NewRequest(http.MethodGet, "/", nil))
	if connection.source != part || connection.deadline.IsZero() || !connection.Flushed {
		t.Errorf("the connection got the source %v and the deadline %v; flushed is %t", connection.source, connection.deadline, connection.Flushed)
	}
}

func TestJobTurns(t *testing.T) {
	t.Parallel()
	registry := prometheus.NewRegistry()
	measure := metrics.Jobs(registry)
	for _, result := range []error{nil, nil, nil, river.JobSnooze(0), river.JobSnooze(0), errors.New("broken")} {
		if err := measure(t.Context(), &rivertype.JobRow{Kind: "sweep"}, func(context.Context) error { return result }); !errors.Is(err, result) {
			t.Errorf("got %v, want %v", err, result)
		}
	}
	scrape(t, registry,
		`purser_job_turns_total{kind="sweep",outcome="done"} 3`,
		`purser_job_turns_total{kind="sweep",outcome="continued"} 2`,
		`purser_job_turns_total{kind="sweep",outcome="failed"} 1`)
}

func TestGaugeThatCannotBeReadIsLeftOut(t *testing.T) {
	t.Parallel()
	registry := metrics.NewRegistry()
	registry.MustRegister(
		metrics.QueriedGauge("readable", "", func(context.Context) (int64, error) { return 7, nil }),
		metrics.QueriedGauge("unreadable", "", func(context.Context) (int64, error) { return 0, errors.New("the database is down") }))
	if all := scrape(t, registry, "readable 7"); strings.Contains(all, "unreadable") {
		t.Errorf("a failed reading is shown:\n%s", all)
	}
}

func BenchmarkRequests(b *testing.B) {
	handler := metrics.Requests(prometheus.NewRegistry(), map[string]string{"/v2": "oci"}, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	answer, request := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/v2/acme/images/app/manifests/latest", nil)
	b.ReportAllocs()
	for b.Loop() {
		handler.ServeHTTP(answer, request)
	}
}
