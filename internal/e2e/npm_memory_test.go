package e2e

import (
	"bytes"
	"crypto/sha512"
	"encoding/base64"
	"flag"
	"io"
	"math/rand/v2"
	"net/http"
	"testing"
)

var npmTarballMiB = flag.Int64("npm-tarball-mib", 200, "size of the tarball in TestNpmPublishStreams")

// The attachment comes before the manifest, as Yarn 4 sends it: the server cannot know yet what it is receiving.
func TestNpmPublishStreams(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	sent := sha512.New()
	body, writer := io.Pipe()
	go func() {
		_, _ = io.WriteString(writer, `{"_attachments":{"big-1.0.0.tgz":{"data":"`)
		for random, chunk, left := rand.NewChaCha8([32]byte{}), make([]byte, 3<<16), *npmTarballMiB<<20; left > 0; left -= int64(len(chunk)) {
			chunk = chunk[:min(left, int64(len(chunk)))]
			_, _ = random.Read(chunk)
			sent.Write(chunk)
			_, _ = io.WriteString(writer, base64.StdEncoding.EncodeToString(chunk))
		}
		_, _ = io.WriteString(writer, `"}},"name":"big","versions":{"1.0.0":{"name":"big","version":"1.0.0"}}}`)
		_ = writer.Close()
	}()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPut, s.URL+npmPath+"big", body)
	must(t, err)
	request.Header.Set("Authorization", "Bearer "+s.Token)
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusCreated {
		t.Fatalf("publish: %s", response.Status)
	}

	tarball, received := npmGet(t, s, "big/-/big-1.0.0.tgz"), sha512.New()
	defer tarball.Close()
	_, err = io.Copy(received, tarball)
	must(t, err)
	if !bytes.Equal(received.Sum(nil), sent.Sum(nil)) {
		t.Error("the tarball came back changed")
	}
	peak := s.peakRSS()
	t.Logf("peak RSS with a tarball of %d MiB: %d MiB", *npmTarballMiB, peak>>20)
	if peak >= 100<<20 {
		t.Error("the server must stay under 100 MiB")
	}
}
