package rest

import (
	"bytes"
	"crypto/rand"
	"io"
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
		w.Header().Set("Peer", r.RemoteAddr)
		size, _ := strconv.Atoi(r.URL.RawQuery)
		Presentation{ContentType: "application/octet-stream"}.serveBytes(w, r, content[:size])
	}))
	server.Listener, server.Config.ConnContext = PatientListener(server.Listener, Patience, 1), KeepConn
	server.Start()
	defer server.Close()

	// The headers move each boundary, so the steps are finer than they are long.
	sizes := []int{len(content), 0, heldInMemory}
	for size := 1; size < 4*serverBuffer; size += 61 {
		sizes = append(sizes, size)
	}
	peers := map[string]bool{}
	for _, size := range sizes {
		answer, err := server.Client().Get(server.URL + "?" + strconv.Itoa(size))
		testkit.Check(t, err)
		body := testkit.Must(io.ReadAll(answer.Body))(t)
		testkit.Check(t, answer.Body.Close())
		if peers[answer.Header.Get("Peer")] = true; !bytes.Equal(body, content[:size]) {
			t.Fatalf("an answer of %d bytes arrived as %d others", size, len(body))
		}
	}
	if len(peers) != 1 {
		t.Errorf("the answers took %d connections", len(peers))
	}
}
