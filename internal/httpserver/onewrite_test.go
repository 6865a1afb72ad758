package httpserver

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"testing"

	"github.com/purser-registry/purser/internal/testkit"
)

func TestAnswersOfEverySizeArriveWholeOnOneConnection(t *testing.T) {
	t.Parallel()
	content := make([]byte, 8<<20)
	testkit.Must(rand.Read(content))(t)
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		size, _ := strconv.Atoi(r.URL.RawQuery)
		w.Header().Set("Content-Length", r.URL.RawQuery)
		WriteWhole(w, r, content[:size])
	}))
	server.Listener, server.Config.ConnContext = newPatientListener(server.Listener, Patience, 1), keepConn
	server.Start()
	defer server.Close()

	// The headers move each boundary, so the steps are finer than they are long.
	sizes := []int{len(content), 0, 64 << 10}
	for size := 1; size < 4*serverBuffer; size += 61 {
		sizes = append(sizes, size)
	}
	// Not through a Transport, which drops a connection when its own writer is slow to report.
	conn := testkit.Must(net.Dial("tcp", server.Listener.Addr().String()))(t)
	defer func() { _ = conn.Close() }()
	answers := bufio.NewReader(conn)
	for _, size := range sizes {
		testkit.Must(fmt.Fprintf(conn, "GET /?%d HTTP/1.1\r\nHost: a\r\n\r\n", size))(t)
		answer, err := http.ReadResponse(answers, nil)
		testkit.Check(t, err)
		body := testkit.Must(io.ReadAll(answer.Body))(t)
		testkit.Check(t, answer.Body.Close())
		if !bytes.Equal(body, content[:size]) {
			t.Fatalf("an answer of %d bytes arrived as %d others", size, len(body))
		}
	}
}
