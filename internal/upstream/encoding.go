package upstream

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"net/http"
	"path"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/purser-registry/purser/internal/fault"
)

// gzipMagic begins every gzip stream.
const gzipMagic = "\x1f\x8b"

// Unwrap makes the body of an answer in gzip the named file itself. An archive that is merely labelled so stays as it is.
func (c Client) Unwrap(response *http.Response, name string) {
	if !strings.HasSuffix(strings.ToLower(response.Header.Get("Content-Encoding")), "gzip") {
		return
	}
	buffered := bufio.NewReaderSize(response.Body, 64<<10)
	body := &unwrapped{Reader: buffered, Closer: response.Body, client: c}
	response.Body = body
	// A failure comes again from the next read.
	start, _ := buffered.Peek(buffered.Size())
	inner := make([]byte, len(gzipMagic))
	if sample, err := gzip.NewReader(bytes.NewReader(start)); err != nil {
		return
	} else if n, _ := io.ReadFull(sample, inner); isPacked(name, string(inner[:n])) {
		return
	}
	body.Reader, _ = gzip.NewReader(buffered) // the sample has read its header
	response.ContentLength, response.Uncompressed = -1, true
}

// isPacked reports whether one layer of gzip around some content is part of the file. A digest names either a packed layer or JSON.
func isPacked(name, inner string) bool {
	switch extension := strings.ToLower(path.Ext(name)); {
	case inner == gzipMagic:
		return false
	case extension == "" && strings.Contains(name, ":"):
		return !strings.HasPrefix(inner, "{")
	default:
		return strings.HasSuffix(extension, "gz")
	}
}

type unwrapped struct {
	io.Reader
	io.Closer
	client Client
}

func (u *unwrapped) Read(p []byte) (int, error) {
	n, err := u.Reader.Read(p)
	if _, explained := errors.AsType[*fault.Error](err); err != nil && err != io.EOF && !explained {
		return n, u.client.Failed("sent damaged gzip: %v", err)
	}
	return n, err
}
