package rest

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/httpserver"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestLargeBodiesTakeTurns(t *testing.T) {
	t.Parallel()
	entered, ended := make(chan *watchedBody), make(chan error, 1)
	server := httptest.NewServer(watchBodies(httpserver.Patience, 1)(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/stalled" {
			// A body takes its place in the first read that begins past smallBody.
			_, _ = io.CopyN(io.Discard, r.Body, smallBody)
			_, _ = io.CopyN(io.Discard, r.Body, 1)
			entered <- r.Body.(*watchedBody)
			_, err := io.Copy(io.Discard, r.Body)
			ended <- err
		} else if _, err := io.Copy(io.Discard, r.Body); err != nil {
			w.WriteHeader(Status(fault.From(err).Code))
		}
	})))
	defer server.Close()
	expect := func(size, status int) {
		t.Helper()
		response, err := server.Client().Post(server.URL, "", strings.NewReader(strings.Repeat("a", size)))
		if err != nil || response.Body.Close() != nil || response.StatusCode != status {
			t.Fatalf("a body of %d bytes got %v, %v; want %d", size, response, err, status)
		}
	}
	stalled := testkit.Must(net.Dial("tcp", server.Listener.Addr().String()))(t)
	t.Cleanup(func() { _ = stalled.Close() })
	testkit.Must(io.WriteString(stalled, "PUT /stalled HTTP/1.1\r\nHost: a\r\nContent-Length: 999999\r\n\r\n"+strings.Repeat("a", smallBody+1)))(t)
	body := <-entered
	setAge := func(age time.Duration) {
		body.large.mu.Lock()
		defer body.large.mu.Unlock()
		body.began = time.Now().Add(-age)
	}
	expect(smallBody, http.StatusOK)
	body.read.Add(1 << 30)
	expect(2*smallBody, http.StatusServiceUnavailable)
	setAge(1000 * time.Hour)
	expect(2*smallBody, http.StatusOK)
	if err := <-ended; !fault.Is(err, fault.Unavailable) {
		t.Errorf("the slow body ended with %v", err)
	}
	expect(2*smallBody, http.StatusOK)
}

const littlePatience = 20 * time.Millisecond

func TestClientThatStopsSendingIsGivenUp(t *testing.T) {
	t.Parallel()
	failure := make(chan error, 1)
	server := httptest.NewServer(watchBodies(littlePatience, 1)(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, err := io.ReadAll(r.Body)
		failure <- err
	})))
	defer server.Close()
	client := testkit.Must(net.Dial("tcp", server.Listener.Addr().String()))(t)
	defer func() { _ = client.Close() }()
	testkit.Must(io.WriteString(client, "PUT / HTTP/1.1\r\nHost: registry.example\r\nContent-Length: 10\r\n\r\nhalf"))(t)
	if err := <-failure; err == nil || !strings.Contains(err.Error(), "nothing arrived for 20ms") {
		t.Errorf("got %v", err)
	}
}
