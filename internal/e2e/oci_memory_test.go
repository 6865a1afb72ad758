package e2e

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"testing"

	"github.com/dustin/go-humanize"

	"github.com/purser-registry/purser/internal/blob/s3test"
)

// TestOCILayerStreams takes the layer's size from PURSER_TEST_LAYER_SIZE. It needs twice that on disk.
func TestOCILayerStreams(t *testing.T) {
	t.Parallel()
	t.Run("disk", func(t *testing.T) { checkLayerStreams(t, startServer(t)) })
	t.Run("S3", func(t *testing.T) { checkLayerStreams(t, startServer(t, withS3(s3test.New(t), "blobs"))) })
}

func checkLayerStreams(t *testing.T, s *server) {
	parsed, err := humanize.ParseBytes(cmp.Or(os.Getenv("PURSER_TEST_LAYER_SIZE"), "512MiB"))
	must(t, err)
	size := int64(parsed)
	send := func(method, path string, body io.Reader, status int, answer io.Writer) (location string) {
		t.Helper()
		request, err := http.NewRequestWithContext(t.Context(), method, s.URL+path, body)
		must(t, err)
		request.Header.Set("Authorization", "Bearer "+s.Token)
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		defer response.Body.Close()
		if response.StatusCode != status {
			t.Fatalf("%s %s: got %s, want %d", method, path, response.Status, status)
		}
		_, err = io.Copy(answer, response.Body)
		must(t, err)
		return response.Header.Get("Location")
	}

	// Two chunks take the longest way in: each is stored, and then they are joined.
	sent, received := sha256.New(), sha256.New()
	layer := io.TeeReader(rand.NewChaCha8([32]byte{}), sent)
	location := send(http.MethodPost, "/v2/default/oci/large/blobs/uploads/", nil, http.StatusAccepted, io.Discard)
	for _, length := range []int64{size - size/8, size / 8} {
		location = send(http.MethodPatch, location, io.LimitReader(layer, length), http.StatusAccepted, io.Discard)
	}
	digest := fmt.Sprintf("sha256:%x", sent.Sum(nil))
	location = send(http.MethodPut, location+"?digest="+digest, nil, http.StatusCreated, io.Discard)
	send(http.MethodGet, location, nil, http.StatusOK, received)
	if got := fmt.Sprintf("sha256:%x", received.Sum(nil)); got != digest {
		t.Errorf("got back %s, want %s", got, digest)
	}

	peak := s.peakRSS()
	t.Logf("peak memory with a layer of %s: %s", humanize.IBytes(parsed), humanize.IBytes(uint64(peak)))
	if peak >= 100<<20 {
		t.Error("the server held 100 MiB or more")
	}
}
