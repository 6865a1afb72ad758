package rest

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/site"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestWhichConnectionMakesRoom(t *testing.T) {
	t.Parallel()
	open := PatientListener(nil, Patience, 3).(patientListener).open
	open.began = time.Now().Add(-time.Hour)
	from := func(address string) *patientConn {
		return &patientConn{place: place{among: open, network: site.Network(netip.MustParseAddr(address))}}
	}
	first, second, other := from("2001:db8::1"), from("2001:db8::2"), from("192.0.2.1")
	for _, conn := range []*patientConn{first, second, other} {
		if open.admit(conn) != nil {
			t.Fatal("a connection was closed below the limit")
		}
		NoteState(conn, http.StateActive)
	}
	displacedBy := func(newcomer *patientConn) *patientConn {
		defer open.forget(newcomer)
		return open.admit(newcomer)
	}
	if greedy := from("2001:db8::3"); displacedBy(greedy) != greedy {
		t.Error("the client with the most connections got another")
	}
	if got := displacedBy(from("192.0.2.2")); got != first && got != second {
		t.Error("a new client did not take the place of the greediest")
	}
	NoteState(other, http.StateIdle)
	other.idleSince.Add(-int64(time.Minute))
	if displacedBy(from("2001:db8::3")) != other {
		t.Error("an idle connection did not go first")
	}
}

func TestIdleConnectionsKeepNobodyOut(t *testing.T) {
	t.Parallel()
	server := httptest.NewUnstartedServer(http.HandlerFunc(answerOK))
	server.Listener, server.Config.ConnState = PatientListener(server.Listener, Patience, 2), NoteState
	server.Start()
	defer server.Close()
	for range 5 {
		idler := testkit.Must(net.Dial("tcp", server.Listener.Addr().String()))(t)
		t.Cleanup(func() { _ = idler.Close() })
		_, _ = io.WriteString(idler, "GET / HTTP/1.1\r\nHost: half") // it may be closed already
	}
	testkit.Eventually(t, "an answer", func() bool {
		response, err := server.Client().Get(server.URL)
		if err == nil {
			// Closing an unread body now would close its connection, which is counted below.
			t.Cleanup(func() { _ = response.Body.Close() })
		}
		return err == nil
	})
	open := server.Listener.(patientListener).open
	open.mu.Lock()
	defer open.mu.Unlock()
	if len(open.open) != 2 {
		t.Errorf("%d connections are open, want 2", len(open.open))
	}
}

func TestLargeBodiesTakeTurns(t *testing.T) {
	t.Parallel()
	entered, ended := make(chan *watchedBody), make(chan error, 1)
	server := httptest.NewServer(watchBodies(Patience, 1)(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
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
