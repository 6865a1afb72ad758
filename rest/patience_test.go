package rest

import (
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/testkit"
)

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

func TestClientThatStopsReadingIsGivenUp(t *testing.T) {
	t.Parallel()
	const moreThanBuffersHold = 64 << 20
	file := testkit.Must(os.Create(filepath.Join(t.TempDir(), "sparse")))(t)
	defer file.Close()
	testkit.Check(t, file.Truncate(moreThanBuffersHold))
	listener := PatientListener(testkit.Must(net.Listen("tcp", "127.0.0.1:0"))(t), littlePatience, 1)
	defer listener.Close()
	for path, source := range map[string]io.Reader{
		"sendfile": io.LimitReader(file, moreThanBuffersHold), "writes": io.NewSectionReader(file, 0, moreThanBuffersHold),
	} {
		client, conn := testkit.Must(net.Dial("tcp", listener.Addr().String()))(t), testkit.Must(listener.Accept())(t)
		sent, err := io.Copy(conn, source)
		testkit.Check(t, conn.Close())
		arrived := testkit.Must(io.Copy(io.Discard, client))(t)
		testkit.Check(t, client.Close())
		if !errors.Is(err, os.ErrDeadlineExceeded) || sent != arrived {
			t.Errorf("%s: got %v, with %d bytes sent and %d arrived", path, err, sent, arrived)
		}
	}
}
